import { mkdirSync, writeFileSync } from 'node:fs';
import { main as asc } from 'assemblyscript/asc';
import { buildLibrary } from '../../../scripts/build-library.js';

/** Writes a module that exports one string, for the bundle to embed. */
function embed(name: string, text: string): void {
  writeFileSync(`generated/${name}.js`, `export default ${JSON.stringify(text)};\n`);
  writeFileSync(`generated/${name}.d.ts`, 'declare const text: string;\nexport default text;\n');
}

mkdirSync('generated', { recursive: true });
const flags = '-O3 --noAssert --runtime stub --enable simd --outFile kernels.wasm'.split(' ');
const { error } = await asc(['assembly/index.ts', ...flags], {
  stderr: process.stderr,
  writeFile: (_name, contents) => embed('kernels', Buffer.from(contents).toString('latin1')),
});
if (error) throw error;

await buildLibrary(['src/index.ts']);
