import { forEachBlock } from '../data/blocks.js';
import { checkCells, MAX_VALUE } from '../data/cells.js';
import type { FloatArray } from '../data/forms.js';
import type { Table } from '../data/table.js';
import type { Weights } from '../data/weights.js';
import { addTally, type Extremes, emptyTally, tallyRows } from './summary.js';

/** `present` is 1 for a column that has a value: extremes do not depend on how often one occurs. */
export function summarizeExtremes(table: Table, weights: Weights): Extremes {
  const { columns } = table;
  const min = new Float64Array(columns).fill(Infinity);
  const max = new Float64Array(columns).fill(-Infinity);
  forEachBlock(table, (block, start, count) => {
    if (weights) {
      for (let i = 0; i < count; i++) if (weights[start + i] > 0) widen(block, i, i + 1, min, max);
    } else {
      widen(block, 0, count, min, max);
    }
    let suspect = weights !== undefined;
    for (let j = 0; j < columns; j++) suspect ||= min[j] < -MAX_VALUE || max[j] > MAX_VALUE;
    if (suspect) checkCells(table, block, start, count, { allowGaps: true, limit: MAX_VALUE });
  });
  const summary: Extremes = { kind: 'extremes', ...emptyTally(columns), min, max };
  for (let j = 0; j < columns; j++) {
    if (min[j] <= max[j]) summary.present[j] = 1;
    else min[j] = max[j] = 0;
  }
  addTally(summary, { ...tallyRows(weights, 0, table.rows), precision: table.precision });
  return summary;
}

/** Comparisons with NaN are false, so gaps pass unseen. Four rows at a time share the loads of the bounds. */
function widen(block: FloatArray, from: number, to: number, min: Float64Array, max: Float64Array): void {
  const columns = min.length;
  const last = (to - 1) * columns;
  for (let first = from * columns; first <= last; first += 4 * columns) {
    const second = Math.min(first + columns, last);
    const third = Math.min(second + columns, last);
    const fourth = Math.min(third + columns, last);
    for (let j = 0; j < columns; j++) {
      const a = block[first + j];
      const b = block[second + j];
      const c = block[third + j];
      const d = block[fourth + j];
      const low = min[j];
      const high = max[j];
      if (a < low || a > high || b < low || b > high || c < low || c > high || d < low || d > high) {
        for (let at = first + j; at <= fourth + j; at += columns) {
          if (block[at] < min[j]) min[j] = block[at];
          if (block[at] > max[j]) max[j] = block[at];
        }
      }
    }
  }
}

export function mergeExtremes(target: Extremes, part: Extremes): void {
  for (let j = 0; j < part.present.length; j++) {
    if (part.present[j] === 0) continue;
    const isFirst = target.present[j] === 0;
    if (isFirst || part.min[j] < target.min[j]) target.min[j] = part.min[j];
    if (isFirst || part.max[j] > target.max[j]) target.max[j] = part.max[j];
    target.present[j] = 1;
  }
  addTally(target, part);
}
