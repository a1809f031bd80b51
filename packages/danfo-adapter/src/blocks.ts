// A large frame is read a block at a time. One buffer for all of it would set off a full garbage collection.
import { type Flat, WhitenError } from '@whiten/core';
import { readColumns } from './cells.js';
import type { Table } from './table.js';

const BLOCK_CELLS = 2 ** 16;
/** Each batch costs the core a pass over its matrix, however few rows it has. */
const MIN_BLOCK_ROWS = 1024;

export function blockRows(width: number): number {
  return Math.max(MIN_BLOCK_ROWS, Math.floor(BLOCK_CELLS / width));
}

/** `values` are the columns at `positions` of the rows in `block`, and are overwritten after the visit. */
export function forEachBlock(
  table: Table,
  positions: readonly number[],
  visit: (values: Flat<Float64Array>, block: Table, start: number) => void,
): void {
  const size = Math.min(table.rows.length, blockRows(positions.length));
  const room = new Float64Array(size * positions.length);
  for (let start = 0; start < table.rows.length; start += size) {
    const block = {
      ...table,
      rows: table.rows.slice(start, start + size),
      index: table.index.slice(start, start + size),
    };
    try {
      visit(readColumns(block, positions, room), block, start);
    } catch (error) {
      if (!(error instanceof WhitenError)) throw error;
      const parts = error.parts.map((part) =>
        typeof part === 'object' && 'row' in part ? { row: start + part.row } : part,
      );
      throw new WhitenError(error.code, ...parts);
    }
  }
}
