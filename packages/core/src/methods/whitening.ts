import { plural, WhitenError } from '../errors.js';
import { type Cholesky, cholesky } from '../linalg/cholesky.js';
import { type JacobiSettings, MAX_SCALE_RATIO } from '../linalg/jacobi.js';
import {
  dot,
  largestMagnitude,
  listOf,
  type Matrix,
  rowOf,
  scaleColumns,
  scaleRows,
  toList,
  zeros,
} from '../linalg/matrix.js';
import { addRidge } from '../linalg/ridge.js';
import { remainder, scaleRange } from '../linalg/scaled.js';
import { type CheckedOptions, methodInfo } from '../options.js';
import { meanFourthPower, projectedProducts, type Sample } from '../statistics/deviations.js';
import { correlationOf, divisor, indicesOf, precisionOf, spreadOf } from '../statistics/moments.js';
import type { Covariances } from '../statistics/summary.js';
import type { WhiteningParameters } from './parameters.js';
import { principalMap, type Regularization } from './principal.js';
import { shrinkageOf } from './shrinkage.js';
import { leastSquaresWhitener, refine, triangularWhitener, type Whitener } from './whitener.js';

export interface FitContext extends JacobiSettings {
  /** The rows, where they are still at hand. */
  sample?: Sample;
  /** Whether the summary was computed elsewhere, and so may not be a covariance at all. */
  untrusted?: boolean;
}

/** Rounding noise of the sums and the factorization. 16 in place of 1024 misjudges the rank of the MNIST digits. */
const ARITHMETIC_NOISE = 1024 * Number.EPSILON;
/** Data coarser than this has more error of its own than refinement removes. */
const REFINED_PRECISION = 1e-12;

/** The work is done on x / units, whose deviations are `scales`: 1 for the correlation methods, and near 1 otherwise. */
export function fitWhitening(
  summary: Covariances,
  options: CheckedOptions,
  context: FitContext = {},
): WhiteningParameters {
  const { count, mean, meanRest } = summary;
  const { sd, constant } = spreadOf(summary, options);
  const varying = sd.map((value, j) => (constant[j] ? 0 : value));
  const onCorrelation = methodInfo(options.method).correlation;
  const unit = onCorrelation ? 1 : commonUnit(varying);
  const units = varying.map((value) => (onCorrelation ? value || 1 : unit));
  const scales = varying.map((value, j) => value / units[j]);
  const correlation = correlationOf(summary, constant);
  const precision = precisionOf(summary, options);
  const degrees = divisor(count, options);

  // A constant feature's rounding noise must not count on a second look at the rows.
  const sampleUnits = (factor: number): number[] =>
    units.map((value, j) => (constant[j] ? Infinity : value * factor));
  const { sample } = context;
  const shrinkage = shrinkageOf(options, correlation, scales, count, (largest) =>
    meanFourthPower(sample as Sample, summary, sampleUnits(largest * Math.sqrt(degrees / count))),
  );
  const regularization = {
    keep: Math.sqrt(1 - shrinkage),
    level: Math.sqrt((shrinkage * dot(scales, scales)) / sd.length),
    epsilonRoot: Math.sqrt(options.epsilon ?? 0) / unit,
  };

  const triangular = options.method === 'cholesky';
  const rounding = varying.map((value, j) => (value > 0 ? precision * Math.hypot(1, mean[j] / value) : 0));
  const factored = cholesky(
    correlation,
    { arithmetic: ARITHMETIC_NOISE, rounding },
    triangular ? undefined : scales,
  );
  if (context.untrusted) checkSemidefinite(correlation, factored, options);
  let whitener = (triangular ? triangularWhitener : leastSquaresWhitener)(factored, scales);
  if (sample && precision < REFINED_PRECISION && !options.epsilon && shrinkage === 0) {
    whitener = refine(whitener, scales, (rows) =>
      projectedProducts(sample, summary, sampleUnits(Math.sqrt(degrees)), rows),
    );
  }

  const { matrix, ...basis } = triangular
    ? choleskyMap(whitener, factored.pivots, regularization, units)
    : inUnit(principalMap(whitener, regularization, options, context), unit);
  if (options.method !== 'rotate')
    scaleColumns(
      matrix,
      units.map((value) => 1 / value),
    );
  if (!Number.isFinite(largestMagnitude(matrix.data))) {
    throw new WhitenError(
      'limit',
      'The data varies too little for its whitening matrix to fit in doubles. Use a smaller unit.',
    );
  }
  return {
    count,
    constantFeatures: indicesOf(constant),
    centre: toList(mean),
    offset: listOf(matrix.rows, (i) => 0 - dot(rowOf(matrix, i), meanRest)),
    sd,
    rank: factored.pivots.length,
    shrinkage,
    matrix,
    ...basis,
  };
}

function inUnit<Map extends { axisSd: number[] }>(map: Map, unit: number): Map {
  return { ...map, axisSd: map.axisSd.map((value) => value * unit) };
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

/** C^-1, where C C' is the regularized covariance. A dependent column has a zero row. `factor` is C'. */
function choleskyMap(
  whitener: Whitener,
  pivots: readonly number[],
  { keep, level, epsilonRoot }: Regularization,
  units: readonly number[],
): { matrix: Matrix; factor: Matrix } {
  const ridge = Math.hypot(level, epsilonRoot);
  if (ridge > 0) {
    const { factor, inverse } = addRidge(
      scaleRows(
        whitener.factor,
        pivots.map(() => keep),
      ),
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

/** What a dependent column leaves over must be a variance, with no covariance larger than that allows. */
function checkSemidefinite(correlation: Matrix, factored: Cholesky, { featureNames }: CheckedOptions): void {
  const slack = 1e-4;
  const left = remainder(correlation, factored);
  for (const [i, column] of factored.dependents.entries()) {
    const row = rowOf(left, i);
    if (largestMagnitude(row) <= Math.sqrt(Math.max(0, row[column])) + slack) continue;
    throw new WhitenError(
      'value',
      'No data has this covariance: it gives ',
      { column, name: featureNames?.[column] },
      ' a negative variance beside the others. Compute every entry from the same rows, in full precision.',
    );
  }
}

export function checkEnoughRows(rows: number, { missing }: CheckedOptions): void {
  if (rows >= 2) return;
  const kind = missing === 'skip' ? 'complete row' : 'row';
  throw new WhitenError(
    'shape',
    `Whitening needs at least 2 rows to fit, and there ${rows === 1 ? 'is' : 'are'} ${plural(rows, kind)}. To whiten a single row, use transform of a model fitted on more rows.`,
  );
}
