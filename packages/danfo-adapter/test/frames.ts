import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as dfd from 'danfojs-node';
import { expect, onTestFinished } from 'vitest';

/** Mean (10, 20), covariance [[5, 4], [4, 5]]. Its ZCA is Z. */
export const A = [
  [13, 23],
  [7, 17],
  [11, 19],
  [9, 21],
];
export const Z = [
  [1, 1],
  [-1, -1],
  [1, -1],
  [-1, 1],
];

/** A's columns as height and weight, among an id and a name. */
export function people(options = {}) {
  const names = ['ann', 'bob', 'cy', 'di'];
  const rows = A.map(([height, weight], i) => [101 + i, height, names[i], weight]);
  return new dfd.DataFrame(rows, {
    columns: ['id', 'height', 'name', 'weight'],
    index: ['a', 'b', 'c', 'd'],
    ...options,
  });
}

export function column(frame, name) {
  const position = frame.columns.indexOf(name);
  expect(position).not.toBe(-1);
  return frame.values.map((row) => row[position]);
}

export function pick(frame, names) {
  return frame.values.map((row) => names.map((name) => row[frame.columns.indexOf(name)]));
}

export function vegaPath(file) {
  const folders = createRequire(import.meta.url).resolve.paths('vega-datasets');
  return folders.map((folder) => join(folder, 'vega-datasets/data', file)).find(existsSync);
}

export function csvFile(text) {
  const folder = mkdtempSync(join(tmpdir(), 'whiten-danfo-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'data.csv'), text);
  return join(folder, 'data.csv');
}

/** Numbers agree to `tolerance`, relative above 1; everything else, NaN included, is identical. */
export function expectClose(actual, expected, tolerance = 1e-12) {
  const snap = (value, wanted) => {
    if (Array.isArray(value) && Array.isArray(wanted)) return value.map((item, i) => snap(item, wanted[i]));
    const numbers = typeof value === 'number' && typeof wanted === 'number';
    return numbers && Math.abs(value - wanted) <= tolerance * Math.max(1, Math.abs(wanted)) ? wanted : value;
  };
  expect(snap(actual, expected)).toEqual(expected);
}
