import { plural, WhitenError } from '../errors.js';
import type { Cholesky } from '../linalg/cholesky.js';
import type { JacobiSettings } from '../linalg/jacobi.js';
import { copy, dot, listOf, type Matrix, rowOf, scaleColumns, toList } from '../linalg/matrix.js';
import { product } from '../linalg/product.js';
import type { CheckedOptions } from '../options.js';
import {
  type Projection,
  projectedProducts,
  type Sample,
  sumFourthPowers,
} from '../statistics/deviations.js';
import { divisor, indicesOf } from '../statistics/moments.js';
import type { Covariances } from '../statistics/summary.js';
import type { WhiteningParameters } from './parameters.js';
import { principalMap } from './principal.js';
import { ARITHMETIC_NOISE, factorize } from './rank.js';
import { regularizationOf } from './shrinkage.js';
import { type Standardized, standardize } from './standardized.js';
import { triangularMap } from './triangular.js';
import { leastSquaresWhitener, refine, triangularWhitener, type Whitener } from './whitener.js';

export interface FitContext extends JacobiSettings {
  /** The rows, where they are still at hand. */
  sample?: Sample;
  /** Stands in for `projectedProducts` of the rows, where they are somewhere else. */
  project?: (projection: Projection) => Matrix;
  /** Whether the summary was computed by someone else. */
  external?: boolean;
}

/** Data coarser than this has more error of its own than a second look at it removes. */
const REFINED_PRECISION = 1e-12;
/** The most that the rounding of the matrix may move an output, for rows like those of the fit. */
const LARGEST_ERROR = 1e-3;

export function fitWhitening(
  summary: Covariances,
  options: CheckedOptions,
  context: FitContext = {},
): WhiteningParameters {
  const { count, mean, meanRest } = summary;
  const { sample, external = false } = context;
  const data = standardize(summary, options);
  const degrees = divisor(count, options);
  // A constant feature's rounding noise must not count on a second look at the rows.
  const frame = (factor: number): Omit<Projection, 'directions'> => ({
    mean,
    meanRest,
    units: data.units.map((unit, j) => (data.constant[j] ? Infinity : unit * factor)),
  });
  const regularization = regularizationOf(
    data,
    options,
    count,
    (unit) => sumFourthPowers(sample as Sample, frame(unit * Math.sqrt(degrees / count))) / count,
  );
  const ridged = regularization.ridge > 0;
  const { factored, rank } = factorize(data, options, ridged, external);

  const triangular = options.method === 'cholesky';
  let whitener = (triangular ? triangularWhitener : leastSquaresWhitener)(factored, data.scales);
  const project = sample
    ? (projection: Projection): Matrix => projectedProducts(sample, projection)
    : context.project;
  if (!ridged && !external) whitener = absorbRemainder(whitener, factored, data, triangular);
  if (!ridged && project && data.precision < REFINED_PRECISION) {
    whitener = refine(whitener, data.scales, (directions) =>
      project({ ...frame(Math.sqrt(degrees)), directions }),
    );
  }

  const { matrix, ...basis } = triangular
    ? triangularMap(whitener, factored, regularization, data)
    : principalMap(whitener, regularization, data, options, context);
  if (options.method !== 'rotate') toDataUnits(matrix, data, options);
  return {
    count,
    constantFeatures: indicesOf(data.constant),
    centre: toList(mean),
    offset: listOf(matrix.rows, (i) => 0 - dot(rowOf(matrix, i), meanRest)),
    sd: data.sd,
    rank,
    shrinkage: regularization.shrinkage,
    matrix,
    ...basis,
  };
}

/**
 * Where dependent columns leave more than arithmetic noise, S itself corrects for it. Least squares has mixed that
 * remainder into the output. A triangular whitener has not, but its inverse can recover more of it from later pivots.
 */
function absorbRemainder(
  whitener: Whitener,
  { leftover }: Cholesky,
  { correlation, scales }: Standardized,
  triangular: boolean,
): Whitener {
  if (leftover <= 1024 * ARITHMETIC_NOISE) return whitener;
  const timesS = (rows: Matrix): Matrix =>
    scaleColumns(product('ab', scaleColumns(copy(rows), scales), correlation), scales);
  return triangular ? { ...whitener, factor: timesS(whitener.rows) } : refine(whitener, scales, timesS, 0);
}

/** Divides by the units, and refuses a matrix that doubles cannot hold well enough. */
function toDataUnits(matrix: Matrix, { units, scales }: Standardized, { epsilon }: CheckedOptions): void {
  let magnification = 0;
  let largest = 0;
  for (let i = 0, at = 0; i < matrix.rows; i++) {
    for (let j = 0; j < matrix.columns; j++, at++) {
      magnification = Math.max(magnification, Math.abs(matrix.data[at]) * scales[j]);
      matrix.data[at] /= units[j];
      largest = Math.max(largest, Math.abs(matrix.data[at]));
    }
  }
  if (!Number.isFinite(largest)) {
    throw new WhitenError(
      'limit',
      'The data varies too little for its whitening matrix to fit in doubles. Use a smaller unit.',
    );
  }
  if (magnification * Number.EPSILON > LARGEST_ERROR) {
    throw new WhitenError(
      'limit',
      { option: epsilon ? 'epsilon' : 'shrinkage' },
      ' is so small beside the dependent columns that it would only magnify their rounding. Leave it out, or make it larger.',
    );
  }
}

export function checkEnoughRows(rows: number, { missing }: CheckedOptions): void {
  if (rows >= 2) return;
  const kind = missing === 'skip' ? 'complete row' : 'row';
  throw new WhitenError(
    'shape',
    `Whitening needs at least 2 rows to fit, and there ${rows === 1 ? 'is' : 'are'} ${plural(rows, kind)}. To whiten a single row, transform it with a model that was fitted on more rows.`,
  );
}
