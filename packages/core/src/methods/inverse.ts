import {
  addToDiagonal,
  copy,
  listOf,
  type Matrix,
  scaleRows,
  stack,
  transpose,
  zeros,
} from '../linalg/matrix.js';
import { product } from '../linalg/product.js';
import { type CheckedOptions, methodInfo } from '../options.js';
import type { WhiteningParameters } from './parameters.js';

/** The matrix that takes outputs back to deviations. What the model dropped stays at the mean. */
export function inverseMatrix(
  parameters: WhiteningParameters,
  { method, epsilon = 0 }: CheckedOptions,
): Matrix {
  if (parameters.factor) return transpose(parameters.factor);
  const { axes, axisSd, components, sd, constantFeatures } = parameters as Required<WhiteningParameters>;
  const { principal, correlation } = methodInfo(method);
  const size = axes.columns;
  const spreads = axisSd.map((value) => (method === 'rotate' ? 1 : Math.hypot(value, Math.sqrt(epsilon))));

  // Kept axes that the model does not list are null directions, which all have the last spread.
  const rest = !principal && axes.rows < components ? spreads[size - 1] : 0;
  const scaled = scaleRows(
    copy(axes),
    listOf(axes.rows, (i) => spreads[i] - rest),
  );
  const inverse = principal
    ? transpose(stack(scaled, zeros(components - axes.rows, size)))
    : addToDiagonal(product("a'b", scaled, axes), rest);
  if (!correlation) return inverse;
  const units = [...sd];
  for (const j of constantFeatures) units[j] = 1;
  return scaleRows(inverse, units);
}
