import type { Cholesky } from '../linalg/cholesky.js';
import { type Matrix, rowOf, scaleColumns, zeros } from '../linalg/matrix.js';
import { addRidge } from '../linalg/ridge.js';
import type { Regularization } from './shrinkage.js';
import type { Standardized } from './standardized.js';
import type { Whitener } from './whitener.js';

/** `cholesky` is C^-1, where C C' is the regularized covariance. A dependent column has a zero row. `factor` is C'. */
export function triangularMap(
  whitener: Whitener,
  { pivots }: Cholesky,
  { keep, ridge }: Regularization,
  { units }: Standardized,
): { matrix: Matrix; factor: Matrix } {
  if (ridge > 0) {
    const { factor, inverse } = addRidge(
      { ...whitener.factor, data: whitener.factor.data.map((entry) => keep * entry) },
      ridge,
    );
    return { matrix: inverse, factor: scaleColumns(factor, units) };
  }
  const spread = (rows: Matrix): Matrix => {
    const square = zeros(units.length, units.length);
    for (const [i, j] of pivots.entries()) square.data.set(rowOf(rows, i), j * units.length);
    return square;
  };
  return { matrix: spread(whitener.rows), factor: scaleColumns(spread(whitener.factor), units) };
}
