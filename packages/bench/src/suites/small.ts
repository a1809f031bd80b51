import { execFileSync } from 'node:child_process';
import { gzipSync } from 'node:zlib';
import { fit, fitTransform } from '@whiten/core';
import { build } from 'esbuild';
import { isWhite, type Result } from '../core/checks.js';
import { mlPca } from '../core/rivals.js';
import { correlated, shapeName, toRows } from '../data.js';
import { formatTime, race } from '../race.js';

for (const [rows, columns] of [
  [150, 4],
  [45, 2],
  [500, 11],
]) {
  const arrays = toRows(correlated(rows, columns), columns);
  await race<Result>(`ZCA fit and transform, row arrays, ${shapeName(rows, columns)}`, [
    { name: 'whiten', run: () => fitTransform(arrays), check: isWhite(columns, 1e-12) },
    { name: 'ml-pca, covariance route', run: () => mlPca(arrays), check: isWhite(columns, 1e-9, 1) },
    { name: 'ml-pca, default (SVD)', run: () => mlPca(arrays, 'SVD'), check: isWhite(columns, 1e-9, 1) },
  ]);
}

const arrays = toRows(correlated(200, 16), 16);
const [zca, standard] = [fit(arrays), fit(arrays, { method: 'standard' })];
const [row, single, double] = [arrays[0], Float32Array.from(arrays[0]), Float64Array.from(arrays[0])];
const out = new Float64Array(16);
await race<unknown>('One row through a 16-feature model', [
  { name: 'zca, plain array', run: () => zca.transform(row) },
  { name: 'zca, Float32Array', run: () => zca.transform(single) },
  { name: 'zca, Float64Array', run: () => zca.transform(double) },
  { name: 'zca, Float64Array, with out', run: () => zca.transform(double, { out }) },
  { name: 'standard, plain array', run: () => standard.transform(row) },
]);

const script = `const start = performance.now();
  const { fitTransform } = await import('@whiten/core');
  fitTransform([[13, 23], [7, 17], [11, 19], [9, 21]]);
  console.log(performance.now() - start);`;
const starts = Array.from({ length: 15 }, () =>
  Number(execFileSync(process.execPath, ['--input-type=module', '-e', script])),
);
console.log(`Import and first ZCA in a new process: ${formatTime(starts.sort((a, b) => a - b)[7])}`);

const { outputFiles } = await build({
  stdin: { contents: "export * from '@whiten/core';", resolveDir: '.' },
  bundle: true,
  minify: true,
  format: 'esm',
  write: false,
});
console.log(
  `The core, minified and gzipped: ${(gzipSync(outputFiles[0].contents).length / 1000).toFixed(1)} kB`,
);
