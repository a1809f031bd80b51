import { WhitenError } from '../errors.js';
import { MAX_SCALE_RATIO } from '../linalg/jacobi.js';
import type { Matrix } from '../linalg/matrix.js';
import { scaleRange } from '../linalg/scaled.js';
import { type CheckedOptions, methodInfo } from '../options.js';
import { correlationOf, precisionOf, spreadOf } from '../statistics/moments.js';
import type { Covariances } from '../statistics/summary.js';

/** Whitening works on x / units, whose covariance is the correlation times `scales` on both sides. */
export interface Standardized {
  sd: number[];
  constant: boolean[];
  /** The standard deviations for the correlation methods, and otherwise all equal to `unit`. */
  units: number[];
  /** A power of two that brings the scales near 1, or 1 for the correlation methods. */
  unit: number;
  /** 0 for a constant feature. */
  scales: number[];
  correlation: Matrix;
  precision: number;
  /** The rounding error of each feature, in its standard deviations. */
  rounding: number[];
}

export function standardize(summary: Covariances, options: CheckedOptions): Standardized {
  const { sd, constant } = spreadOf(summary, options);
  const varying = sd.map((value, j) => (constant[j] ? 0 : value));
  const onCorrelation = methodInfo(options.method).correlation;
  const unit = onCorrelation ? 1 : commonUnit(varying);
  const units = varying.map((value) => (onCorrelation ? value || 1 : unit));
  const precision = precisionOf(summary, options);
  return {
    sd,
    constant,
    units,
    unit,
    scales: varying.map((value, j) => value / units[j]),
    correlation: correlationOf(summary, constant),
    precision,
    rounding: varying.map((value, j) => (value > 0 ? precision * Math.hypot(1, summary.mean[j] / value) : 0)),
  };
}

function commonUnit(sd: readonly number[]): number {
  const { ratio, middle } = scaleRange(sd);
  if (ratio <= MAX_SCALE_RATIO) return middle;
  throw new WhitenError(
    'limit',
    `The features' standard deviations are more than ${MAX_SCALE_RATIO} times apart. Use `,
    { option: 'method', value: 'zca-cor' },
    ', which does not depend on units.',
  );
}
