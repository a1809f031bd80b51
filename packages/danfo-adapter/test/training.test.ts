import { distanceFromWhite, fit } from '@whiten/core';
import * as dfd from 'danfojs-node';
import { expect, test } from 'vitest';
import { MinMaxScaler, StandardScaler, Whitener } from '../src/index.js';
import { A, csvFile, expectClose, people, pick, vegaPath, Z } from './frames.js';

const columns = ['height', 'weight'];

async function streamed(estimator, path) {
  await dfd.streamCSV(path, (row) => estimator.partialFit(row));
  return estimator;
}

test('chunks add up to the whole, in any column order, also after fit', () => {
  const last = people()
    .tail(1)
    .loc({ columns: ['weight', 'name', 'height', 'id'] });
  for (const start of ['fit', 'partialFit']) {
    const whitener = new Whitener({ exclude: ['id'] })[start](people().head(3));
    expect(whitener.fitted.count).toBe(3);
    expectClose(pick(whitener.partialFit(last).transform(people()), columns), Z);
    expect(whitener.fit(people().head(2)).fitted.count).toBe(2);
  }
});

test('chunks may be arrays, tensors or Series', () => {
  const scaler = new MinMaxScaler().partialFit([A[0]]).partialFit(dfd.tensorflow.tensor(A.slice(1)));
  expectClose(scaler.transform([[10, 23]]), [[0.5, 1]]);
  const single = new MinMaxScaler().partialFit(new dfd.Series([null])).partialFit(new dfd.Series([2, 4]));
  expect(single.partialFit([6, 3]).transform([3])).toEqual([0.25]);
});

test.each([
  ['seattle-weather.csv', () => new Whitener({ columns: 'numeric' })],
  ['airports.csv', () => new MinMaxScaler()],
  ['la-riots.csv', () => new Whitener({ columns: ['age', 'latitude'], missing: 'mean' })],
])("streamCSV's rows of %s give the fit of the whole file", async (file, create) => {
  const frame = await dfd.readCSV(vegaPath(file));
  const estimator = await streamed(create(), vegaPath(file));
  expectClose(estimator.transform(frame).values, create().fitTransform(frame).values, 1e-10);
});

test.each([
  () => new StandardScaler(),
  () => new Whitener({ columns: 'numeric', missing: 'skip' }),
  () => new Whitener({ columns: 'numeric', missing: 'mean' }),
  () => new StandardScaler({ weights: 'n' }),
])('columns that begin with gaps join the stream: %s', async (create) => {
  const path = csvFile('a,note,b,empty,n\n,,NA,,1\n,,4,,2\n1,,7,,1\n5,hello,2,,3\n2,,9,,1\n8,,3,,5\n4,,4,,2');
  const [whole, estimator] = [create().fit(await dfd.readCSV(path)), await streamed(create(), path)];
  expect(estimator.fitted.featureNames).toEqual(whole.fitted.featureNames);
  expect(estimator.fitted.featureNames.slice(0, 2)).toEqual(['a', 'b']);
  expectClose([estimator.fitted.mean, estimator.fitted.sd], [whole.fitted.mean, whole.fitted.sd]);
});

test('an error names the row of the stream, even one that has gone by', async () => {
  await expect(streamed(new StandardScaler(), csvFile('a,b\n1,2\n3,4\n5,x'))).rejects.toThrow(
    /Row 2, column "b" is "x"/,
  );
  await expect(streamed(new StandardScaler(), csvFile('a,b\n1,x\n3,4'))).rejects.toThrow(
    /row 0, column "b" is "x"/,
  );
  const whitener = new Whitener({ columns: 'numeric' });
  await expect(streamed(whitener, csvFile('a,b\n1,\n3,4'))).rejects.toThrow(/Row 0, column "b" is missing/);
});

test('a column that starts too late to join is an error', () => {
  const scaler = new StandardScaler().partialFit(new dfd.DataFrame({ a: [1, 2] }));
  expect(() => scaler.partialFit(new dfd.DataFrame({ a: [3], b: [4] }))).toThrow(
    /numbers in column "b".*in columns/,
  );
});

test('the rows kept for an empty column are limited', () => {
  const chunk = (b) =>
    new dfd.DataFrame(Array(100_000).fill([1, b]), { columns: ['a', 'b'], config: { lowMemoryMode: true } });
  const [scaler, empty] = [new StandardScaler(), chunk(null)];
  for (let i = 0; i < 6; i++) scaler.partialFit(empty);
  expect(() => scaler.partialFit(chunk(2))).toThrow(/numbers in column "b"/);
});

test('a refused chunk leaves the fit as it was', () => {
  const whitener = new Whitener({ exclude: ['id'] }).partialFit(people().head(3));
  for (const weight of ['x', null, Number.POSITIVE_INFINITY]) {
    const bad = new dfd.DataFrame({ id: [1, 2], height: [50, 60], weight: [70, weight] });
    expect(() => whitener.partialFit(bad)).toThrow(/Row 1, column "weight"/);
  }
  expect(() => whitener.partialFit(new dfd.DataFrame({ id: [1], height: [50] }))).toThrow(
    /no column "weight"/,
  );
  expectClose(pick(whitener.partialFit(people().tail(1)).transform(people()), columns), Z);
});

test('a frame of many blocks gives the result of the core, and errors name the right row', () => {
  const rows = Array.from({ length: 70_000 }, (_, i) => [
    Math.sin(i) + i / 1e4,
    Math.cos(i * i),
    1 + (i % 3),
  ]);
  const frame = new dfd.DataFrame(rows, { columns: [...columns, 'n'], index: rows.map((_, i) => `r${i}`) });
  const features = pick(frame, columns);
  const expected = fit(features, { weights: rows.map((row) => row[2]) }).transform(features);
  const whitener = new Whitener({ columns, weights: 'n' });
  const out = whitener.fitTransform(frame);
  expectClose(pick(out, columns), expected, 1e-10);
  expect(out.getColumnData[1].every((value, i) => value === out.values[i][1])).toBe(true);
  const { count } = whitener.fitted;
  for (const cell of [null, 'x']) {
    rows[69_000][1] = cell;
    const error = { row: 69_000, message: expect.stringContaining('Row "r69000", column "weight"') };
    expect(() => whitener.partialFit(frame)).toThrow(expect.objectContaining(error));
    expect(() => whitener.transform(frame, { inplace: true })).toThrow(expect.objectContaining(error));
  }
  expect([frame.values[0], frame.config.isLowMemoryMode]).toEqual([[0, 1, 1], false]);
  expect(whitener.partialFit(frame.head(1)).fitted.count).toBe(count + 1);
});

test('what cannot be continued is refused', () => {
  const robust = new Whitener({ method: 'robust', columns });
  expect(() => robust.partialFit(people())).toThrow(/robust/);
  expect(() => robust.fit(people()).partialFit(people())).toThrow(/robust/);
  const { fitted } = new Whitener({ columns }).fit(people());
  expect(() => new Whitener({ fitted }).partialFit(people())).toThrow(/cannot take more rows/);
  expect(() => new StandardScaler({ weights: [1, 2] }).partialFit([1, 2])).toThrow(/must name a column/);
});

test("fit whitens nearly dependent columns as accurately as the core's fit", () => {
  const rows = Array.from({ length: 30_000 }, (_, i) => {
    const [a, b] = [Math.sin(i), Math.cos(i * i)];
    return [a, b, a + b + 1e-6 * Math.sin(7 * i * i)];
  });
  const whitener = new Whitener({ columns: 'numeric' });
  for (const white of [whitener.fitTransform(new dfd.DataFrame(rows)).values, whitener.fitTransform(rows)]) {
    expect(whitener.fitted.rank).toBe(3);
    expect(distanceFromWhite(white).distance).toBeLessThan(1e-8);
  }
});

test('a column that was empty at fit joins at partialFit', () => {
  const frame = (rows) => new dfd.DataFrame(rows, { columns });
  const whitener = new Whitener({ columns: 'numeric', missing: 'skip' });
  whitener
    .fit(
      frame([
        [1, null],
        [2, null],
      ]),
    )
    .partialFit(frame(A));
  expectClose(whitener.transform(frame(A)).values, Z);
});

test('a fitTransform that is refused after fitting keeps the earlier fit', () => {
  const whitener = new Whitener({ method: 'pca', columns }).fit(people().head(3));
  expect(() => whitener.fitTransform(people(), { inplace: true })).toThrow(/cannot rename/);
  expect(() => whitener.fitTransform(people().rename({ id: 'PC1' }))).toThrow(/already in the frame/);
  expect(whitener.fitted.count).toBe(3);
  expect(whitener.partialFit(people().tail(1)).fitted.count).toBe(4);
});
