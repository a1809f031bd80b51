import { padded } from '../kernels/blocking.js';
import { layOut } from '../kernels/workspace.js';
import { diagonalOf, largestMagnitude, listOf, type Matrix, zeros } from './matrix.js';

/**
 * Let v express a column's residual as a combination of columns. The column depends on the pivots when the
 * residual's variance is at most `arithmetic` * sum(v^2) + sum(|v| * `rounding`)^2.
 */
export interface Noise {
  arithmetic: number;
  rounding?: readonly number[];
  /** A residual up to this is dropped in any case. */
  floor?: number;
}

/** The matrix is `factor`' `factor`, up to noise. */
export interface Cholesky {
  /** The independent columns, in the order they were taken. */
  pivots: number[];
  dependents: number[];
  /** One row per pivot. Its pivot columns, in that order, form an upper triangle T. */
  factor: Matrix;
  /** The inverse of T'. */
  inverse: Matrix;
  /** The largest residual of a dependent column, and the largest that `rounding` does not explain. */
  leftover: number;
  lost: number;
}

/**
 * Rank-revealing Cholesky factorization of a matrix with a diagonal near 1 or 0. With `scales`, each step takes
 * the column with the largest residual in those units; without, columns are taken in order.
 */
export function cholesky(
  matrix: Matrix,
  noise: Noise = { arithmetic: 0 },
  scales?: readonly number[],
): Cholesky {
  const size = matrix.rows;
  const stride = padded(size);
  const { kernels, upper, lower, factors, combination } = layOut({
    upper: stride * stride,
    lower: stride * stride,
    factors: stride,
    combination: stride,
  });
  const rows = upper.values.fill(0);
  const v = combination.values;
  lower.values.fill(0);

  // Positions below `rank` hold pivots, and those from `end` on hold dependent columns.
  const order = listOf(size, (j) => j);
  const residuals = diagonalOf(matrix);
  const unexplained = listOf(size, () => 0);
  let rank = 0;
  let end = size;

  const swap = (a: number, b: number): void => {
    if (a === b) return;
    [order[a], order[b]] = [order[b], order[a]];
    for (let at = 0; at < rank * stride; at += stride) {
      const held = rows[at + a];
      rows[at + a] = rows[at + b];
      rows[at + b] = held;
    }
  };

  /** Leaves the column's entries of the factor in `factors`, and its v in `combination`. */
  const isNoise = (position: number): boolean => {
    const column = order[position];
    unexplained[column] = residuals[column];
    if (residuals[column] <= Math.max(noise.arithmetic, noise.floor ?? 0)) return true;
    factors.values.fill(0);
    v.fill(0);
    for (let m = 0; m < rank; m++) factors.values[m] = rows[m * stride + position];
    kernels.subtractRows(combination.at, rank, lower.at, stride, factors.at, rank, true);
    let squares = 1;
    let rounding = noise.rounding?.[column] ?? 0;
    for (let m = 0; m < rank; m++) {
      squares += v[m] * v[m];
      if (noise.rounding) rounding += Math.abs(v[m]) * noise.rounding[order[m]];
    }
    unexplained[column] -= rounding * rounding;
    return unexplained[column] <= noise.arithmetic * squares;
  };

  const nextPosition = (): number => {
    let best = rank;
    let bestMerit = -Infinity;
    for (let position = rank; position < end; position++) {
      const column = order[position];
      const merit = scales ? scales[column] * Math.sqrt(Math.max(residuals[column], 0)) : -column;
      if (merit > bestMerit) {
        best = position;
        bestMerit = merit;
      }
    }
    return best;
  };

  // A column is tested as soon as it comes near the noise. Left for later, its noise would be regressed on
  // pivots of far smaller scale, and a new row that breaks the dependence would be magnified by that ratio.
  const suspicious = 64 * noise.arithmetic + (8 * largestMagnitude(noise.rounding ?? [])) ** 2;
  const testedAt = listOf(size, () => Infinity);

  while (rank < end) {
    swap(rank, nextPosition());
    if (isNoise(rank)) {
      swap(rank, --end);
      continue;
    }
    const pivot = order[rank];
    const root = Math.sqrt(residuals[pivot]);
    const row = rank * stride;
    v[rank] = 1;
    for (let m = 0; m <= rank; m++) lower.values[row + m] = v[m] / root;

    const next = rank + 1;
    for (let j = next; j < end; j++) v[j - next] = matrix.data[pivot * size + order[j]];
    kernels.subtractRows(combination.at, end - next, upper.at + 8 * next, stride, factors.at, rank, false);
    rows[row + rank] = root;
    for (let j = next; j < end; j++) {
      const entry = v[j - next] / root;
      rows[row + j] = entry;
      residuals[order[j]] -= entry * entry;
    }
    rank = next;

    for (let position = end - 1; position >= rank; position--) {
      const column = order[position];
      if (residuals[column] > Math.min(suspicious, testedAt[column] / 64)) continue;
      testedAt[column] = residuals[column];
      if (isNoise(position)) swap(position, --end);
    }
  }

  const factor = zeros(rank, size);
  const inverse = zeros(rank, rank);
  for (let m = 0; m < rank; m++) {
    for (let j = m; j < size; j++) factor.data[m * size + order[j]] = rows[m * stride + j];
    for (let j = 0; j <= m; j++) inverse.data[m * rank + j] = lower.values[m * stride + j];
  }
  const dependents = order.slice(rank);
  const largest = (values: number[]): number => dependents.reduce((most, j) => Math.max(most, values[j]), 0);
  return {
    pivots: order.slice(0, rank),
    dependents,
    factor,
    inverse,
    leftover: largest(residuals),
    lost: largest(unexplained),
  };
}
