import { createFitter, fitTransform } from '@whiten/core';
import { type Result, whitenessError } from '../core/checks.js';
import { mlPca } from '../core/rivals.js';
import { startScikit } from '../core/scikit.js';
import { correlated, flat, toRows } from '../data.js';

const [ROWS, COLUMNS] = [2000, 10];
const all = Array.from({ length: COLUMNS }, (_, j) => j);
const base = correlated(ROWS, COLUMNS);
/** From 10^-reach to 10^reach, in shuffled order. */
const graded = (reach: number, j: number): number =>
  10 ** (reach * ((2 * ((j * 7) % COLUMNS)) / (COLUMNS - 1) - 1));
const twin =
  (gap: number) =>
  (x: number, j: number, at: number): number =>
    j === 1 ? base[at - 1] + gap * x : x;

const CASES: Record<string, (x: number, j: number, at: number) => number> = {
  'plain data': (x) => x,
  'column scales 1e-6 to 1e6': (x, j) => x * graded(6, j),
  'column scales 1e-12 to 1e12': (x, j) => x * graded(12, j),
  'a column offset by 1.7e9': (x, j) => (j === 3 ? x + 1.7e9 : x),
  'two columns 2e-2 apart': twin(2e-2),
  'two columns 1e-5 apart': twin(1e-5),
};

const scikit = startScikit();
console.log('PCA whitening of 2,000 x 10: the largest entry of cov(output) - I');
for (const [title, change] of Object.entries(CASES)) {
  const data = flat(
    base.map((x, at) => change(x, at % COLUMNS, at)),
    ROWS,
    COLUMNS,
  );
  const report = (name: string, result: Result): void =>
    console.log(`  ${name.padEnd(30)}${whitenessError(result, all, 1).toExponential(0)}`);
  const options = { method: 'pca', ddof: 1 } as const;
  console.log(title);
  report('whiten', fitTransform(data, options));
  report('whiten, streamed', createFitter(options).add(data).finish().transform(data));
  report('ml-pca, default (SVD)', mlPca(toRows(data.data, COLUMNS), 'SVD'));
  await scikit?.load(data);
  for (const [name, estimator] of scikit
    ? [
        ['default', 'pca'],
        ['full SVD', 'pca-svd'],
      ]
    : []) {
    const contender = scikit?.contender(name, estimator, (result) => report(`scikit-learn ${name}`, result));
    await contender?.check?.(await contender.run());
  }
}
scikit?.close();
