import { forEachBlock } from '../data/blocks.js';
import { hasGap } from '../data/cells.js';
import type { Table } from '../data/table.js';
import type { Weights } from '../data/weights.js';
import { addMatrix, dot, firstRows, type Matrix, rowOf, zeros } from '../linalg/matrix.js';
import { product } from '../linalg/product.js';
import type { Covariances, Means } from './summary.js';
import { summarizeVariances } from './variances.js';

/** The rows of a fit, for statistics that take a second look at them. */
export interface Sample {
  table: Table;
  weights: Weights;
  skipGaps: boolean;
}

/** Deviations are (x - mean - meanRest) / units. */
interface Frame extends Pick<Means, 'mean' | 'meanRest'> {
  units: ArrayLike<number>;
}

export interface Projection extends Frame {
  directions: Matrix;
}

/** Enough rows to repay the set-up of a product. */
function chunkRows({ rows, columns }: Table): number {
  return Math.min(rows, Math.max(512, Math.ceil(32_768 / columns)));
}

/**
 * Visits chunks of (x - mean) / units, each row times the root of its weight, with 0 in gaps. `presence`, if given,
 * is filled alike with those roots where a value is present.
 */
function forEachChunk(
  { table, weights, skipGaps }: Sample,
  { mean, meanRest, units }: Frame,
  visit: (deviations: Matrix, start: number) => void,
  presence?: Matrix,
): void {
  const { columns } = table;
  const chunk = zeros(chunkRows(table), columns);
  const { data } = chunk;
  const scales = Float64Array.from(units, (unit) => 1 / unit);
  const take = (block: Float32Array | Float64Array, start: number, count: number): void => {
    for (let i = 0; i < count; i++) {
      const root = skipGaps && hasGap(block, i, columns) ? 0 : Math.sqrt(weights ? weights[start + i] : 1);
      for (let j = 0, at = i * columns; j < columns; j++, at++) {
        const counts = root > 0 && !Number.isNaN(block[at]);
        data[at] = counts ? (block[at] - mean[j] - meanRest[j]) * scales[j] * root : 0;
        if (presence) presence.data[at] = counts ? root : 0;
      }
    }
    visit(firstRows(chunk, count), start);
  };
  forEachBlock(table, take, chunk.rows);
}

/** The summary of rows whose gaps stand for their column's mean. Undefined if no value is missing. */
export function summarizeWithGaps(
  table: Table,
  weights: Weights,
  mergeable: boolean,
): Covariances | undefined {
  let hasGaps = false;
  forEachBlock(table, (block, _start, count) => {
    hasGaps ||= hasGap(block, 0, count * table.columns);
  });
  if (!hasGaps) return undefined;

  const { squares: _, ...means } = summarizeVariances(table, weights);
  const square = (): Matrix => zeros(table.columns, table.columns);
  const products = square();
  const gaps = mergeable
    ? { presence: zeros(chunkRows(table), table.columns), mixed: square(), overlap: square() }
    : undefined;
  const add = (y: Matrix): void => {
    addMatrix(products, product("a'b", y, y));
    if (!gaps) return;
    const p = firstRows(gaps.presence, y.rows);
    addMatrix(gaps.mixed, product("a'b", y, p));
    addMatrix(gaps.overlap, product("a'b", p, p));
  };
  forEachChunk({ table, weights, skipGaps: false }, { ...means, units: means.unit }, add, gaps?.presence);
  return {
    ...means,
    kind: 'covariances',
    products: products.data,
    mixed: gaps?.mixed.data,
    overlap: gaps?.overlap.data,
  };
}

/** `directions` times Y'Y, for Y the deviations. Projecting first keeps it accurate where Y'Y itself would cancel. */
export function projectedProducts(sample: Sample, { directions, ...frame }: Projection): Matrix {
  const sums = zeros(directions.rows, directions.columns);
  forEachChunk(sample, frame, (y) => addMatrix(sums, product("a'b", product("ab'", y, directions), y)));
  return sums;
}

/** The weighted sum of the fourth power of a row's length. */
export function sumFourthPowers(sample: Sample, frame: Frame): number {
  let sum = 0;
  forEachChunk(sample, frame, (y, start) => {
    for (let i = 0; i < y.rows; i++) {
      const row = rowOf(y, i);
      const weighted = dot(row, row);
      if (weighted > 0) sum += weighted * (weighted / (sample.weights?.[start + i] ?? 1));
    }
  });
  return sum;
}
