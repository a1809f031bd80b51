import { execSync } from 'node:child_process';
import { copyFileSync, cpSync, writeFileSync } from 'node:fs';
import { type BuildOptions, build } from 'esbuild';

/**
 * Builds the package in the current folder into dist/esm and dist/cjs, each with declarations.
 * Dependencies stay external; `options` is passed on to esbuild.
 */
export async function buildLibrary(entryPoints: string[], options: BuildOptions = {}): Promise<void> {
  execSync('tsc --noEmit false --declaration --emitDeclarationOnly --rootDir src --outDir dist/esm', {
    stdio: 'inherit',
  });
  cpSync('dist/esm', 'dist/cjs', { recursive: true, filter: (path) => !path.endsWith('.js') });
  writeFileSync('dist/cjs/package.json', '{ "type": "commonjs" }\n');
  copyFileSync('../../LICENSE', 'dist/LICENSE');
  for (const format of ['esm', 'cjs'] as const) {
    await build({
      entryPoints,
      outdir: `dist/${format}`,
      format,
      bundle: true,
      splitting: format === 'esm',
      chunkNames: 'shared-[hash]',
      packages: 'external',
      platform: 'neutral',
      target: 'es2022',
      ...options,
    });
  }
}
