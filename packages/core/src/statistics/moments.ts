import { DOUBLE_PRECISION } from '../data/table.js';
import { MAX_WEIGHT } from '../data/weights.js';
import { plural, WhitenError } from '../errors.js';
import { diagonalOf, listOf, type Matrix } from '../linalg/matrix.js';
import { normalized } from '../linalg/scaled.js';
import type { Options } from '../options.js';
import type { Covariances, Tally, Variances } from './summary.js';

/** The data's relative rounding error. Nothing held in a double is finer than a double. */
export function precisionOf(tally: Tally, options: Options): number {
  return Math.max(options.precision ?? tally.precision, DOUBLE_PRECISION);
}

/** Throws unless every column has values. */
export function checkPresent({ rows, present }: Tally, { featureNames }: Options): void {
  if (rows === 0) throw new WhitenError('shape', 'There are no rows to fit. Rows of weight 0 do not count.');
  const column = present.findIndex((weight) => weight < 1 / MAX_WEIGHT);
  if (column >= 0) {
    throw new WhitenError(
      'missing',
      { column, name: featureNames?.[column] },
      ' has no values, or only ones of no weight. Leave it out, or fill it in.',
    );
  }
}

/** n - ddof. The margin catches weights that were made to sum to 1. */
export function divisor(count: number, { ddof = 0, featureNames }: Options, column?: number): number {
  if (count > ddof * (1 + 1e-9)) return count - ddof;
  const place = column === undefined ? 'the data' : { column, name: featureNames?.[column] };
  throw new WhitenError(
    'option',
    { option: 'ddof', value: ddof },
    ` needs more than ${plural(ddof, 'value')}, counted by weight, and `,
    place,
    ` has ${Number(count.toPrecision(9))}.`,
  );
}

function productsOf({ products, mean }: Covariances): Matrix {
  return { rows: mean.length, columns: mean.length, data: products };
}

/** Each feature's standard deviation, and which ones vary by no more than the rounding of their values. */
export function spreadOf(
  summary: Variances | Covariances,
  options: Options,
): { sd: number[]; constant: boolean[] } {
  const squares = summary.kind === 'variances' ? summary.squares : diagonalOf(productsOf(summary));
  const precision = precisionOf(summary, options);
  const count = (j: number): number => (summary.kind === 'variances' ? summary.present[j] : summary.count);
  const root = (j: number, n: number): number => Math.sqrt(Math.max(0, squares[j]) / n) * summary.unit[j];
  const sd = listOf(squares.length, (j) => root(j, divisor(count(j), options, j)));
  return { sd, constant: sd.map((_, j) => root(j, count(j)) <= precision * Math.abs(summary.mean[j])) };
}

/** The rows and columns of constant features are 0. */
export function correlationOf(summary: Covariances, constant: readonly boolean[]): Matrix {
  const products = productsOf(summary);
  return normalized(
    products,
    diagonalOf(products).map((squares, j) => (constant[j] ? 0 : Math.sqrt(squares))),
  );
}

export function indicesOf(flags: readonly boolean[]): number[] {
  return listOf(flags.length, (j) => j).filter((j) => flags[j]);
}
