import { MAX_VALUE } from '../data/cells.js';
import { type Data, isList, type List } from '../data/forms.js';
import { Table } from '../data/table.js';
import { MAX_WEIGHT } from '../data/weights.js';
import { show, WhitenError } from '../errors.js';
import { diagonalOf, largestMagnitude, rowOf } from '../linalg/matrix.js';
import { solve } from '../methods/solve.js';
import { Model } from '../model/model.js';
import { checkOptions, checkWidth, needsAllRows, type Options } from '../options.js';
import { divisor } from '../statistics/moments.js';
import { summaryKind } from '../statistics/summarize.js';
import { coveringUnit, emptyMeans, type Summary } from '../statistics/summary.js';
import { readSymmetric } from './matrices.js';

export interface Moments {
  /** The number of rows, or their total weight. */
  count: number;
  mean: List;
  /** Whitened as it is. `ddof` only says which divisor it was computed with. */
  covariance: Data;
}

/** Fits from moments that were computed elsewhere, by a database for instance. */
export function fitCovariance(moments: Moments, options?: Options): Model {
  const checked = checkOptions(options);
  const kind = summaryKind(checked.method);
  if (kind === 'extremes' || needsAllRows(checked)) {
    const option = checked.shrinkage ? 'shrinkage' : 'method';
    throw new WhitenError(
      'option',
      { option, value: checked[option] },
      ' needs more than a mean and a covariance. Use ',
      { option, value: checked.shrinkage ? 'oas' : 'standard' },
      ', or fit on the rows.',
    );
  }
  for (const option of ['weights', 'featuresIn'] as const) {
    if (checked[option])
      throw new WhitenError(
        'option',
        { option },
        ' describes rows, and fitCovariance takes none. Leave it out.',
      );
  }
  const { count, mean, covariance } = moments ?? {};
  if (typeof count !== 'number' || !(count > 0 && count <= MAX_WEIGHT)) {
    throw new WhitenError('value', `"count" must be the number of rows, but got ${show(count)}.`);
  }
  if (!isList(mean))
    throw new WhitenError('shape', `"mean" must be a list of numbers, but got ${show(mean)}.`);
  const size = mean.length;
  checkWidth(checked, size);
  const matrix = readSymmetric(covariance, 'covariance');
  if (matrix.rows !== size)
    throw new WhitenError(
      'shape',
      `"mean" has ${size} values, but the covariance is ${matrix.rows} x ${matrix.rows}.`,
    );

  const means = {
    ...emptyMeans(size),
    rows: Math.ceil(count),
    count,
    precision: Math.max(new Table(mean).precision, new Table(covariance).precision),
  };
  means.present.fill(count);
  diagonalOf(matrix).forEach((variance, column) => {
    const place = { column, name: checked.featureNames?.[column] };
    const value = mean[column];
    if (typeof value !== 'number' || !(Math.abs(value) <= MAX_VALUE)) {
      throw new WhitenError(
        'value',
        place,
        ` has the mean ${show(value)}, where a finite number was expected.`,
      );
    }
    if (variance < 0 || (variance === 0 && largestMagnitude(rowOf(matrix, column)) > 0)) {
      throw new WhitenError(
        'value',
        place,
        ` has the variance ${variance}, which no data with this covariance has. Compute it from centred values.`,
      );
    }
    means.mean[column] = value;
    means.unit[column] = coveringUnit(means.unit[column], Math.sqrt(variance));
  });
  const degrees = divisor(count, checked);
  const products = matrix.data.map(
    (entry, at) => (entry / means.unit[at % size] / means.unit[Math.floor(at / size)]) * degrees,
  );
  const summary: Summary =
    kind === 'covariances'
      ? { kind, ...means, products }
      : { kind, ...means, squares: Float64Array.from(diagonalOf({ ...matrix, data: products })) };
  return new Model(solve(summary, checked, { external: true }), checked);
}
