import { WhitenError } from '../errors.js';
import { dot, largestMagnitude, sum } from '../linalg/matrix.js';
import type { Options } from '../options.js';
import type { Standardized } from './standardized.js';

/** The covariance S becomes keep^2 S + level^2 I by shrinkage, and keep^2 S + ridge^2 I with epsilon too. */
export interface Regularization {
  shrinkage: number;
  keep: number;
  level: number;
  ridge: number;
}

/** The mean of |row|^4, for rows of the working units that are divided by `unit` and have the population's variances. */
type FourthPower = (unit: number) => number;

export function regularizationOf(
  data: Standardized,
  options: Options,
  count: number,
  fourthPower: FourthPower,
): Regularization {
  const { shrinkage: given = 0, epsilon = 0 } = options;
  const shrinkage = typeof given === 'number' ? given : estimate(given, data, count, fourthPower);
  const level = Math.sqrt((shrinkage * dot(data.scales, data.scales)) / data.scales.length);
  return {
    shrinkage,
    keep: Math.sqrt(1 - shrinkage),
    level,
    ridge: Math.hypot(level, Math.sqrt(epsilon) / data.unit),
  };
}

/** The weight of the identity, as scikit-learn estimates it. */
function estimate(
  rule: 'oas' | 'ledoit-wolf',
  { correlation, scales }: Standardized,
  count: number,
  fourthPower: FourthPower,
): number {
  if (count < 2) {
    throw new WhitenError(
      'option',
      { option: 'weights' },
      ' are frequencies, and ',
      { option: 'shrinkage', value: rule },
      ' needs a total of 2 or more. Scale them to average 1.',
    );
  }
  const size = scales.length;
  const unit = largestMagnitude(scales);
  if (unit === 0 || (size === 1 && rule === 'ledoit-wolf')) return 0;

  const variances = scales.map((scale) => (scale / unit) ** 2);
  const level = sum(variances) / size;
  let squares = 0;
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++)
      squares += correlation.data[i * size + j] ** 2 * variances[i] * variances[j];
  }
  const dispersion = squares - size * level * level;
  if (dispersion <= 0) return rule === 'oas' ? 1 : 0;
  const error =
    rule === 'oas' ? (squares + (size * level) ** 2) / (count + 1) : (fourthPower(unit) - squares) / count;
  return Math.max(0, Math.min(1, error / dispersion));
}
