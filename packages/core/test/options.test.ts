import { describe, expect, test } from 'vitest';
import * as whiten from '../src/index.js';
import {
  A,
  covariance,
  errorOf,
  expectClose,
  grid,
  identity,
  list,
  sample,
  times,
  transpose,
  Z,
} from './support.js';

const { createFitter, fit, fitCovariance, fitTransform, imageOptions, loadFitter } = whiten;
const WHITENERS = ['zca', 'pca', 'zca-cor', 'pca-cor', 'cholesky'];

describe('missing', () => {
  const full = sample(1300, 6);
  const rows = full.map((row, i) =>
    row.map((x, j) => ((i * 7 + j * 3) % 23 === 0 || (j === 2 && i < 600) ? null : x + 1e6)),
  );
  const streamed = (options) => {
    const parts = [rows.slice(0, 590), rows.slice(590, 600), rows.slice(600, 601), rows.slice(601)];
    return parts
      .map((part) => loadFitter(JSON.stringify(createFitter(options).add(part))))
      .reduce((a, b) => a.merge(b))
      .finish();
  };

  test("'skip' leaves rows out of the fit and returns NaN for them", () => {
    const clean = fit(rows.filter((row) => !row.includes(null)));
    const expected = rows.map((row) =>
      row.includes(null) ? row.map(() => Number.NaN) : clean.transform(row),
    );
    expectClose(fitTransform(rows, { missing: 'skip' }), expected, 1e-12);
    expectClose(streamed({ missing: 'skip' }).transform(rows), expected, 1e-12);
  });

  test.each([{}, { shrinkage: 'ledoit-wolf' }])(
    "'mean' equals filling in the means first, with %j",
    (options) => {
      const { mean } = fit(rows, { method: 'center' });
      const expected = fitTransform(
        rows.map((row) => row.map((x, j) => x ?? mean[j])),
        options,
      );
      expectClose(fitTransform(rows, { missing: 'mean', ...options }), expected, 1e-9);
      if (!options.shrinkage) expectClose(streamed({ missing: 'mean' }).transform(rows), expected, 1e-9);
    },
  );

  test("'mean' merges complete batches with incomplete ones", () => {
    const gappy = [
      [null, 5, 1, 2, 3, 4],
      [1, 2, 3, null, 5, 6],
    ];
    const [a, b] = [full, gappy].map((part) => createFitter({ missing: 'mean' }).add(part));
    const expected = fit([...full, ...gappy], { missing: 'mean' }).matrix;
    expectClose(loadFitter(a).merge(b).finish().matrix, expected);
    expectClose(b.merge(a).finish().matrix, expected);
  });

  test.each(['center', 'standard', 'minmax', 'maxabs', 'robust'])(
    '%s fits each column on the values it has',
    (method) => {
      const columns = transpose(rows).map((column) =>
        fit(
          column.filter((x) => x !== null),
          { method },
        ).transform(column),
      );
      expectClose(fitTransform(rows, { method }), transpose(columns), 1e-12);
    },
  );
});

describe('a ridge on singular data', () => {
  const rows = sample(6, 11).map((row) => row.with(4, 7));
  const s = covariance(rows);
  const level = s.reduce((sum, row, i) => sum + row[i], 0) / 11;
  test.each(['zca', 'pca', 'cholesky'])(
    '%s whitens the regularized covariance, and inverts for any row',
    (method) => {
      const model = fit(rows, { method, epsilon: 0.01, shrinkage: 0.25 });
      const regularized = grid(11, 11, (i, j) => 0.75 * s[i][j] + (i === j ? 0.25 * level + 0.01 : 0));
      expectClose(times(times(model.matrix, regularized), transpose(model.matrix)), identity(11));
      const probes = sample(3, 11, 9);
      expectClose(model.inverseTransform(model.transform(probes)), probes);
      expect(model.rank).toBe(5);
    },
  );

  test('zca may keep more axes than the rank', () => {
    const model = fit(rows, { method: 'zca', epsilon: 0.01, components: 8 });
    expectClose(times(model.axes, transpose(model.axes)), identity(8));
    expectClose(model.inverseTransform(model.transform(rows)), rows, 1e-12);
  });

  test.each(WHITENERS)('%s without one still inverts the rows of the fit', (method) => {
    const model = fit(rows, { method });
    expectClose(model.inverseTransform(model.transform(rows)), rows, 1e-12);
  });
});

test('keepVariance keeps the fewest axes that reach it', () => {
  const widths = [0.5, 0.9, 0.91, 1].map((keepVariance) => fit(A, { method: 'pca', keepVariance }).outputs);
  expect(widths).toEqual([1, 1, 2, 2]);
  expect(
    fit(
      A.map(([a, b]) => [a * 1e12, b, 2 * b]),
      { method: 'pca', keepVariance: 1 },
    ).outputs,
  ).toBe(2);
});

test('clip holds new values inside the range', () => {
  expect(
    fit([0, 10], { method: 'minmax', clip: true, range: [-1, 1] }).transform([-5, 5, null, 1e300]),
  ).toEqual([-1, 0, Number.NaN, 1]);
  expect(fit([0, 10], { method: 'minmax' }).transform([20])).toEqual([2]);
});

test.each(['pca', 'pca-cor'])('Ledoit-Wolf on %s counts weights as repeats, whatever ddof', (method) => {
  const rows = sample(30, 5);
  const options = { method, shrinkage: 'ledoit-wolf' };
  const { shrinkage } = fit([...rows, ...rows], options);
  expect(shrinkage).toBeGreaterThan(0.01);
  expectClose(fit(rows, { ...options, ddof: 1, weights: list(30, () => 2) }).shrinkage, shrinkage);
});

test('images are regularized unless the options decide', () => {
  expect(imageOptions({})).toEqual({ shrinkage: 'oas' });
  for (const options of [{ epsilon: 0 }, { shrinkage: 0 }, { method: 'standard' }])
    expect(imageOptions(options)).toEqual(options);
});

test('a bare list is a column for one feature, and a row for more', () => {
  expect(fit([1, 3], { method: 'standard' }).transform([1, 2, 3])).toEqual([-1, 0, 1]);
  expectClose(fit(A).transform(A[0]), Z[0]);
  expectClose(
    A.reduce((fitter, row) => fitter.add(row), createFitter({ featureNames: ['a', 'b'] }))
      .finish()
      .transform(A),
    Z,
  );
  expect(fit(A).transform([])).toEqual([]);
  expect(fitTransform(BigInt64Array.of(1n, 3n), { method: 'minmax' })).toEqual(Float64Array.of(0, 1));
});

test('select keeps the chosen features of a scaler', () => {
  const model = fit(A, { method: 'minmax', featureNames: ['a', '__proto__'] }).select([1]);
  expect([model.featureNames, model.inverseTransform([0, 1])]).toEqual([['__proto__'], [17, 23]]);
  expect(errorOf(() => fit(A).select([0])).code).toBe('columns');
});

describe('fitCovariance', () => {
  test.each([...WHITENERS, 'rotate', 'standard', 'center'])('%s equals a fit on the rows', (method) => {
    const rows = sample(50, 5).map((row) => [...row, row[0] + row[1], 3]);
    const options = method === 'center' ? {} : { ddof: 1 };
    expectClose(
      fitCovariance(whiten.describe(rows, options), { method, ...options }).transform(rows),
      fitTransform(rows, { method, ...options }),
      1e-11,
    );
  });

  test('does not take the rounding of a covariance for a direction', () => {
    for (let seed = 1; seed <= 12; seed++) {
      const moments = whiten.describe(sample(50, 2, seed).map(([a, b]) => [a, b, a + b]));
      const rounded = (round) => ({ ...moments, covariance: moments.covariance.map(round) });
      expect(fitCovariance(rounded((row) => Float32Array.from(row))).rank).toBe(2);
      expect(
        fitCovariance(
          rounded((row) => row.map((x) => Number(x.toPrecision(10)))),
          { precision: 5e-10 },
        ).rank,
      ).toBe(2);
    }
  });

  test('refuses what no data can have, and what needs rows', () => {
    const moments = (matrix) => ({ count: 9, mean: matrix.map(() => 0), covariance: matrix });
    for (const matrix of [
      [
        [1, 2],
        [2, 1],
      ],
      [[-1]],
      [
        [1e16, 0, 0],
        [0, 1, 0.9],
        [0, 0, 1],
      ],
      [
        [0, 1],
        [1, 1],
      ],
      [
        [1, 1, 0],
        [1, 1, 1],
        [0, 1, 1],
      ],
    ]) {
      expect(errorOf(() => fitCovariance(moments(matrix))).code).toBe('value');
    }
    for (const options of [
      { method: 'minmax' },
      { method: 'robust' },
      { shrinkage: 'ledoit-wolf' },
      { weights: [1] },
    ]) {
      expect(errorOf(() => fitCovariance(moments([[1]]), options)).code).toBe('option');
    }
  });
});

test('distanceFromWhite is the largest entry of K K - K', () => {
  expect(whiten.distanceFromWhite(Z)).toEqual({ distance: 0, trace: 2 });
  expect(whiten.distanceFromWhite(A)).toEqual({ distance: 36, trace: 10 });
});

test('in place, a row that occurs twice is transformed once', () => {
  const rows = sample(5000, 2);
  rows.push(rows[0]);
  const expected = fitTransform(rows);
  expect(fit(rows).transform(rows, { out: rows })).toEqual(expected);
});

test('the maximum never leaves the range', () => {
  const [, top] = fitTransform([1, 2], { method: 'minmax', range: [-0.1, 0.2] });
  expect(top).toBeLessThanOrEqual(0.2);
  expectClose(top, 0.2, 1e-16);
});

test('fitters merge when one spells out a default', () => {
  expectClose(createFitter({ ddof: 0 }).merge(createFitter().add(A).toJSON()).finish().transform(A), Z);
});

test('describe refuses to give a covariance that a double cannot hold', () => {
  const description = whiten.describe(A.map((row) => row.map((x) => x * 1e200)));
  expectClose(description.correlation, [
    [1, 0.8],
    [0.8, 1],
  ]);
  expect(errorOf(() => description.covariance).code).toBe('limit');
});
