import { forEachBlock } from '../data/blocks.js';
import { checkCells, MAX_VALUE } from '../data/cells.js';
import type { Table } from '../data/table.js';
import type { Weights } from '../data/weights.js';
import { WhitenError } from '../errors.js';
import { listOf, sum } from '../linalg/matrix.js';
import { emptyTally, type Tally, tallyRows } from './summary.js';

export interface Quartiles extends Tally {
  kind: 'quartiles';
  /** Per column: the lower quartile, the median and the upper quartile. */
  quartiles: number[][];
}

const LEVELS = [0.25, 0.5, 0.75];

/** Quartiles by linear interpolation. This holds a copy of the data, column by column. */
export function summarizeQuartiles(table: Table, weights: Weights): Quartiles {
  const { rows, columns } = table;
  const stored = new Float64Array(rows * columns);
  forEachBlock(table, (block, start, count) => {
    checkCells(table, block, start, count, { allowGaps: true, limit: MAX_VALUE });
    for (let j = 0; j < columns; j++) {
      for (let i = 0; i < count; i++) stored[j * rows + start + i] = block[i * columns + j];
    }
  });
  const tally = { ...emptyTally(columns), ...tallyRows(weights, 0, rows), precision: table.precision };
  const quartiles = Array.from({ length: columns }, (_, j) => {
    const column = stored.subarray(j * rows, (j + 1) * rows);
    const { present, values } = weights ? weighted(column, weights) : unweighted(column);
    tally.present[j] = present;
    return values;
  });
  return { kind: 'quartiles', ...tally, quartiles };
}

function unweighted(column: Float64Array): { present: number; values: number[] } {
  let present = 0;
  for (let i = 0; i < column.length; i++) if (!Number.isNaN(column[i])) column[present++] = column[i];
  let settled = 0;
  const values = LEVELS.map((level) => {
    const position = level * (present - 1);
    const below = Math.floor(position);
    const low = select(column, settled, present - 1, below);
    settled = below;
    let high = position > below ? Infinity : low;
    for (let i = below + 1; i < present && high > low; i++) if (column[i] < high) high = column[i];
    return low + (position - below) * (high - low);
  });
  return { present, values };
}

/** Quickselect: puts the value of rank k at k, with none larger before it and none smaller after. */
function select(values: Float64Array, first: number, last: number, k: number): number {
  let from = first;
  let to = last;
  while (from < to) {
    // A random pivot leaves the result as it is, and no ordering of the data can make it slow.
    const pivot = values[from + Math.floor(Math.random() * (to - from + 1))];
    const smaller = partition(values, from, to, pivot, 0);
    if (k < smaller) to = smaller - 1;
    else if (smaller > from) from = smaller;
    else from = partition(values, from, to, pivot, 1);
    if (k < from) break;
  }
  return values[k];
}

/**
 * Moves the values below the pivot to the front, and those equal to it too if `ties` is 1. Returns where they end.
 * It swaps every value, since a branch on the comparison is mispredicted half the time.
 */
function partition(values: Float64Array, from: number, to: number, pivot: number, ties: 0 | 1): number {
  let end = from;
  for (let i = from; i <= to; i++) {
    const value = values[i];
    values[i] = values[end];
    values[end] = value;
    end += +(value < pivot) | (ties & +(value === pivot));
  }
  return end;
}

/**
 * Lay the sorted values on a line, each as long as its weight. A quantile is their average over a window of length 1,
 * which for whole weights is linear interpolation on the repeated values.
 */
function weighted(column: Float64Array, weights: ArrayLike<number>): { present: number; values: number[] } {
  const order = listOf(column.length, (i) => i)
    .filter((i) => weights[i] > 0 && !Number.isNaN(column[i]))
    .sort((a, b) => column[a] - column[b]);
  const present = sum(order.map((i) => weights[i]));
  if (order.length > 1 && present < 2) {
    throw new WhitenError(
      'option',
      { option: 'weights' },
      ' are frequencies, and quartiles need a total of 2 or more in each column. Scale them to average 1.',
    );
  }
  const values = LEVELS.map((level) => {
    let reached = -level * (present - 1);
    let base: number | undefined;
    let rise = 0;
    for (const i of order) {
      const covered = Math.min(reached + weights[i], 1) - Math.max(reached, 0);
      if (covered > 0) {
        base ??= column[i];
        rise += covered * (column[i] - base);
      }
      reached += weights[i];
    }
    return (base ?? 0) + rise;
  });
  return { present, values };
}
