import * as dfd from 'danfojs-node';
import { describe, expect, test } from 'vitest';
import { StandardScaler, Whitener } from '../src/index.js';
import { A, csvFile, expectClose, people, pick, Z } from './frames.js';

const columns = ['height', 'weight'];

test('the result is of the class that came in, base classes included', async () => {
  const read = await dfd.readCSV(csvFile('a,b\n1,5\n3,7'));
  expect(read).not.toBeInstanceOf(dfd.DataFrame);
  for (const frame of [people(), people().head(2), read, read.column('a'), new dfd.Series([1, 2])]) {
    expect(Object.getPrototypeOf(new StandardScaler().fitTransform(frame))).toBe(
      Object.getPrototypeOf(frame),
    );
  }
  expect(dfd.toCSV(new StandardScaler().fitTransform(read))).toBe('a,b\n-1,-1\n1,1\n');
});

test('the result shares nothing with the input, which is unchanged', () => {
  const frame = people();
  const before = JSON.stringify({ ...frame });
  const out = new Whitener({ columns }).fitTransform(frame);
  for (const list of [out.index, out.columns, out.dtypes, ...out.values]) list.fill('changed');
  out.config.setIsLowMemoryMode(true);
  expect(JSON.stringify({ ...frame })).toBe(before);
});

test.each([{ columns }, { columns: 'numeric' }, { method: 'pca', components: 1, columns }])(
  'the result of %j is in every field the frame that danfo builds from its rows',
  (options) => {
    const rows = Array.from({ length: 600 }, (_, i) => [i, Math.sin(i), Math.cos(i)]);
    const frames = [people(), new dfd.DataFrame(rows, { columns: ['id', ...columns] })];
    const results = frames.map((frame) => new Whitener(options).fitTransform(frame));
    for (const frame of frames) new StandardScaler({ columns }).fitTransform(frame, { inplace: true });
    for (const out of [...results, ...frames]) {
      const { values, index, dtypes } = out;
      expect({ ...out }).toStrictEqual({
        ...new dfd.DataFrame(values, { index, columns: out.columns, dtypes }),
      });
    }
  },
);

test('a square result has plain rows and is not transposed', () => {
  const out = new StandardScaler()
    .fit(new dfd.DataFrame({ a: [0, 2], b: [0, 2] }))
    .transform(new dfd.DataFrame({ a: [1, 2], b: [3, 4] }));
  expect(out.values).toStrictEqual([
    [0, 2],
    [1, 3],
  ]);
  expect(out.column('b').values).toEqual([2, 3]);
});

test('default, shuffled and numeric labels are kept as they are', () => {
  for (const index of [undefined, [0, 1, 3, 2], ['0', '1', '2', '3']]) {
    const frame = new dfd.DataFrame(A, { columns: [2020, 2021], index });
    const whitener = new Whitener({ method: 'pca', columns: [2020, '2021'] });
    const back = whitener.inverseTransform(whitener.fitTransform(frame));
    expect([back.index, back.columns]).toEqual([frame.index, [2020, 2021]]);
  }
});

describe.each([
  'index',
  'values',
  'columns',
  'dtypes',
  'shape',
  'config',
  'constructor',
  'ndim',
  '__proto__',
  'bufferSync',
])('a column called %s', (name) => {
  const frame = () => new dfd.DataFrame(A, { columns: [name, 'b'], index: ['a', 'b', 'c', 'd'] });

  test('is an ordinary column', () => {
    const whitener = new Whitener({ columns: 'numeric' });
    const out = whitener.fitTransform(frame());
    expectClose(out.$data, Z);
    expect([out.$columns, out.$index]).toEqual([
      [name, 'b'],
      ['a', 'b', 'c', 'd'],
    ]);
    expect(whitener.loadings().index).toEqual([name, 'b']);
    expectClose(new Whitener({ fitted: JSON.stringify(whitener) }).inverseTransform(out).$data, A);
  });

  test('can be changed in place', () => {
    const target = frame();
    new Whitener({ columns: [name, 'b'] }).fitTransform(target, { inplace: true });
    expectClose(target.$data, Z);
    expect(target.$dtypes).toEqual(['float32', 'float32']);
  });
});

test("values are read from the rows, which danfo's edits keep current", () => {
  const frame = new dfd.DataFrame({ a: [0, 0], b: [5, 7] });
  frame.addColumn('a', new dfd.Series([1, 3]), { inplace: true });
  frame.values[1][1] = 9;
  expect(new StandardScaler().fit(frame).fitted.mean).toEqual([2, 7]);
});

test('the configuration is kept, and low-memory mode can be asked for', () => {
  const whitener = new Whitener({ columns }).fit(people());
  const kept = whitener.transform(people({ config: { lowMemoryMode: true, tableMaxRow: 3 } }));
  expect([kept.config.isLowMemoryMode, kept.config.getMaxRow]).toEqual([true, 3]);
  expect(whitener.transform(people()).config.isLowMemoryMode).toBe(false);
  const asked = whitener.transform(people(), { lowMemoryMode: true });
  expect(asked.config.isLowMemoryMode).toBe(true);
  expectClose(asked.column('weight').values, [1, -1, -1, 1]);
});

test('an empty frame transforms to an empty frame and cannot be fitted', () => {
  const empty = new dfd.DataFrame([], { columns: ['name', ...columns] });
  const out = new Whitener({ columns }).fit(people()).transform(empty);
  expect([out.shape, out.columns]).toEqual([[0, 3], empty.columns]);
  expect(new StandardScaler().fit([1, 2]).transform(new dfd.Series([])).values).toEqual([]);
  expect(() => new Whitener({ columns }).fit(empty)).toThrow(/row/);
  expect(() => new StandardScaler().fit(empty)).toThrow(/no rows to fit/);
});

test('a DataFrame made of a flat list is refused', () => {
  expect(() => new StandardScaler().fit(new dfd.DataFrame([1, 2, 3]))).toThrow(/use a Series/);
});

describe('inplace', () => {
  test('changes the frame, returns nothing, and spares copies and the arrays it was made of', () => {
    const [rows, dtypes] = [people().values, ['int32', 'int32', 'string', 'int32']];
    const frame = new dfd.DataFrame(rows, { columns: people().columns, index: people().index, dtypes });
    const copy = frame.copy();
    const whitener = new Whitener({ columns });
    expect(whitener.fitTransform(frame, { inplace: true })).toBeUndefined();
    expectClose(pick(frame, columns), Z);
    expectClose(frame.column('weight').values, [1, -1, -1, 1]);
    expect([frame.dtypes, frame.index]).toEqual([['int32', 'float32', 'string', 'float32'], people().index]);
    expect([rows, copy.values, dtypes]).toEqual([people().values, people().values, people().dtypes]);
    whitener.inverseTransform(frame, { inplace: true });
    expectClose(frame.values, rows);
  });

  test('changes a Series and not the frame that it came from', () => {
    const frame = new dfd.DataFrame({ a: [1, 3] });
    const series = frame.column('a');
    new StandardScaler().fitTransform(series, { inplace: true });
    expect([series.values, series.dtypes, frame.column('a').values]).toEqual([[-1, 1], ['float32'], [1, 3]]);
  });

  test('leaves the frame whole after an error', () => {
    const frame = new dfd.DataFrame({ height: [1, 2], weight: [3, 'x'] });
    expect(() => new Whitener({ columns }).fit(people()).transform(frame, { inplace: true })).toThrow(/"x"/);
    expect(frame.values).toEqual([
      [1, 3],
      [2, 'x'],
    ]);
  });

  test('is refused where the columns would be renamed', () => {
    const frame = people();
    const whitener = new Whitener({ method: 'pca', columns });
    expect(() => whitener.fitTransform(frame, { inplace: true })).toThrow(/inplace cannot rename columns/);
    expect(frame.values).toEqual(people().values);
  });
});
