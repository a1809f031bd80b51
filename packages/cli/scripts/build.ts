import { chmodSync, copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

rmSync('dist', { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ['src/main.ts'],
  outdir: 'dist',
  bundle: true,
  // esbuild turns each top-level const into a var, and V8 folds those only inside a function: 7% of a large run.
  format: 'iife',
  platform: 'node',
  target: 'node20',
  external: ['@whiten/core'],
  banner: {
    js: "import { createRequire } from 'node:module';\nconst require = createRequire(import.meta.url);",
  },
  metafile: true,
});
chmodSync('dist/main.js', 0o755);
copyFileSync('../../LICENSE', 'dist/LICENSE');

// numeric-text arrives with its dependencies already inside it, so the metafile does not list those.
const { dependencies } = JSON.parse(readFileSync('../numeric-text/package.json', 'utf8'));
const folders = new Set([
  ...Object.keys(metafile.inputs).flatMap((path) => /^.*node_modules\/[^/]+/.exec(path) ?? []),
  ...Object.keys(dependencies).flatMap((name) =>
    name.startsWith('@whiten/') ? [] : `../../node_modules/${name}`,
  ),
]);
const notices = [...folders].map((folder) => {
  const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  if (!licence) throw new Error(`${folder} has no licence file.`);
  return `${folder.split('/').pop()}\n\n${readFileSync(`${folder}/${licence}`, 'utf8')}`;
});
writeFileSync('dist/THIRD-PARTY-NOTICES', notices.join('\n\n---\n\n'));
