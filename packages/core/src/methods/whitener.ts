import { type Cholesky, cholesky } from '../linalg/cholesky.js';
import {
  addToDiagonal,
  listOf,
  type Matrix,
  pickColumns,
  pickRows,
  placeColumns,
  rowOf,
  scaleColumns,
  transpose,
  zeros,
} from '../linalg/matrix.js';
import { product } from '../linalg/product.js';

/** Some whitening of a covariance S of rank r. Every method's matrix is a rotation of it. */
export interface Whitener {
  /** r rows F, with F'F = S. */
  factor: Matrix;
  /** r rows P, with P F' = I. */
  rows: Matrix;
  /** The orthogonal projector onto the span of S, for a least-squares whitener of a singular S. */
  projector?: () => Matrix;
}

/** Reads the pivot columns alone. `scales` turns the factored correlation into S. */
export function triangularWhitener(
  { factor, inverse, pivots }: Cholesky,
  scales: readonly number[],
): Whitener {
  const unscaled = scaleColumns(
    inverse,
    pivots.map((j) => 1 / scales[j]),
  );
  return {
    factor: scaleColumns(factor, scales),
    rows: placeColumns(zeros(pivots.length, scales.length), unscaled, pivots),
  };
}

/**
 * Reads all columns, and maps the null space to 0. The data is M = [I; B] times its pivot columns, so the
 * pseudo-inverse of M recovers those. Pivoting keeps B moderate, and with it the condition of M'M.
 */
export function leastSquaresWhitener(factored: Cholesky, scales: readonly number[]): Whitener {
  const { pivots, dependents } = factored;
  const { factor, rows } = triangularWhitener(factored, scales);
  if (dependents.length === 0) return { factor, rows };

  const rank = pivots.length;
  const basis = zeros(rank, scales.length);
  for (const [i, j] of pivots.entries()) basis.data[i * scales.length + j] = 1;
  const linked = dependents.filter((j) => scales[j] > 0);
  if (linked.length === 0) return { factor, rows, projector: () => product("a'b", basis, basis) };

  const inverse = pickColumns(rows, pivots);
  const links = product("a'b", inverse, pickColumns(factor, linked));
  placeColumns(basis, links, linked);
  const root = cholesky(addToDiagonal(product("ab'", links, links), 1)).inverse;
  const orthonormal = product('ab', root, basis);
  return {
    factor,
    rows: product('ab', inverse, product("a'b", root, orthonormal)),
    projector: () => product("a'b", orthonormal, orthonormal),
  };
}

/** Of each row, on standardized features. The largest is about the condition number of the correlation. */
export function squaredLengths({ rows }: Whitener, scales: readonly number[]): number[] {
  return listOf(rows.rows, (i) => {
    let squares = 0;
    for (let j = 0; j < rows.columns; j++) squares += (rows.data[i * rows.columns + j] * scales[j]) ** 2;
    return squares;
  });
}

/** The squared length past which a row magnifies the rounding of S beyond 1e-13. */
const WEAK = 200;

/**
 * Corrects the rows along which the data hardly varies. Rounding S costs them its condition number, but their
 * products with S, measured on the data by `measure`, show what is left to whiten.
 */
export function refine(
  whitener: Whitener,
  scales: readonly number[],
  measure: (rows: Matrix) => Matrix,
  above: number = WEAK,
): Whitener {
  const { factor, rows } = whitener;
  const squares = squaredLengths(whitener, scales);
  const weak = listOf(rows.rows, (i) => i).filter((i) => squares[i] > above);
  if (weak.length === 0) return whitener;

  const measured = product("ab'", measure(pickRows(rows, weak)), rows);
  const covariance = addToDiagonal(zeros(rows.rows, rows.rows), 1);
  placeColumns(covariance, transpose(measured), weak);
  for (const [k, i] of weak.entries()) covariance.data.set(rowOf(measured, k), i * rows.rows);
  const correction = cholesky(covariance);
  if (correction.dependents.length > 0) return whitener;
  return {
    ...whitener,
    factor: product('ab', correction.factor, factor),
    rows: product('ab', correction.inverse, rows),
  };
}
