import { type Flat, type MessagePart, WhitenError } from '@whiten/core';
import type { Table } from './table.js';

const MISSING = new Set(['', 'NA', 'NaN']);
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** The cell as a number: NaN if it is missing, undefined if it is something else. */
export function toNumber(cell: unknown): number | undefined {
  if (cell === null || cell === undefined) return Number.NaN;
  if (typeof cell === 'number' || typeof cell === 'bigint') return Number(cell);
  if (typeof cell !== 'string') return undefined;
  const text = cell.trim();
  if (DECIMAL.test(text)) return Number(text);
  return MISSING.has(text) ? Number.NaN : undefined;
}

function describeCell(cell: unknown): string {
  if (typeof cell === 'string') return JSON.stringify(cell.length > 40 ? `${cell.slice(0, 40)}...` : cell);
  if (typeof cell === 'boolean') return String(cell);
  return cell instanceof Date ? 'a date' : 'an object';
}

export function notANumber(row: MessagePart, column: number, name: string, cell: unknown): WhitenError {
  return new WhitenError(
    'value',
    row,
    ', ',
    { column, name },
    ` is ${describeCell(cell)}, not a number. Correct the cell, or leave the column out with `,
    { option: 'columns' },
    ' or ',
    { option: 'exclude' },
    '.',
  );
}

/** danfo reads records by position, so one that lacks a key has its later values in the wrong columns. */
export function raggedRow(table: Table, row: number): WhitenError {
  const counts = `${table.rows[row]?.length ?? 0} values for ${table.names.length} columns`;
  return new WhitenError('shape', { row }, ` has ${counts}. Give every record every key, in the same order.`);
}

/** The columns at `positions`, in the core's fastest form. */
export function readColumns(
  table: Table,
  positions: readonly number[],
  room?: Float64Array,
): Flat<Float64Array> {
  const { rows, names } = table;
  const width = positions.length;
  const data = room?.subarray(0, rows.length * width) ?? new Float64Array(rows.length * width);
  for (let i = 0, at = 0; i < rows.length; i++) {
    const row = rows[i];
    if (row?.length !== names.length) throw raggedRow(table, i);
    for (let j = 0; j < width; j++) {
      const cell = row[positions[j]];
      if (typeof cell === 'number') {
        data[at++] = cell;
        continue;
      }
      const value = toNumber(cell);
      if (value === undefined) throw notANumber({ row: i }, j, names[positions[j]], cell);
      data[at++] = value;
    }
  }
  return { data, shape: [rows.length, width] };
}
