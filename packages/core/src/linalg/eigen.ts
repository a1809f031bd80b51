import { completeAxes } from './axes.js';
import { cholesky } from './cholesky.js';
import { type JacobiSettings, MAX_SCALE_RATIO, orthogonalize } from './jacobi.js';
import {
  addToDiagonal,
  diagonalOf,
  dot,
  largestMagnitude,
  listOf,
  type Matrix,
  pickRows,
  rowOf,
  scaleColumns,
} from './matrix.js';
import { product } from './product.js';
import { normalized, remainder, scaleRange } from './scaled.js';

interface Eigen {
  values: number[];
  vectors: Matrix;
}

/** Eigenvalues, descending, and eigenvectors, as rows, of a symmetric matrix. */
export function symmetricEigen(matrix: Matrix, settings?: JacobiSettings): Eigen {
  const { values, vectors } = semidefinite(matrix, settings) ?? indefinite(matrix, settings);
  // An eigenvector along one coordinate has that diagonal entry as its exact eigenvalue.
  for (let i = 0; i < matrix.rows; i++) {
    const vector = rowOf(vectors, i);
    const j = vector.indexOf(1);
    if (j >= 0 && rowOf(matrix, j).every((entry, k) => k === j || entry === 0))
      values[i] = rowOf(matrix, j)[j];
  }
  const order = listOf(matrix.rows, (i) => i).sort((a, b) => values[b] - values[a]);
  return { values: order.map((i) => values[i]), vectors: pickRows(vectors, order) };
}

/** Jacobi on the Cholesky factor, which keeps small eigenvalues accurate. Undefined if there is no such factor. */
function semidefinite(matrix: Matrix, settings?: JacobiSettings): Eigen | undefined {
  const size = matrix.rows;
  const roots = diagonalOf(matrix).map(Math.sqrt);
  if (roots.some((root, j) => Number.isNaN(root) || (root === 0 && largestMagnitude(rowOf(matrix, j)) > 0)))
    return undefined;
  const { ratio, middle } = scaleRange(roots);
  if (ratio > MAX_SCALE_RATIO) return undefined;

  const scales = roots.map((root) => root / middle);
  const unit = normalized(matrix, roots);
  const factored = cholesky(unit, { arithmetic: 4 * Number.EPSILON }, scales);
  if (!(largestMagnitude(remainder(unit, factored).data) <= 8 * size * Number.EPSILON)) return undefined;

  const { axes, lengths } = orthogonalize(scaleColumns(factored.factor, scales), settings);
  return {
    values: listOf(size, (i) => (i < axes.rows ? (lengths[i] * middle) ** 2 : 0)),
    vectors: axes.rows < size ? completeAxes(axes, size) : axes,
  };
}

/** A shift makes the matrix positive definite and keeps its eigenvectors; Rayleigh quotients give the values. */
function indefinite(matrix: Matrix, settings?: JacobiSettings): Eigen {
  const size = matrix.rows;
  const unit = 2 ** Math.min(1023, Math.floor(Math.log2(largestMagnitude(matrix.data))));
  const scaled = { ...matrix, data: matrix.data.map((entry) => entry / unit) };
  let bound = 0;
  for (let i = 0; i < size; i++)
    bound = Math.max(
      bound,
      rowOf(scaled, i).reduce((sum, entry) => sum + Math.abs(entry), 0),
    );
  const shift = 1.25 * Math.min(bound, Math.sqrt(dot(scaled.data, scaled.data)));
  const shifted = addToDiagonal({ ...scaled, data: scaled.data.slice() }, shift);
  const { axes } = orthogonalize(
    cholesky(
      shifted,
      undefined,
      listOf(size, () => 1),
    ).factor,
    settings,
  );
  const images = product('ab', axes, scaled);
  return { values: listOf(size, (i) => dot(rowOf(images, i), rowOf(axes, i)) * unit), vectors: axes };
}
