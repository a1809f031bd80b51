/** Row-major. */
export interface Matrix {
  rows: number;
  columns: number;
  data: Float64Array;
}

export function zeros(rows: number, columns: number): Matrix {
  return { rows, columns, data: new Float64Array(rows * columns) };
}

export function rowOf({ columns, data }: Matrix, i: number): Float64Array {
  return data.subarray(i * columns, (i + 1) * columns);
}

/** A view of the first rows. */
export function firstRows({ columns, data }: Matrix, rows: number): Matrix {
  return { rows, columns, data: data.subarray(0, rows * columns) };
}

/** A view of the rest. */
export function rowsFrom({ rows, columns, data }: Matrix, first: number): Matrix {
  return { rows: rows - first, columns, data: data.subarray(first * columns) };
}

export function pickRows(matrix: Matrix, indices: readonly number[]): Matrix {
  const picked = zeros(indices.length, matrix.columns);
  for (const [i, index] of indices.entries()) picked.data.set(rowOf(matrix, index), i * matrix.columns);
  return picked;
}

export function pickColumns({ rows, columns, data }: Matrix, indices: readonly number[]): Matrix {
  const picked = zeros(rows, indices.length);
  for (let i = 0, to = 0; i < rows; i++) {
    for (let j = 0; j < indices.length; j++) picked.data[to++] = data[i * columns + indices[j]];
  }
  return picked;
}

/** Copies the columns of `source` to the given columns of `target`. */
export function placeColumns(target: Matrix, source: Matrix, indices: readonly number[]): Matrix {
  for (let i = 0, from = 0; i < source.rows; i++) {
    for (let j = 0; j < indices.length; j++)
      target.data[i * target.columns + indices[j]] = source.data[from++];
  }
  return target;
}

export function stack(top: Matrix, bottom: Matrix): Matrix {
  const stacked = zeros(top.rows + bottom.rows, top.columns);
  stacked.data.set(top.data);
  stacked.data.set(bottom.data, top.data.length);
  return stacked;
}

export function transpose({ rows, columns, data }: Matrix): Matrix {
  const result = zeros(columns, rows);
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < columns; j++) result.data[j * rows + i] = data[i * columns + j];
  }
  return result;
}

export function fromRows(rows: readonly ArrayLike<number>[], columns: number): Matrix {
  const matrix = zeros(rows.length, columns);
  for (const [i, row] of rows.entries()) matrix.data.set(row, i * columns);
  return matrix;
}

export function toRows(matrix: Matrix): number[][] {
  return Array.from({ length: matrix.rows }, (_, i) => toList(rowOf(matrix, i)));
}

/** A plain copy. Adding 0 turns -0, which JSON cannot hold, into 0. */
export function toList(values: ArrayLike<number>): number[] {
  const list: number[] = [];
  for (let i = 0; i < values.length; i++) list.push(values[i] + 0);
  return list;
}

// The rest change their first argument and return it.

export function scaleRows(matrix: Matrix, factors: ArrayLike<number>): Matrix {
  const { rows, columns, data } = matrix;
  for (let i = 0; i < rows; i++) {
    const factor = factors[i];
    for (let at = i * columns; at < (i + 1) * columns; at++) data[at] *= factor;
  }
  return matrix;
}

export function scaleColumns(matrix: Matrix, factors: readonly number[]): Matrix {
  const { columns, data } = matrix;
  for (let at = 0; at < data.length; at += columns) {
    for (let j = 0; j < columns; j++) data[at + j] *= factors[j];
  }
  return matrix;
}

export function addMatrix(matrix: Matrix, other: Matrix, factor = 1): Matrix {
  for (let i = 0; i < matrix.data.length; i++) matrix.data[i] += factor * other.data[i];
  return matrix;
}

export function addToDiagonal(matrix: Matrix, value: number): Matrix {
  for (let i = 0; i < matrix.rows; i++) matrix.data[i * matrix.columns + i] += value;
  return matrix;
}

// Pure again.

export function copy(matrix: Matrix): Matrix {
  return { ...matrix, data: matrix.data.slice() };
}

export function diagonalOf({ rows, columns, data }: Matrix): number[] {
  return listOf(rows, (i) => data[i * columns + i]);
}

export function listOf(length: number, entry: (index: number) => number): number[] {
  const list: number[] = [];
  for (let i = 0; i < length; i++) list.push(entry(i));
  return list;
}

export function dot(x: ArrayLike<number>, y: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < x.length; i++) sum += x[i] * y[i];
  return sum;
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

/** NaN if any value is. */
export function largestMagnitude(values: ArrayLike<number>): number {
  let largest = 0;
  for (let i = 0; i < values.length; i++) {
    const size = Math.abs(values[i]);
    if (!(size <= largest)) {
      if (Number.isNaN(size)) return size;
      largest = size;
    }
  }
  return largest;
}
