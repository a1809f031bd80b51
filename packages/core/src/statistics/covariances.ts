import { checkCells, hasGap, MAX_VALUE } from '../data/cells.js';
import { isSingle } from '../data/forms.js';
import type { Table } from '../data/table.js';
import type { Weights } from '../data/weights.js';
import { BLOCKS_PER_SEGMENT, padded, sumRows } from '../kernels/blocking.js';
import { addGram } from '../kernels/panels.js';
import { layOut, singles, type Workspace } from '../kernels/workspace.js';
import { mergeCovariances } from './merge.js';
import { absorbMean, addTally, type Covariances, coveringUnit, emptyMeans, type Means } from './summary.js';

type Memory = Workspace<
  'stage' | 'panels' | 'gram' | 'weights' | 'roots' | 'origin' | 'shift' | 'scale' | 'spreads'
>;

/** Rows that stand in the kernels' memory. Their weights there are relative to the heaviest. */
interface Block {
  rows: number;
  single: boolean;
  heaviest: number;
  total: number;
}

/** Sums the products of complete rows. A row with a gap is left out if `skipGaps`, and otherwise an error. */
export function summarizeCovariances(table: Table, weights: Weights, skipGaps: boolean): Covariances {
  const width = padded(table.columns);
  const size = Math.min(sumRows(width, table.single), table.rows);
  const memory: Memory = layOut({
    stage: size * table.columns,
    panels: (size + 1) * width,
    gram: width * width,
    weights: size,
    roots: size,
    origin: width,
    shift: width,
    scale: width,
    spreads: width,
  });
  for (const { values } of [memory.origin, memory.scale]) values.fill(0);
  for (const { values } of [memory.weights, memory.roots]) values.fill(1);

  let summary: Covariances | undefined;
  let start = 0;
  do {
    const means = emptyMeans(table.columns);
    memory.gram.values.fill(0);
    for (let blocks = 0; blocks < BLOCKS_PER_SEGMENT && start < table.rows; blocks++, start += size) {
      const block = loadBlock(memory, table, weights, skipGaps, start, Math.min(size, table.rows - start));
      if (block.rows === 0) continue;
      addBlock(memory, means, block);
      addTally(means, { rows: block.rows, count: block.total * block.heaviest, precision: table.precision });
    }
    const segment: Covariances = {
      kind: 'covariances',
      ...means,
      products: symmetric(memory.gram.values, table.columns),
    };
    if (summary) mergeCovariances(summary, segment);
    else summary = segment;
  } while (start < table.rows);
  return summary;
}

/** Stages a block and scans it. Only weights, or a scan that meets trouble, send it through the cell-by-cell path. */
function loadBlock(
  memory: Memory,
  table: Table,
  weights: Weights,
  skipGaps: boolean,
  start: number,
  count: number,
): Block {
  const { columns } = table;
  const stage = memory.stage.values;
  const values = table.read(start, count, stage);
  if (!weights) {
    const single = isSingle(values);
    if (values !== stage) (single ? singles(memory.stage) : stage).set(values);
    for (let j = 0; j < columns; j++) memory.origin.values[j] = values[j];
    const block = { rows: count, single, heaviest: 1, total: count };
    if (scan(memory, block, columns)) return block;
  }

  const hasGaps = checkCells(table, values, start, count, { allowGaps: skipGaps, limit: MAX_VALUE });
  if (values !== stage) stage.set(values);
  const block = { rows: 0, single: false, heaviest: 0, total: 0 };
  const kept = memory.weights.values;
  for (let i = 0; i < count; i++) {
    const weight = weights ? weights[start + i] : 1;
    if (weight === 0 || (hasGaps && hasGap(stage, i, columns))) continue;
    if (weight > block.heaviest) {
      block.heaviest = weight;
      memory.origin.values.set(stage.subarray(i * columns, (i + 1) * columns));
    }
    if (block.rows < i) stage.copyWithin(block.rows * columns, i * columns, (i + 1) * columns);
    kept[block.rows++] = weight;
  }
  for (let i = 0; i < block.rows; i++) {
    kept[i] /= block.heaviest;
    block.total += kept[i];
    memory.roots.values[i] = Math.sqrt(kept[i] * block.heaviest);
  }
  scan(memory, block, columns);
  return block;
}

/** Finds each column's mean, as a shift from the origin row, and its spread. Returns whether all are in range. */
function scan(
  { kernels, stage, origin, weights, shift, spreads }: Memory,
  block: Block,
  columns: number,
): boolean {
  kernels.scanColumns(
    block.single,
    stage.at,
    block.rows,
    columns,
    origin.at,
    weights.at,
    shift.at,
    spreads.at,
  );
  let inRange = true;
  for (let j = 0; j < columns; j++) {
    shift.values[j] /= block.total;
    inRange &&= Math.abs(origin.values[j]) + spreads.values[j] <= MAX_VALUE && !Number.isNaN(shift.values[j]);
  }
  return inRange;
}

/** Adds the block's products about its own mean. The spread between that and the earlier mean is one more row. */
function addBlock(memory: Memory, means: Means, block: Block): void {
  const { kernels, stage, panels, gram, origin, shift, scale, spreads, roots } = memory;
  const columns = means.mean.length;
  const weight = block.total * block.heaviest;
  const between = Math.sqrt(means.count * (weight / (means.count + weight)));
  const depth = block.rows + 1;
  for (let j = 0; j < columns; j++) {
    const distance = absorbMean(means, j, weight, origin.values[j], shift.values[j]);
    const unit = coveringUnit(means.unit[j], Math.max(spreads.values[j], Math.abs(distance)));
    if (unit !== means.unit[j] && means.rows > 0)
      rescale(gram.values, padded(columns), j, means.unit[j] / unit);
    means.unit[j] = unit;
    scale.values[j] = 1 / unit;
    panels.values[(j & ~3) * depth + 4 * block.rows + (j & 3)] = (distance / unit) * between;
  }
  kernels.packColumns(
    block.single,
    stage.at,
    block.rows,
    columns,
    origin.at,
    shift.at,
    scale.at,
    roots.at,
    panels.at,
    depth,
  );
  addGram(kernels, { at: panels.at, count: columns }, depth, gram.at);
}

function rescale(gram: Float64Array, width: number, j: number, ratio: number): void {
  for (let k = 0; k <= j; k++) gram[j * width + k] *= ratio;
  for (let k = j; k < width; k++) gram[k * width + j] *= ratio;
}

/** The full matrix from a padded lower triangle. */
function symmetric(gram: Float64Array, size: number): Float64Array {
  const width = padded(size);
  const full = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) full[i * size + j] = full[j * size + i] = gram[i * width + j];
  }
  return full;
}
