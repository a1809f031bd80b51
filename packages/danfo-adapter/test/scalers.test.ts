import * as dfd from 'danfojs-node';
import { describe, expect, test } from 'vitest';
import { MinMaxScaler, StandardScaler } from '../src/index.js';
import { A, column, expectClose, people, vegaPath } from './frames.js';

const tf = dfd.tensorflow;

describe.each([
  ['StandardScaler', StandardScaler, dfd.StandardScaler],
  ['MinMaxScaler', MinMaxScaler, dfd.MinMaxScaler],
])('%s', (_, Ours, Theirs) => {
  const plain = (data) => (Array.isArray(data) ? data : (data.values ?? data.arraySync()));
  const rows = [
    [1.5, -20],
    [2.25, 0.5],
    [-3, 7],
    [8, 11.5],
  ];
  const forms = {
    DataFrame: () => new dfd.DataFrame(rows, { columns: ['a', 'b'], index: [9, 8, 7, 6] }),
    Series: () => new dfd.Series([1.5, 2.25, -3, 8], { index: [9, 8, 7, 6] }),
    rows: () => rows,
    list: () => [1.5, 2.25, -3, 8],
    'rank-1 tensor': () => tf.tensor([1.5, 2.25, -3, 8]),
    'rank-2 tensor': () => tf.tensor(rows),
    'rank-3 tensor': () => tf.tensor([1, 5, 2, 0, 7, 3, 4, 9, 2, 8, 6, 1], [3, 2, 2]),
  };

  test.each(Object.keys(forms))("agrees with danfo's on a %s", (form) => {
    const data = forms[form]();
    const [ours, theirs] = [new Ours().fit(data), new Theirs().fit(data)];
    const [scaled, expected] = [ours.transform(data), theirs.transform(data)];
    expect(Object.getPrototypeOf(scaled)).toBe(Object.getPrototypeOf(data));
    expect([scaled.shape, scaled.index, scaled.columns]).toEqual([
      expected.shape,
      expected.index,
      expected.columns,
    ]);
    expectClose(plain(scaled), plain(expected), 1e-6);
    expectClose(plain(new Ours().fitTransform(data)), plain(scaled), 0);
    expectClose(plain(ours.inverseTransform(scaled)), plain(theirs.inverseTransform(expected)), 1e-5);
  });

  test("agrees with danfo's on unseen rows of a real file", async () => {
    const weather = await dfd.readCSV(vegaPath('seattle-weather.csv'));
    const numeric = weather.loc({ columns: ['precipitation', 'temp_max', 'temp_min', 'wind'] });
    const [train, unseen] = [numeric.head(1000), numeric.tail(461)];
    expectClose(
      new Ours().fit(train).transform(unseen).values,
      new Theirs().fit(train).transform(unseen).values,
      1e-5,
    );
  });

  test('centres a constant column', () => {
    const scaler = new Ours().fit(new dfd.DataFrame({ a: [0.1, 0.1, 0.1], b: [7, 7, 7] }));
    expect(scaler.transform(new dfd.DataFrame({ a: [0.1, 0.1], b: [7, 9] })).values).toEqual([
      [0, 0],
      [0, 2],
    ]);
  });

  test('takes every numeric column and passes text, booleans and dates through', () => {
    const dates = [new Date(0), null, new Date(1e12)];
    const frame = new dfd.DataFrame({ x: [1, 2, 3], s: ['a', 'b', 'c'], b: [true, null, false], d: dates });
    const scaler = new Ours();
    const out = scaler.fitTransform(frame);
    expect(scaler.fitted.featureNames).toEqual(['x']);
    expect(out.values.map((row) => row.slice(1))).toEqual(frame.values.map((row) => row.slice(1)));
    expect(column(out, 'd')[0]).toBe(dates[0]);
  });

  test('round-trips in double precision', () => {
    const scaler = new Ours();
    const back = scaler.inverseTransform(scaler.fitTransform(new dfd.Series([0.1, 123456789.12, 3])));
    for (const [i, value] of [0.1, 123456789.12, 3].entries()) expect(back.values[i]).toBeCloseTo(value, 7);
  });

  test('keeps the name and index of a Series', () => {
    const out = new Ours().fitTransform(people().column('height'));
    expect([out.columns, out.index, out.dtypes, out.ndim]).toEqual([
      ['height'],
      ['a', 'b', 'c', 'd'],
      ['float32'],
      1,
    ]);
    expect(new Ours().fitTransform(new dfd.Series([1, 2], { columns: 'age' })).columns).toEqual(['age']);
  });

  test('throws until it is fitted', () => {
    for (const use of [(s) => s.transform([1]), (s) => s.inverseTransform(people()), (s) => s.toJSON()]) {
      expect(() => use(new Ours())).toThrow(/Nothing is fitted yet/);
    }
  });

  test('does not broadcast one column against two', () => {
    const scaler = new Ours().fit(A);
    expect(() => scaler.transform([[1], [2]])).toThrow(expect.objectContaining({ code: 'shape' }));
    expect(() => scaler.transform(new dfd.DataFrame([[1], [2]]))).toThrow(
      expect.objectContaining({ code: 'columns' }),
    );
  });

  test('makes no tensor but its result, and leaves the input as it was', () => {
    const input = tf.tensor(A);
    const before = tf.memory().numTensors;
    new Ours().fitTransform(people());
    new Ours().fitTransform(input).dispose();
    tf.tidy(() => void new Ours().fitTransform(input));
    expect(tf.memory().numTensors).toBe(before);
    expect(input.arraySync()).toEqual(A);
  });
});

test('a gap stays a gap and does not spoil its column', () => {
  for (const gap of [Number.NaN, null, undefined]) {
    expect(new StandardScaler().fitTransform(new dfd.Series([1, gap, 3])).values).toEqual([
      -1,
      Number.NaN,
      1,
    ]);
    expect(new StandardScaler().fitTransform([1, gap, 3])).toEqual([-1, Number.NaN, 1]);
  }
  expect(new StandardScaler().fitTransform(new dfd.Series([null, 1, 3])).values).toEqual([Number.NaN, -1, 1]);
});

test('integers are not truncated', () => {
  const [values, expected] = [
    [10, 20, 30, 40, 50],
    [0, 0.25, 0.5, 0.75, 1],
  ];
  expect(new MinMaxScaler().fitTransform(new dfd.Series(values)).values).toEqual(expected);
  expect(new MinMaxScaler().fitTransform(tf.tensor1d(values, 'int32')).arraySync()).toEqual(expected);
});

test('large offsets and tiny values keep their spread', () => {
  const scale = (Scaler, values) => new Scaler().fitTransform(new dfd.Series(values)).values;
  expectClose(scale(StandardScaler, [1.7e9, 1.7e9 + 1, 1.7e9 + 2]), [-Math.sqrt(1.5), 0, Math.sqrt(1.5)]);
  expectClose(scale(MinMaxScaler, [1.7e12, 1.7e12 + 1e9, 1.7e12 + 4e9]), [0, 0.25, 1]);
  expectClose(scale(MinMaxScaler, [1e-20, 2e-20, 3e-20]), [0, 0.5, 1]);
  expectClose(scale(StandardScaler, [-1e200, 1e200]), [-1, 1]);
});

test("the core's options apply", () => {
  const scaler = new MinMaxScaler({ range: [-1, 1], clip: true }).fit([0, 10]);
  expect(scaler.transform(new dfd.Series([5, 20])).values).toEqual([0, 1]);
  expectClose(new StandardScaler({ ddof: 1 }).fitTransform([1, 2, 3]), [-1, 0, 1]);
});

test('weights come as a list or from a column, which is not scaled', () => {
  const frame = new dfd.DataFrame({ x: [0, 4, 100], n: [3, 1, 0] }, { index: ['p', 'q', 'r'] });
  for (const options of [{ weights: 'n' }, { weights: [3, 1, 0], exclude: ['n'] }]) {
    const scaler = new StandardScaler(options);
    expect(column(scaler.fitTransform(frame), 'n')).toEqual([3, 1, 0]);
    expectClose([scaler.fitted.mean, scaler.fitted.sd], [[1], [Math.sqrt(3)]]);
  }
  expect(() => new StandardScaler({ weights: [3, -1, 0] }).fit(frame)).toThrow(/row "q"/i);
});

describe('matching', () => {
  const fitted = () => new StandardScaler().fit(new dfd.DataFrame({ a: [0, 2], b: [100, 300] }));

  test('is by name, and an absent column is named', () => {
    const out = fitted().transform(new dfd.DataFrame({ b: [300], extra: [5], a: [0] }));
    expect([out.columns, out.values]).toEqual([['b', 'extra', 'a'], [[1, 5, -1]]]);
    expect(() => fitted().transform(new dfd.DataFrame({ b: [300] }))).toThrow(/"a"/);
  });

  test('inverts a frame or Series that holds only some columns', () => {
    expect(fitted().inverseTransform(new dfd.DataFrame({ id: [7], b: [1] })).values).toEqual([[7, 300]]);
    expect(fitted().inverseTransform(new dfd.Series([-1, 0], { columns: ['b'] })).values).toEqual([100, 200]);
    expect(() => fitted().inverseTransform(new dfd.DataFrame({ c: [1] }))).toThrow(/"a"/);
  });

  test('pairs an unnamed Series, list or tensor with any one-column fit', () => {
    const target = new StandardScaler().fit(new dfd.Series([100, 300], { columns: ['price'] }));
    expect(target.inverseTransform(new dfd.Series([1])).values).toEqual([300]);
    expect(target.inverseTransform([1, 0])).toEqual([300, 200]);
    expect(target.inverseTransform(tf.tensor([[1], [0]])).arraySync()).toEqual([[300], [200]]);
    expect(() => target.transform(new dfd.Series([1], { columns: ['age'] }))).toThrow(/"price"/);
    const unnamed = new StandardScaler().fit(new dfd.Series([100, 300]));
    expect(unnamed.transform(new dfd.Series([300], { columns: ['age'] })).values).toEqual([1]);
  });

  test('is by position between arrays and frames', () => {
    expect(fitted().transform([[0, 300]])).toEqual([[-1, 1]]);
    const scaler = new StandardScaler().fit([
      [0, 100],
      [2, 300],
    ]);
    expect(scaler.transform(new dfd.DataFrame({ x: [0], s: ['k'], y: [300] })).values).toEqual([
      [-1, 'k', 1],
    ]);
    expect(scaler.transform(new dfd.DataFrame({ x: [null], y: [300] })).values).toEqual([[Number.NaN, 1]]);
  });

  test('follows the names when danfo moves a year to the front', () => {
    const scaler = new MinMaxScaler().fit(
      new dfd.DataFrame(
        [
          [0, 10],
          [2, 30],
        ],
        { columns: ['a', 2020] },
      ),
    );
    const out = scaler.transform(new dfd.DataFrame({ a: [2], 2020: [10] }));
    expect([out.columns, out.values]).toEqual([['2020', 'a'], [[0, 1]]]);
  });
});
