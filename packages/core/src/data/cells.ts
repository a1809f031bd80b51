import { type ErrorCode, type MessagePart, WhitenError } from '../errors.js';
import type { FloatArray } from './forms.js';

/** Above this, sums over a block could overflow. */
export const MAX_VALUE = 1e305;

interface Columns {
  columns: number;
  names?: readonly string[];
}

/** An error about element `at` of the block that begins at row `start`. */
export function cellError(
  code: ErrorCode,
  { columns, names }: Columns,
  start: number,
  at: number,
  ...fault: MessagePart[]
): WhitenError {
  const column = at % columns;
  return new WhitenError(
    code,
    { row: start + Math.floor(at / columns) },
    ', ',
    { column, name: names?.[column] },
    ...fault,
  );
}

interface CellRules {
  allowGaps: boolean;
  limit: number;
}

/** Throws for the first cell of the block that breaks the rules. Returns whether it has gaps. */
export function checkCells(
  table: Columns,
  block: FloatArray,
  start: number,
  count: number,
  { allowGaps, limit }: CellRules,
): boolean {
  let hasGaps = false;
  for (let at = 0; at < count * table.columns; at++) {
    const value = block[at];
    if (Math.abs(value) <= limit) continue;
    if (Number.isFinite(value)) {
      throw cellError(
        'limit',
        table,
        start,
        at,
        ` is ${value}, and a fit takes magnitudes up to ${limit}. Use a larger unit.`,
      );
    }
    if (!Number.isNaN(value)) throw infiniteCell(table, start, at, value);
    if (!allowGaps) {
      throw cellError(
        'missing',
        table,
        start,
        at,
        ' is missing. Whitening needs complete rows: use ',
        { option: 'missing', value: 'skip' },
        ' or ',
        { option: 'missing', value: 'mean' },
        '.',
      );
    }
    hasGaps = true;
  }
  return hasGaps;
}

export function infiniteCell(table: Columns, start: number, at: number, value: number): WhitenError {
  return cellError(
    'value',
    table,
    start,
    at,
    ` is ${value}. Replace it with a finite number, or leave the row out.`,
  );
}

export function overflowingRow(row: number, single: boolean): WhitenError {
  return new WhitenError(
    'limit',
    { row },
    ` gives a result too large for ${single ? 'Float32. Pass Float64 data, or check' : 'a double. Check'} that it is in the units of the fit.`,
  );
}

export function hasGap(block: FloatArray, row: number, columns: number): boolean {
  for (let at = row * columns; at < (row + 1) * columns; at++) if (Number.isNaN(block[at])) return true;
  return false;
}
