import { largestMagnitude, type Matrix, sum } from '../linalg/matrix.js';
import type { Options } from '../options.js';

/**
 * The weight of the identity, as scikit-learn estimates it. The matrix is the correlation times `scales` on both
 * sides. `fourthPower` gives the mean of |row|^4 for rows divided by its argument, on the population's variances.
 */
export function shrinkageOf(
  { shrinkage = 0 }: Options,
  correlation: Matrix,
  scales: readonly number[],
  count: number,
  fourthPower: (unit: number) => number,
): number {
  if (typeof shrinkage === 'number') return shrinkage;
  const size = scales.length;
  const unit = largestMagnitude(scales);
  if (unit === 0 || (size === 1 && shrinkage === 'ledoit-wolf')) return 0;

  const variances = scales.map((scale) => (scale / unit) ** 2);
  const level = sum(variances) / size;
  let squares = 0;
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++)
      squares += correlation.data[i * size + j] ** 2 * variances[i] * variances[j];
  }
  const dispersion = squares - size * level * level;
  if (dispersion <= 0) return shrinkage === 'oas' ? 1 : 0;
  const error =
    shrinkage === 'oas'
      ? (squares + (size * level) ** 2) / (count + 1)
      : (fourthPower(unit) - squares) / count;
  return Math.max(0, Math.min(1, error / dispersion));
}
