import { fileURLToPath } from 'node:url';
import { createFitter, fit } from '@whiten/core';
import { main as asc } from 'assemblyscript/asc';
import { isWhite } from '../core/checks.js';
import { correlated, flat, shapeName } from '../data.js';
import { race } from '../race.js';

let binary = new Uint8Array();
const source = fileURLToPath(new URL('../../assembly/peak.ts', import.meta.url));
await asc([source, ...'-O3 --runtime stub --enable simd --outFile peak.wasm'.split(' ')], {
  stderr: process.stderr,
  writeFile(_name, contents) {
    binary = new Uint8Array(contents as Uint8Array);
  },
});
const peak = new WebAssembly.Instance(new WebAssembly.Module(binary)).exports.peak as (
  turns: number,
  one: number,
) => number;

const CALLS = 2000;
const TURNS = 100_000;
for (const [rows, columns] of [
  [20_000, 384],
  [10_000, 784],
  [8_000, 1_031],
]) {
  const data = flat(new Float32Array(correlated(rows, columns)), rows, columns);
  const model = fit(data);
  const out = model.transform(data);
  isWhite(columns, 1e-7)(out);
  const times = await race<unknown>(`Kernel rates, Float32 in and out, ${shapeName(rows, columns)}`, [
    { name: 'register-only loop', run: () => Array.from({ length: CALLS }, () => peak(TURNS, 1)) },
    { name: 'covariance (fitter.add)', run: () => createFitter().add(data) },
    { name: 'transform, with out', run: () => model.transform(data, { out }) },
  ]);
  // The covariance counts one triangle only.
  const operations = [24 * CALLS * TURNS, rows * columns * (columns + 1), 2 * rows * columns * columns];
  const rates = times.map((ms, i) => operations[i] / ms / 1e6);
  console.log(
    `  GFLOP/s: ${rates.map((rate) => `${rate.toFixed(1)} (${Math.round((100 * rate) / rates[0])}%)`).join(', ')}`,
  );
}
