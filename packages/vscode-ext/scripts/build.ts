// Builds the extension into dist/, laid out as it is installed.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { METHODS } from '@whiten/core';
import { type BuildOptions, build } from 'esbuild';
import { METHOD_LABELS } from '../src/shared/labels.js';

const BUNDLES: BuildOptions[] = [
  { entryPoints: { 'host-node': 'src/host/node.ts' }, platform: 'node', format: 'cjs' },
  { entryPoints: { 'host-web': 'src/host/web.ts' }, platform: 'browser', format: 'cjs' },
  { entryPoints: { 'worker-node': 'src/worker/node.ts' }, platform: 'node', format: 'cjs' },
  { entryPoints: { 'worker-web': 'src/worker/web.ts' }, platform: 'browser', format: 'iife' },
  { entryPoints: { webview: 'src/webview/main.tsx' }, platform: 'browser', format: 'iife' },
];

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
const results = await Promise.all(
  BUNDLES.map((bundle) =>
    build({
      outdir: 'dist',
      bundle: true,
      minify: true,
      metafile: true,
      target: 'es2022',
      mainFields: ['browser', 'module', 'main'].slice(bundle.platform === 'node' ? 1 : 0),
      external: ['vscode'],
      ...bundle,
    }),
  ),
);
cpSync('media', 'dist', { recursive: true });
cpSync('../../LICENSE', 'dist/LICENSE');
writeFileSync('dist/package.json', manifest());
writeFileSync('dist/README.md', readme());
writeFileSync('dist/ThirdPartyNotices.txt', notices());

function manifest(): string {
  const { name, version, description, license } = JSON.parse(readFileSync('package.json', 'utf8'));
  const rest = JSON.parse(readFileSync('manifest.json', 'utf8'));
  Object.assign(rest.contributes.configuration.properties['whiten.method'], {
    enum: METHODS,
    enumDescriptions: METHODS.map((method) => METHOD_LABELS[method].about),
  });
  return JSON.stringify({ name, version, description, license, files: ['*'], ...rest }, null, 2);
}

/** An extension's page cannot load files, so images are embedded and links into the repository become plain text. */
function readme(): string {
  return readFileSync('README.md', 'utf8')
    .replace(/\]\(([^)]+\.png)\)/g, (_, path) => `](data:image/png;base64,${readFileSync(path, 'base64')})`)
    .replace(/\[([^\]]+)\]\(\.\.\/[^)]+\)/g, '$1');
}

/** The licences of the libraries whose code is in the bundles. */
function notices(): string {
  const folders = results
    .flatMap(({ metafile }) => Object.values(metafile?.outputs ?? {}))
    .flatMap(({ inputs }) => Object.keys(inputs))
    .flatMap((path) => path.match(/^[^:]*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  return [...new Set(folders)]
    .sort()
    .map((folder) => {
      const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
      const file = readdirSync(folder).find((entry) => /^licen[sc]e/i.test(entry));
      return `== ${name} ==\n\n${file ? readFileSync(`${folder}/${file}`, 'utf8') : license}`;
    })
    .join('\n\n');
}
