import { describe, expect, test } from 'vitest';
import { createFitter, fit, METHODS, matchColumns, needsAllRows } from '../src/index.js';
import { A, errorOf, expectClose, sample, transpose, Z } from './support.js';

const spoil = (rows, row, column, value) => rows.with(row, rows[row].with(column, value));

describe.each(METHODS)('%s', (method) => {
  const options = { method, featureNames: ['a', 'b', 'c'] };
  const rows = sample(3000, 3);

  test.each([Infinity, -Infinity, '7', true, {}])('names the cell that holds %s', (value) => {
    const bad = spoil(rows, 2777, 1, value);
    const model = fit(rows, options);
    const runs = [
      () => fit(bad, options),
      () => model.transform(bad),
      () => fit(transpose(bad), { ...options, featuresIn: 'rows' }),
    ];
    for (const run of runs) {
      expect(errorOf(run)).toMatchObject({
        code: 'value',
        row: 2777,
        column: 1,
        message: expect.stringMatching(/^Row 2777, column "b" is/),
      });
    }
  });

  test('names a ragged row and an empty column', () => {
    expect(errorOf(() => fit(rows.with(5, [1, 2]), options))).toMatchObject({ code: 'shape', row: 5 });
    expect(
      errorOf(() =>
        fit(
          rows.map((row) => row.with(2, null)),
          options,
        ),
      ),
    ).toMatchObject({ code: 'missing', column: 2 });
    expect(errorOf(() => fit([], { method })).code).toBe('shape');
  });

  test('an error in place leaves the data whole', () => {
    const model = fit(rows, options);
    const bad = spoil(structuredClone(rows), 2999, 2, Infinity);
    const flat = { data: Float64Array.from(bad.flat()), shape: [3000, 3] };
    for (const data of [bad, flat]) {
      const before = structuredClone(data);
      expect(errorOf(() => model.transform(data, { out: data })).row).toBe(2999);
      expect(data).toEqual(before);
    }
  });

  if (needsAllRows({ method })) return;

  test('a refused batch leaves the fitter as it was', () => {
    const [fitter, untouched] = [createFitter(options), createFitter(options)].map((each) =>
      each.add(rows).add(rows.slice(0, 3)),
    );
    for (const batch of [
      spoil(rows, 2999, 0, Infinity),
      spoil(rows.slice(0, 4), 3, 0, 'x'),
      [[1, 2]],
      [[1, 2, 3], [4]],
    ])
      errorOf(() => fitter.add(batch));
    errorOf(() => fitter.add([[1, 2, 3]], { weights: [-1] }));
    errorOf(() => fitter.merge(createFitter({ method }).add(rows)));
    expect(fitter.toJSON()).toEqual(untouched.toJSON());
  });
});

test('a refused first batch does not fix the width', () => {
  const fitter = createFitter();
  errorOf(() => fitter.add([[1, 2, null]]));
  expectClose(fitter.add(A).finish().transform(A), Z);
});

test('an interface can reword an error', () => {
  const error = errorOf(() => fit(spoil(A, 2, 1, null), { featureNames: ['age', 'income'] }));
  expect(error.message).toBe(
    `Row 2, column "income" is missing. Whitening needs complete rows: use missing: 'skip' or missing: 'mean'.`,
  );
  expect(
    error.reword({ row: (i) => `line ${i + 2}`, option: (name, value) => `--${name} ${value}` }),
  ).toMatchObject({
    code: 'missing',
    row: 2,
    message:
      'Line 4, column "income" is missing. Whitening needs complete rows: use --missing skip or --missing mean.',
  });
});

test.each([
  [{ epsilom: 1 }, 'epsilom'],
  [{ toString: 1 }, 'toString'],
  [{ method: 'ZCA' }, 'method'],
  [{ method: 'minmax', epsilon: 0.1 }, 'epsilon'],
  [{ method: 'standard', missing: 'skip' }, 'missing'],
  [{ method: 'cholesky', components: 1 }, 'components'],
  [{ components: 1 }, 'components'],
  [{ keepVariance: 0.9 }, 'keepVariance'],
  [{ method: 'pca', components: 3 }, 'components'],
  [{ method: 'pca', components: 1, keepVariance: 0.5 }, 'components'],
  [{ method: 'minmax', range: [1, 0] }, 'range'],
  [{ epsilon: -1 }, 'epsilon'],
  [{ shrinkage: 2 }, 'shrinkage'],
  [{ ddof: 4 }, 'ddof'],
  [{ weights: [1, 2] }, 'weights'],
  [{ method: 'robust', weights: [0.25, 0.25, 0.25, 0.25] }, 'weights'],
  [{ shrinkage: 'oas', weights: [0.25, 0.25, 0.25, 0.25] }, 'weights'],
  [{ ddof: 1, weights: [0.25, 0.25, 0.25, 0.25 + 1e-15] }, 'ddof'],
  [{ featureNames: ['a'] }, 'featureNames'],
])('%j is refused', (options, option) => {
  expect(errorOf(() => fit(A, options)).option).toBe(option);
});

test('a fitter refuses at once what cannot stream, and names the alternative', () => {
  expect(errorOf(() => createFitter({ method: 'robust' })).message).toContain("'standard'");
  expect(errorOf(() => createFitter({ shrinkage: 'ledoit-wolf' })).message).toContain("'oas'");
});

test('whitening stops at 8,192 features, and scalers do not', () => {
  const data = { data: Float32Array.from({ length: 400_000 }, (_, i) => i), shape: [2, 200_000] };
  expect(errorOf(() => fit(data)).code).toBe('limit');
  expect(errorOf(() => createFitter().add(data)).code).toBe('limit');
  expect(fit(data, { method: 'standard' }).transform(data).data.at(-1)).toBe(1);
});

test('data of the wrong shape is refused', () => {
  const model = fit(A);
  for (const data of [null, 'text', [[1, 2, 3]], [1, 2, 3], { data: new Float64Array(3), shape: [2, 2] }]) {
    expect(errorOf(() => model.transform(data)).code).toBe('shape');
  }
  expect(errorOf(() => model.transform(transpose(A))).option).toBe('featuresIn');
  const memory = new Float64Array(10);
  for (const out of [new Float64Array(7), new Int32Array(8), memory.subarray(2)]) {
    expect(
      errorOf(() => model.transform({ data: memory.subarray(0, 8), shape: [4, 2] }, { out })).option,
    ).toBe('out');
  }
});

test('matchColumns refuses doubled names, and counts where there are none', () => {
  const named = fit(A, { method: 'pca', components: 1, featureNames: ['__proto__', 'b'] });
  expect(matchColumns(named, ['x', 'b', 'x', '__proto__'])).toEqual([3, 1]);
  expect(matchColumns(named, ['id', 'PC1'], { inverse: true })).toEqual([1]);
  expect(errorOf(() => matchColumns(named, ['b', '__proto__', 'b'])).message).toContain('twice');
  expect(errorOf(() => matchColumns(fit(A), ['a', 'b', 'c'])).code).toBe('columns');
});
