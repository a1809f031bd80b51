import type { Flat } from '@whiten/core';
import type { Table } from '@whiten/numeric-text';

export type Matrix = Flat<Float64Array>;

export function indices(length: number): number[] {
  return Array.from({ length }, (_, i) => i);
}

/** A copy of the given rows and columns. A column past the last is all zero. */
export function slice({ data, shape }: Matrix, columns: readonly number[], rows?: readonly number[]): Matrix {
  const height = rows?.length ?? shape[0];
  const width = columns.length;
  const out = new Float64Array(height * width);
  for (let i = 0; i < height; i++) {
    const from = (rows ? rows[i] : i) * shape[1];
    for (let j = 0; j < width; j++) if (columns[j] < shape[1]) out[i * width + j] = data[from + columns[j]];
  }
  return { data: out, shape: [height, width] };
}

/** The rows that have no gap. */
export function completeRows({ data, shape: [height, width] }: Matrix): number[] {
  const rows: number[] = [];
  for (let i = 0; i < height; i++) {
    let j = 0;
    while (j < width && !Number.isNaN(data[i * width + j])) j++;
    if (j === width) rows.push(i);
  }
  return rows;
}

export function usedNames(table: Table): string[] {
  return table.used.map((position) => table.columns[position].name);
}
