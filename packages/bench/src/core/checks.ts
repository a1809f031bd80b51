import { ok } from 'node:assert/strict';
import type { Flat } from '@whiten/core';
import type { Matrix } from 'ml-matrix';

export type Result = Flat<Float32Array | Float64Array> | number[][] | Matrix;

function columnOf(result: Result, j: number): Float64Array {
  if (Array.isArray(result)) return Float64Array.from(result, (row) => row[j]);
  if (!('shape' in result)) return Float64Array.from(result.getColumn(j));
  const [rows, columns] = result.shape;
  return Float64Array.from({ length: rows }, (_, i) => result.data[i * columns + j]);
}

/** The largest entry of cov - I among the chosen columns, by plain two-pass loops. */
export function whitenessError(result: Result, chosen: number[], ddof = 0): number {
  const columns = chosen.map((j) => {
    const column = columnOf(result, j);
    const mean = column.reduce((a, b) => a + b) / column.length;
    return column.map((x) => x - mean);
  });
  const errors = columns.flatMap((x, a) =>
    columns.map((y, b) =>
      Math.abs(x.reduce((sum, value, i) => sum + value * y[i], 0) / (x.length - ddof) - (a === b ? 1 : 0)),
    ),
  );
  return Math.max(...errors);
}

/** Checks the first two and the last two columns. */
export function isWhite(columns: number, tolerance: number, ddof = 0): (result: Result) => void {
  return (result) => {
    const error = whitenessError(result, [...new Set([0, 1, columns - 2, columns - 1])], ddof);
    ok(error < tolerance, `The output is ${error} from white.`);
  };
}

/** Checks that the last column has variance 1, or runs from 0 to 1. */
export function isScaled(method: 'standard' | 'minmax', columns: number): (result: Result) => void {
  return (result) => {
    const sorted = columnOf(result, columns - 1).sort();
    const error =
      method === 'standard'
        ? whitenessError(result, [columns - 1])
        : Math.abs(sorted[0]) + Math.abs(sorted[sorted.length - 1] - 1);
    ok(error < 1e-6, `The scaled output is off by ${error}.`);
  };
}
