import { expect } from 'vitest';
import { WhitenError } from '../src/index.js';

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

export function flatten(value) {
  if (typeof value === 'number') return [value];
  return value.data ? Array.from(value.data) : Array.from(value).flatMap(flatten);
}

/** Each entry may be off by tolerance * max(1, |expected|). NaN matches only NaN. */
export function expectClose(actual, expected, tolerance = 1e-13) {
  const [got, wanted] = [flatten(actual), flatten(expected)];
  expect(got.length).toBe(wanted.length);
  const errors = wanted.map((x, i) =>
    Object.is(x, got[i]) ? 0 : Math.abs(got[i] - x) / Math.max(1, Math.abs(x)),
  );
  expect(errors.reduce((a, b) => Math.max(a, b), 0)).toBeLessThanOrEqual(tolerance);
}

export function errorOf(run) {
  try {
    run();
  } catch (error) {
    expect(error).toBeInstanceOf(WhitenError);
    return error;
  }
  throw new Error('Nothing was thrown.');
}

export function normals(seed) {
  let state = (seed % 2147483646) + 1;
  const uniform = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  uniform();
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}

export const list = (length, entry) => Array.from({ length }, (_, i) => entry(i));
export const grid = (rows, columns, entry) => list(rows, (i) => list(columns, (j) => entry(i, j)));
export const transpose = (rows) => grid(rows[0].length, rows.length, (i, j) => rows[j][i]);
export const identity = (size) => grid(size, size, (i, j) => (i === j ? 1 : 0));
export const dot = (x, y) => x.reduce((sum, value, i) => sum + value * y[i], 0);

export function times(a, b) {
  const columns = transpose(b);
  return a.map((row) => columns.map((column) => dot(row, column)));
}

/** Mildly correlated rows with their own means and scales. */
export function sample(rows, columns, seed = 1) {
  const normal = normals(seed);
  return list(rows, () => {
    let value = 0;
    return list(columns, (j) => {
      value = 0.6 * value + normal();
      return value * (1 + j / 3) + j;
    });
  });
}

/** Neumaier's compensated sum. */
export function exactSum(values) {
  let [sum, lost] = [0, 0];
  for (const value of values) {
    const next = sum + value;
    lost += Math.abs(sum) >= Math.abs(value) ? sum - next + value : value - next + sum;
    sum = next;
  }
  return sum + lost;
}

/** The textbook two-pass covariance, independent of the kernels. */
export function covariance(rows) {
  const centred = transpose(rows).map((column) => {
    const mean = exactSum(column) / rows.length;
    return column.map((x) => x - mean);
  });
  return centred.map((x) => centred.map((y) => exactSum(x.map((value, i) => value * y[i])) / rows.length));
}

/** Random orthonormal rows, by Gram-Schmidt done twice. */
export function orthonormal(count, length, normal, against = []) {
  const rows = [...against];
  for (let i = 0; i < count; i++) {
    let row = list(length, normal);
    for (const other of [...rows, ...rows]) {
      const overlap = dot(row, other);
      row = row.map((x, k) => x - overlap * other[k]);
    }
    const norm = Math.sqrt(dot(row, row));
    rows.push(row.map((x) => x / norm));
  }
  return rows.slice(against.length);
}
