import type { Data } from '../data/forms.js';
import { WhitenError } from '../errors.js';
import {
  addMatrix,
  diagonalOf,
  largestMagnitude,
  type Matrix,
  scaleColumns,
  scaleRows,
  sum,
  toList,
  toRows,
} from '../linalg/matrix.js';
import { product } from '../linalg/product.js';
import { checkEnoughRows } from '../methods/whitening.js';
import { type CheckedOptions, checkCallOptions, type Options } from '../options.js';
import { summarizeCovariances } from '../statistics/covariances.js';
import { correlationOf, divisor, spreadOf } from '../statistics/moments.js';
import type { Covariances } from '../statistics/summary.js';
import { tableFor } from './fit.js';

export type DescribeOptions = Pick<Options, 'ddof' | 'featuresIn' | 'weights'>;

export interface Description {
  count: number;
  mean: number[];
  sd: number[];
  covariance: number[][];
  /** 0 in the row and column of a constant feature. */
  correlation: number[][];
}

function completeRows(data: Data, options: DescribeOptions): Covariances {
  const checked: CheckedOptions = {
    ...checkCallOptions(options, ['ddof', 'featuresIn', 'weights']),
    method: 'zca',
    missing: 'skip',
  };
  const summary = summarizeCovariances(tableFor(data, checked), checked.weights, true);
  checkEnoughRows(summary.rows, checked);
  return summary;
}

function covarianceOf({ products, unit, count }: Covariances, options: DescribeOptions): Matrix {
  const degrees = divisor(count, options);
  const matrix = { rows: unit.length, columns: unit.length, data: products.map((entry) => entry / degrees) };
  return scaleRows(scaleColumns(matrix, toList(unit)), unit);
}

/** The moments of the rows that have no gap. */
export function describe(data: Data, options: DescribeOptions = {}): Description {
  const summary = completeRows(data, options);
  const { sd, constant } = spreadOf(summary, options);
  const covariance = toRows(covarianceOf(summary, options));
  return {
    count: summary.count,
    mean: toList(summary.mean),
    sd,
    get covariance(): number[][] {
      const column = covariance.findIndex((row, j) => sd[j] > 0 && !(row[j] > 0 && row[j] < Infinity));
      if (column < 0) return covariance;
      throw new WhitenError(
        'limit',
        { column },
        ' has a variance that does not fit in a double. Read sd and correlation.',
      );
    },
    correlation: toRows(correlationOf(summary, constant)),
  };
}

/**
 * With K the covariance of the rows that have no gap, `distance` is the largest entry of K K - K. It is 0 for
 * white data, also where some directions have no variance; `trace` is then the number of the others.
 */
export function distanceFromWhite(
  data: Data,
  options: DescribeOptions = {},
): { distance: number; trace: number } {
  const k = covarianceOf(completeRows(data, options), options);
  const distance = largestMagnitude(addMatrix(product('ab', k, k), k, -1).data);
  return { distance: Number.isNaN(distance) ? Infinity : distance, trace: sum(diagonalOf(k)) };
}
