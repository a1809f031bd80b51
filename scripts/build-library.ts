import { execSync } from 'node:child_process';
import { copyFileSync, cpSync, rmSync, writeFileSync } from 'node:fs';
import { type BuildOptions, build } from 'esbuild';

/**
 * Builds the package in the current folder into dist/esm and dist/cjs, each with declarations.
 * Dependencies stay external, and the entry points share one copy of their common code. `options` goes to esbuild.
 */
export async function buildLibrary(entryPoints: string[], options: BuildOptions = {}): Promise<void> {
  rmSync('dist', { recursive: true, force: true });
  execSync('tsc --noEmit false --declaration --emitDeclarationOnly --rootDir src --outDir dist/esm', {
    stdio: 'inherit',
  });
  cpSync('dist/esm', 'dist/cjs', { recursive: true });
  writeFileSync('dist/cjs/package.json', '{ "type": "commonjs" }\n');
  copyFileSync('../../LICENSE', 'dist/LICENSE');
  await build({
    entryPoints,
    outdir: 'dist/esm',
    format: 'esm',
    bundle: true,
    splitting: true,
    chunkNames: 'shared-[hash]',
    packages: 'external',
    platform: 'neutral',
    target: 'es2022',
    ...options,
  });
  // esbuild splits only ESM, so CommonJS is made from that, file by file.
  await build({ entryPoints: ['dist/esm/*.js'], outdir: 'dist/cjs', format: 'cjs', platform: 'node' });
}
