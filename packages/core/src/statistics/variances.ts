import { forEachBlock } from '../data/blocks.js';
import { checkCells, MAX_VALUE } from '../data/cells.js';
import type { FloatArray } from '../data/forms.js';
import type { Table } from '../data/table.js';
import type { Weights } from '../data/weights.js';
import { absorbMean, addTally, coveringUnit, emptyMeans, tallyRows, type Variances } from './summary.js';

/** Rows that are always summed with care, to give the one-pass sums a centre. */
const LEADING_ROWS = 16;

export function summarizeVariances(table: Table, weights: Weights): Variances {
  const { columns } = table;
  const summary: Variances = {
    kind: 'variances',
    ...emptyMeans(columns),
    squares: new Float64Array(columns),
  };
  const sums = new Float64Array(2 * columns);
  forEachBlock(table, (block, start, count) => {
    const check = (): boolean =>
      checkCells(table, block, start, count, { allowGaps: true, limit: MAX_VALUE });
    const from = weights ? count : start === 0 ? Math.min(count, LEADING_ROWS + (count % 4)) : count % 4;
    if (from > 0)
      for (let j = 0; j < columns; j++) addCarefully(summary, block, j, 0, from, check, weights, start);
    if (from === count) return;
    sumDeviations(block, from, count, summary.mean, sums.fill(0));
    for (let j = 0; j < columns; j++) {
      if (!addSums(summary, j, count - from, sums[2 * j], sums[2 * j + 1]))
        addCarefully(summary, block, j, from, count, check);
    }
  });
  addTally(summary, { ...tallyRows(weights, 0, table.rows), precision: table.precision });
  return summary;
}

/** Per column, the sum of x - centre and of its square, over a multiple of four rows. */
function sumDeviations(
  block: FloatArray,
  from: number,
  to: number,
  centre: Float64Array,
  sums: Float64Array,
): void {
  const columns = centre.length;
  for (let first = from * columns; first < to * columns; first += 4 * columns) {
    for (let j = 0; j < columns; j++) {
      const at = first + j;
      const origin = centre[j];
      const a = block[at] - origin;
      const b = block[at + columns] - origin;
      const c = block[at + 2 * columns] - origin;
      const d = block[at + 3 * columns] - origin;
      sums[2 * j] += a + b + (c + d);
      sums[2 * j + 1] += a * a + b * b + (c * c + d * d);
    }
  }
}

/** Takes in sums about the running mean. Returns false where a gap, their range or cancellation spoils them. */
function addSums(summary: Variances, j: number, count: number, sum: number, squares: number): boolean {
  const origin = summary.mean[j];
  const shift = sum / count;
  const nothingUnderflowed =
    squares > 1e-200 || summary.unit[j] > 1e-50 || (squares === 0 && Math.abs(origin) > 1e-100);
  // What cancels here comes back as the spread between the parts, if the earlier part is the heavier.
  const littleCancels = summary.present[j] >= count || 2 * sum * shift <= squares;
  if (!(squares < 1e200 && nothingUnderflowed && littleCancels)) return false;
  const unit = coveringUnit(summary.unit[j], Math.sqrt(squares));
  addPart(summary, j, count, origin, shift, unit, Math.max(0, squares - sum * shift) / unit / unit);
  return true;
}

/** Several passes over rows `from` to `to` of one column, with gaps, weights and any magnitude. */
function addCarefully(
  summary: Variances,
  block: FloatArray,
  j: number,
  from: number,
  to: number,
  check: () => void,
  weights?: Weights,
  start = 0,
): void {
  const columns = summary.mean.length;
  let origin = 0;
  let heaviest = 0;
  let low = Infinity;
  let high = -Infinity;
  for (let i = from; i < to; i++) {
    const x = block[i * columns + j];
    const weight = weights ? weights[start + i] : 1;
    if (Math.abs(x) > MAX_VALUE) check();
    if (weight === 0 || Number.isNaN(x)) continue;
    if (x < low) low = x;
    if (x > high) high = x;
    if (weight > heaviest) {
      heaviest = weight;
      origin = x;
    }
  }
  if (heaviest === 0) return;

  const unit = coveringUnit(summary.unit[j], high - low);
  const scale = 1 / unit;
  let total = 0;
  let sum = 0;
  for (let i = from; i < to; i++) {
    const x = block[i * columns + j];
    const weight = weights ? weights[start + i] : 1;
    if (weight === 0 || Number.isNaN(x)) continue;
    total += weight;
    sum += weight * ((x - origin) * scale);
  }
  const shift = sum / total;
  let squares = 0;
  for (let i = from; i < to && high > low; i++) {
    const deviation = (block[i * columns + j] - origin) * scale - shift;
    const weight = weights ? weights[start + i] : 1;
    if (weight > 0 && !Number.isNaN(deviation)) squares += weight * deviation * deviation;
  }
  addPart(summary, j, total, origin, shift * unit, unit, squares);
}

/** Chan's update of one column. The part's squares are in its own unit. */
function addPart(
  summary: Variances,
  j: number,
  weight: number,
  origin: number,
  shift: number,
  partUnit: number,
  squares: number,
): void {
  const before = summary.present[j];
  const distance = absorbMean(summary, j, weight, origin, shift);
  const unit = coveringUnit(Math.max(summary.unit[j], partUnit), Math.abs(distance));
  const oldRatio = summary.unit[j] / unit;
  const partRatio = partUnit / unit;
  const between = distance / unit;
  summary.squares[j] =
    summary.squares[j] * oldRatio * oldRatio +
    (squares * partRatio * partRatio + between * between * before * (weight / (before + weight)));
  summary.unit[j] = unit;
}

export function mergeVariances(target: Variances, part: Variances): void {
  for (let j = 0; j < part.present.length; j++) {
    if (part.present[j] > 0)
      addPart(target, j, part.present[j], part.mean[j], part.meanRest[j], part.unit[j], part.squares[j]);
  }
  addTally(target, part);
}
