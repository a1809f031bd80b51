import { cholesky } from './cholesky.js';
import {
  addMatrix,
  addToDiagonal,
  firstRows,
  largestMagnitude,
  listOf,
  type Matrix,
  rowOf,
  stack,
  zeros,
} from './matrix.js';
import { product } from './product.js';

/** Makes each row's largest entry positive; among entries equal within 1e-9, the first. */
export function fixSigns(axes: Matrix): Matrix {
  for (let i = 0; i < axes.rows; i++) {
    const axis = rowOf(axes, i);
    const bar = largestMagnitude(axis) * (1 - 1e-9);
    let lead = 0;
    while (Math.abs(axis[lead]) < bar) lead++;
    if (axis[lead] < 0) for (let j = 0; j < axis.length; j++) axis[j] = -axis[j];
  }
  return axes;
}

/** I - projector. */
export function complement(projector: Matrix): Matrix {
  return addToDiagonal(addMatrix(zeros(projector.rows, projector.rows), projector, -1), 1);
}

/** Extends orthonormal rows to `count` of them. The rows of a projector's Cholesky factor are orthonormal. */
export function completeAxes(
  axes: Matrix,
  count: number,
  rest: Matrix = complement(product("a'b", axes, axes)),
): Matrix {
  // While a direction is left, the projector's trace is at least 1, so a residual of 1 / size or more remains.
  const { factor } = cholesky(
    rest,
    { arithmetic: Number.EPSILON },
    listOf(axes.columns, () => 1),
  );
  // The factor omits entries whose squares are noise. Projecting it puts them back.
  return stack(axes, fixSigns(product('ab', firstRows(factor, count - axes.rows), rest)));
}
