import { fit, loadModel, METHODS, methodInfo } from '@whiten/core';
import * as dfd from 'danfojs-node';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MinMaxScaler, StandardScaler, WhitenError, Whitener } from '../src/index.js';
import { A, column, expectClose, people, pick, Z } from './frames.js';

const columns = ['height', 'weight'];

test.each([{ columns }, { exclude: ['id'] }, { columns: 'numeric', exclude: ['id'] }])(
  'whitens only the features chosen by %j',
  (options) => {
    const out = new Whitener(options).fitTransform(people());
    expectClose(
      out.values,
      people().values.map(([id, , name], i) => [id, Z[i][0], name, Z[i][1]]),
    );
    expect([out.columns, out.index]).toEqual([people().columns, people().index]);
    expect(out.dtypes).toEqual(['int32', 'float32', 'string', 'float32']);
  },
);

test("'numeric' takes every column of numbers, and a list sets the model's order", () => {
  expect(new Whitener({ columns: 'numeric' }).fit(people()).fitted.featureNames).toEqual(['id', ...columns]);
  expect(new Whitener({ columns: ['weight', 'height'] }).fit(people()).fitted.mean).toEqual([20, 10]);
});

test.each(METHODS)('%s gives what the core gives and inverts, whatever the order of columns', (method) => {
  const rows = [
    [1, 5, 2],
    [4, 1, 9],
    [7, 3, 3],
    [2, 8, 8],
    [6, 6, 1],
  ];
  const expected = fit(rows, { method }).transform(rows);
  const features = ['x', 'y', 'z'];
  const orders = fc.shuffledSubarray([...features, 'id', 'label'], { minLength: 5 });
  const source = new dfd.DataFrame(
    rows.map((row, i) => [...row, i, `r${i}`]),
    { columns: [...features, 'id', 'label'] },
  );
  const property = fc.property(orders, orders, (first, second) => {
    const [train, frame] = [first, second].map(
      (order) => new dfd.DataFrame(pick(source, order), { columns: order }),
    );
    const whitener = new Whitener({ method, columns: features }).fit(train);
    const out = whitener.transform(frame);
    expectClose(pick(out, methodInfo(method).principal ? ['PC1', 'PC2', 'PC3'] : features), expected);
    expectClose(pick(whitener.inverseTransform(out), second), frame.values);
    expect(whitener.inverseTransform(whitener.transform(train)).columns).toEqual(first);
  });
  fc.assert(property, { seed: 1, numRuns: 15 });
});

describe('principal components', () => {
  const pca = (options = {}) => new Whitener({ method: 'pca', columns, ...options }).fit(people());

  test('take the places of the features', () => {
    expect(pca().transform(people()).columns).toEqual(['id', 'PC1', 'name', 'PC2']);
  });

  test('invert to the original names and places after a reduction', () => {
    const whitener = pca({ components: 1 });
    const out = whitener.transform(people());
    expect(out.columns).toEqual(['id', 'PC1', 'name']);
    const back = whitener.inverseTransform(out);
    expect(back.columns).toEqual(people().columns);
    expectClose(pick(back, columns), [
      [13, 23],
      [7, 17],
      [10, 20],
      [10, 20],
    ]);
    const loaded = new Whitener({ fitted: whitener.toJSON() });
    expect(loaded.inverseTransform(out).columns).toEqual(['id', 'height', 'weight', 'name']);
  });

  test('refuse a name clash in either direction', () => {
    const clashing = people({ columns: ['PC2', 'height', 'name', 'weight'] });
    expect(() => pca().transform(clashing)).toThrow(/Column "PC2" is already in the frame/);
    const whitened = new dfd.DataFrame({ PC1: [0], PC2: [0], weight: [1] });
    expect(() => pca().inverseTransform(whitened)).toThrow(/Column "weight" is already in the frame/);
  });

  test('may be taken of columns that are called PC1 and PC2', () => {
    const frame = new dfd.DataFrame(A, { columns: ['PC2', 'PC1'] });
    const whitener = new Whitener({ method: 'pca', columns: 'numeric' });
    expectClose(whitener.inverseTransform(whitener.fitTransform(frame)).values, A);
  });

  test('need every component for the inverse, and a DataFrame to hold it', () => {
    expect(() => pca().inverseTransform(new dfd.DataFrame({ PC1: [0] }))).toThrow(/"PC2"/);
    const scores = new dfd.Series([1], { columns: ['PC1'] });
    expect(() => pca({ components: 1 }).inverseTransform(scores)).toThrow(/Pass a DataFrame/);
  });

  test('narrow a tensor', () => {
    expectClose(
      pca({ components: 1 }).transform(dfd.tensorflow.tensor(A)).arraySync(),
      [[Math.SQRT2], [-Math.SQRT2], [0], [0]],
      1e-6,
    );
  });

  test('come with labelled loadings and explained variance', () => {
    const [loadings, variance] = [pca().loadings(), pca({ components: 1 }).explainedVariance()];
    expect(loadings).toBeInstanceOf(dfd.DataFrame);
    expect([loadings.index, loadings.columns]).toEqual([columns, ['PC1', 'PC2']]);
    expectClose(loadings.values, [
      [Math.SQRT1_2, Math.SQRT1_2],
      [Math.SQRT1_2, -Math.SQRT1_2],
    ]);
    expect([variance.index, variance.columns]).toEqual([
      ['PC1', 'PC2'],
      ['variance', 'fraction', 'cumulative'],
    ]);
    expectClose(variance.values, [
      [9, 0.9, 0.9],
      [1, 0.1, 1],
    ]);
  });

  test('are reported for a loaded model once the class is known', () => {
    const whitener = new Whitener({ fitted: pca({ components: 1 }).fitted });
    expect(() => whitener.loadings()).toThrow(/Pass the class/);
    expect(whitener.loadings(dfd.DataFrame).shape).toEqual([2, 1]);
    expect(() => pca({ method: 'cholesky' }).loadings()).toThrow(/'cholesky' finds no principal axes/);
  });
});

describe('missing cells', () => {
  const frame = () => new dfd.DataFrame([...A, [10, null]], { columns, index: ['a', 'b', 'c', 'd', 'e'] });

  test('are an error that names the row label', () => {
    expect(() => new Whitener({ columns }).fit(frame())).toThrow(/Row "e", column "weight" is missing/);
    expect(() => new Whitener({ columns }).fit(people()).transform(frame())).toThrow(
      /Row "e", column "weight"/,
    );
  });

  test('are skipped on request, and the row stays', () => {
    const out = new Whitener({ columns, missing: 'skip' }).fitTransform(frame());
    expectClose(out.values, [...Z, [Number.NaN, Number.NaN]]);
  });
});

test('one row is refused with a pointer to transform, and the earlier fit stands', () => {
  const whitener = new Whitener({ columns }).fit(people());
  expect(() => whitener.fitTransform(people().head(1))).toThrow(/transform/);
  expectClose(pick(whitener.transform(people().head(1)), columns), [Z[0]]);
});

describe('models', () => {
  test.each(METHODS)('of %s pass to the core and back, bit for bit', (method) => {
    const whitener = new Whitener({ method, columns }).fit(people());
    const expected = whitener.transform(people());
    const model = loadModel(JSON.stringify(whitener));
    expect(model.transform(A)).toEqual(pick(expected, model.outputNames));
    const fromCore = fit(A, { method, featureNames: columns });
    for (const fitted of [whitener.fitted, whitener.toJSON(), JSON.stringify(whitener), fromCore]) {
      expect(new Whitener({ fitted }).transform(people()).values).toEqual(expected.values);
    }
  });

  test('without names need to be told their columns', () => {
    const fitted = fit(A);
    expect(() => new Whitener({ fitted })).toThrow(/Choose the features/);
    expectClose(pick(new Whitener({ fitted, columns }).transform(people()), columns), Z);
    expectClose(pick(new Whitener({ fitted, exclude: ['id'] }).transform(people()), columns), Z);
    expect(() => new Whitener({ fitted, columns: 'numeric' }).transform(people())).toThrow(WhitenError);
    expect(() => new Whitener({ fitted, columns: ['height'] })).toThrow(/takes 2/);
  });

  test('without names invert to numbered columns', () => {
    const whitener = new Whitener({ fitted: fit(A, { method: 'pca', components: 1 }), exclude: ['id'] });
    const out = whitener.transform(people());
    expect(out.columns).toEqual(['id', 'PC1', 'name']);
    expect(whitener.inverseTransform(out).columns).toEqual(['id', '0', '1', 'name']);
  });

  test('must agree with the options beside them', () => {
    const { fitted } = new StandardScaler({ columns }).fit(people());
    expect(new StandardScaler({ fitted, columns }).fitted).toBe(fitted);
    expect(() => new MinMaxScaler({ fitted })).toThrow(/'minmax' does not agree .* 'standard'/);
    expect(() => new StandardScaler({ fitted, ddof: 1 })).toThrow(/ddof: 1 does not agree/);
    expect(() => new Whitener({ fitted, columns: ['id', 'height'] })).toThrow(/columns does not agree/);
    expect(() => new Whitener({ fitted, exclude: ['height'] })).toThrow(/exclude does not agree/);
  });

  test('are refitted with their own options and columns', () => {
    const { fitted } = new MinMaxScaler({ columns: ['height'], range: [0, 6] }).fit(people().head(2));
    const out = new MinMaxScaler({ fitted }).fitTransform(people().tail(2));
    expect([column(out, 'height'), column(out, 'weight')]).toEqual([
      [6, 0],
      [19, 21],
    ]);
  });
});

test.each([
  [() => new Whitener(), /Choose the features/],
  [() => new Whitener({ method: 'pca' }), /Choose the features/],
  [() => new Whitener(columns), /options must be an object/],
  [() => new Whitener({ columns: 'height' }), /columns must be an array of column names or 'numeric'/],
  [() => new Whitener({ columns: [] }), /at least one/],
  [() => new Whitener({ columns: ['a', 'a'] }), /"a" twice/],
  [() => new Whitener({ columns, exclude: ['id'] }), /exclude has no use/],
  [() => new Whitener({ columns, epsilom: 1 }), /epsilom/],
  [() => new Whitener({ columns, featuresIn: 'rows' }), /featuresIn does not apply/],
  [() => new Whitener({ fitted: { format: 'other' } }), WhitenError],
  [() => new StandardScaler({ method: 'zca' }), /Use Whitener/],
  [() => new StandardScaler({ range: [0, 1] }), /range/],
  [() => new Whitener({ columns: ['Height'] }).fit(people()), /no column "Height". It has "id", "height"/],
  [() => new Whitener({ exclude: ['ID'] }).fit(people()), /no column "ID"/],
  [() => new StandardScaler({ columns }).fit(A), /no column names/],
  [() => new StandardScaler().fit(Promise.resolve(people())), /await it first/],
  [
    () =>
      new StandardScaler().fit(A).transform([
        [1, 2, 3],
        [4, 5, 6],
      ]),
    /use a transposed copy/,
  ],
  [
    () => new Whitener({ columns: 'numeric' }).fit(new dfd.DataFrame([Array(8193).fill(1)])),
    /up to 8192.*transposed copy/,
  ],
  [() => new StandardScaler().fit(A).partialFit(people()), /began with an array/],
  [() => new StandardScaler().fit(null), /but got null/],
  [() => new StandardScaler().fit(dfd.tensorflow.tensor(['a'])), /real numbers/],
  [() => new StandardScaler().fit(dfd.tensorflow.scalar(1)), /rank 0/],
  [
    () => new Whitener({ colums: ['id'] }),
    /colums is not an option here(?!.*featureNames).*columns.*epsilon/,
  ],
  [() => new StandardScaler().fitTransform(people(), { inPlace: true }), /inPlace is not an option/],
  [() => new StandardScaler().fitTransform(people(), { inplace: 'no' }), /true or false/],
  [() => new StandardScaler().fitTransform(A, { inplace: true }), /needs a DataFrame/],
])('a misuse is explained: %s', (misuse, message) => {
  expect(misuse).toThrow(WhitenError);
  expect(misuse).toThrow(message);
});
