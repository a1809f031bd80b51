import { distanceFromWhite } from '@whiten/core';
import * as dfd from 'danfojs-node';
import { describe, expect, test } from 'vitest';
import { MinMaxScaler, StandardScaler, Whitener } from '../src/index.js';
import { column, csvFile, expectClose, pick, vegaPath } from './frames.js';

const features = (frame) => new StandardScaler().fit(frame).fitted.featureNames;

describe('real files', () => {
  test('weather is whitened, and its dates and text come through', async () => {
    const weather = await dfd.readCSV(vegaPath('seattle-weather.csv'));
    const whitener = new Whitener({ columns: 'numeric' });
    const out = whitener.fitTransform(weather);
    expect(whitener.fitted.featureNames).toEqual(['precipitation', 'temp_max', 'temp_min', 'wind']);
    expect(distanceFromWhite(pick(out, whitener.fitted.featureNames)).distance).toBeLessThan(1e-12);
    expect(pick(out, ['date', 'weather'])).toEqual(pick(weather, ['date', 'weather']));
    expectClose(whitener.inverseTransform(out).values, weather.values);
  });

  test('the gaps in bird strikes stay gaps', async () => {
    const strikes = await dfd.readCSV(vegaPath('birdstrikes.csv'));
    const speeds = column(strikes, 'Speed IAS in knots');
    const known = speeds.filter((speed) => speed !== null);
    const [low, high] = [Math.min(...known), Math.max(...known)];
    expect(known.length).toBeLessThan(speeds.length);
    expectClose(
      column(new MinMaxScaler().fitTransform(strikes), 'Speed IAS in knots'),
      speeds.map((speed) => (speed === null ? Number.NaN : (speed - low) / (high - low))),
    );
    const gap = `Row ${speeds.indexOf(null)}, column "Speed IAS in knots" is missing`;
    expect(() => new Whitener({ columns: 'numeric' }).fit(strikes)).toThrow(gap);
  });

  test('airport codes are text, though readCSV took two for numbers', async () => {
    const airports = await dfd.readCSV(vegaPath('airports.csv'));
    expect(column(airports, 'iata').filter((code) => typeof code === 'number')).toHaveLength(2);
    expect(features(airports)).toEqual(['latitude', 'longitude']);
  });
});

test('empty cells, blanks, NA and NaN are missing', async () => {
  const frame = await dfd.readCSV(csvFile('id,x\na,NA\nb,1\nc,\nd,NaN\ne, \nf,""\ng, NA\nh,3'));
  const gap = Number.NaN;
  expect(column(new StandardScaler().fitTransform(frame), 'x')).toEqual([
    gap,
    -1,
    gap,
    gap,
    gap,
    gap,
    gap,
    1,
  ]);
  expect(new StandardScaler().fitTransform(new dfd.Series([1, '', 3])).values).toEqual([-1, gap, 1]);
});

describe('a stray word', () => {
  const withCells = (cells) =>
    new dfd.DataFrame({ ok: cells.map((_, i) => i), x: cells }, { index: cells.map((_, i) => `r${i}`) });

  test.each([{}, { columns: ['x'] }, { exclude: ['ok'] }])(
    'past the rows that danfo types is found with %j',
    (options) => {
      const frame = withCells([...Array(30).keys(), 'n/a']);
      expect(frame.dtypes[1]).toBe('int32');
      expect(() => new StandardScaler(options).fit(frame)).toThrow(
        /Row "r30", column "x" is "n\/a", not a number/,
      );
    },
  );

  test.each([
    [['oops', 1], '"r0", column "x" is "oops"'],
    [[1, 'none', 'none', 'none'], '"r1", column "x" is "none"'],
    [[950, '2,100', '3,400', '$7'], '"r1", column "x" is "2,100"'],
    [['2,300', '1,700'], '"r0", column "x" is "2,300"'],
    [['13,5', '7,25', 'unknown'], '"r0", column "x" is "13,5"'],
    [['-$5.50', '12 %'], '"r0", column "x" is "-$5.50"'],
    [[1, 2, '0x10'], '"r2", column "x" is "0x10"'],
    [[1, 2, true], '"r2", column "x" is true'],
    [[1, 2, new Date(0)], '"r2", column "x" is a date'],
    [[1, 2, Number.POSITIVE_INFINITY], '"r2", column "x" is Infinity'],
  ])('does not turn %j into a text column', (cells, message) => {
    expect(() => new StandardScaler().fit(withCells(cells))).toThrow(message);
  });

  test('is found at transform time, under a numeric label', () => {
    const scaler = new StandardScaler().fit(withCells([1, 2]));
    const frame = new dfd.DataFrame({ x: [1, 'two'], ok: [0, 0] }, { index: [70, 50] });
    expect(() => scaler.transform(frame)).toThrow(expect.objectContaining({ code: 'value', row: 1 }));
    expect(() => scaler.transform(frame)).toThrow(/Row 50, column "x" is "two"/);
  });

  test('does no harm in a column that is left out', () => {
    expect(column(new StandardScaler({ exclude: ['x'] }).fitTransform(withCells([1, 'two'])), 'x')).toEqual([
      1,
      'two',
    ]);
  });
});

test('numeric text is a number in a column chosen by name, and text otherwise', async () => {
  const frameConfig = { dtypes: ['string', 'float32'] };
  const frame = await dfd.readCSV(csvFile('zip,x\n00501,1.5\n00544, -2.5e0\n00601,'), { frameConfig });
  expect(new StandardScaler({ columns: ['x'] }).fitTransform(frame).values).toEqual([
    ['00501', 1],
    ['00544', -1],
    ['00601', Number.NaN],
  ]);
  expect(() => features(frame)).toThrow(/No column holds numbers.*name them in columns/);
  expect(features(new dfd.DataFrame({ zip: ['00501', '00544'], x: [1, 2] }))).toEqual(['x']);
});

test('unsafe integers, which readCSV leaves as text, count among numbers, as do BigInts', async () => {
  const frame = await dfd.readCSV(csvFile('x\n0\n20000000000000000\n5'));
  expect(frame.values[1]).toEqual(['20000000000000000']);
  expectClose(new MinMaxScaler().fitTransform(frame).values, [[0], [1], [0]]);
  expect(new MinMaxScaler().fitTransform(new dfd.DataFrame([[1n], [5n], [2n]])).values).toEqual([
    [0],
    [1],
    [0.25],
  ]);
});

test('dates, times and versions are text, though they have no letters', () => {
  const frame = new dfd.DataFrame({
    x: [1, 2],
    day: ['01.02.2024', '2024-02-03'],
    time: ['09:30', '10:00'],
    version: ['1.2.3', '1.10.0'],
  });
  expect(features(frame)).toEqual(['x']);
});

test('a file read with the wrong delimiter is explained', async () => {
  const frame = await dfd.readCSV(csvFile('a;b\n1;2\n3;4'));
  expect(() => features(frame)).toThrow(/delimiter/);
});

test('dtypes decide nothing', () => {
  const frame = new dfd.DataFrame(
    [
      [1, 'a', true, null],
      [3, 'b', null, null],
    ],
    {
      columns: ['x', 'text', 'flag', 'empty'],
      dtypes: ['string', 'float32', 'float32', 'float32'],
    },
  );
  expect(new StandardScaler().fitTransform(frame).values).toEqual([
    [-1, 'a', true, null],
    [1, 'b', null, null],
  ]);
  expect(() => new StandardScaler({ columns: ['empty'] }).fit(frame)).toThrow(/"empty"/);
});

test('a record that lacks a key is refused, since danfo has shifted its values', () => {
  const frame = new dfd.DataFrame([{ a: 1, b: 2 }, { b: 3 }, { a: 4, b: 5 }]);
  for (const options of [{}, { columns: ['a'] }]) {
    expect(() => new StandardScaler(options).fit(frame)).toThrow(/Row 1 has 1 values for 2 columns/);
  }
});

test('a file saved on Windows reads as a clean one does', async () => {
  const frame = await dfd.readCSV(csvFile('a,a,b\r\n1, 10 ,"5"\r\n3,30,"+7"\r\n'));
  const out = new StandardScaler().fitTransform(frame);
  expect([out.columns, out.values]).toEqual([
    ['a', 'a_1', 'b'],
    [
      [-1, -1, -1],
      [1, 1, 1],
    ],
  ]);
});

test('measurements that readCSV leaves as text are numeric, unlike long ids and phone numbers', async () => {
  const text =
    'mass,change,id,phone\n1e24,+1.5,20000000000000001,+15550100\n3e24,+2.5,20000000000000002,+15550101';
  const frame = await dfd.readCSV(csvFile(text));
  expect(frame.values.flat().every((cell) => typeof cell === 'string')).toBe(true);
  expectClose(new StandardScaler().fitTransform(frame).values, [
    [-1, -1, '20000000000000001', '+15550100'],
    [1, 1, '20000000000000002', '+15550101'],
  ]);
  const stray = await dfd.readCSV(csvFile('a,mass\n1,1e24\n2,3e24\n3,heavy'));
  expect(() => new StandardScaler().fit(stray)).toThrow(/Row 2, column "mass" is "heavy"/);
});
