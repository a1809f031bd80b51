import { mkdirSync, writeFileSync } from 'node:fs';
import { main as asc } from 'assemblyscript/asc';
import { build } from 'esbuild';
import { buildLibrary } from '../../../scripts/build-library.js';

/** Writes a module that exports one string, for the bundle to embed. */
function embed(name: string, text: string): void {
  writeFileSync(`generated/${name}.js`, `export default ${JSON.stringify(text)};\n`);
  writeFileSync(`generated/${name}.d.ts`, 'declare const text: string;\nexport default text;\n');
}

mkdirSync('generated', { recursive: true });
// Growing a memory detaches its buffer, after which V8 runs all typed-array code in the process a quarter slower.
// So it starts at 32 MB, which serves about 1,000 features; pages that are never touched cost nothing.
const flags = '-O3 --noAssert --runtime stub --enable simd --initialMemory 512 --outFile kernels.wasm'.split(
  ' ',
);
const { error } = await asc(['assembly/index.ts', ...flags], {
  stderr: process.stderr,
  writeFile: (_name, contents) => embed('kernels', Buffer.from(contents).toString('latin1')),
});
if (error) throw error;

const worker = await build({
  entryPoints: ['src/async/worker.ts'],
  bundle: true,
  minify: true,
  target: 'es2022',
  write: false,
});
embed('worker', worker.outputFiles[0].text);

await buildLibrary(['src/index.ts', 'src/async.ts', 'src/async-node.ts']);
