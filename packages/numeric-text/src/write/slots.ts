import { methodInfo } from '@whiten/core';
import { quote, TextError } from '../errors.js';
import type { ParsedTable } from '../table/table.js';
import type { Result } from '../types.js';

export const KEEP = -1;
export const DROP = -2;

/** Where the outputs go. */
export interface Slots {
  /** For each of the table's columns: the output that takes its place, or KEEP or DROP. */
  of: Int32Array;
  /** Outputs that have no column, and follow the last one that was replaced. */
  extra: number[];
  /** The names of the outputs, if they differ from those of the columns they replace. */
  names?: readonly string[];
}

export function assignSlots(table: ParsedTable, result: Result): Slots {
  const { used, columns, view } = table;
  const [samples, outputs] = result.data.shape;
  const principal = methodInfo(result.model.method).principal;
  if (samples !== view.samples || (!principal && outputs !== used.length)) {
    throw new TextError('state', 'The result was not made from this table.');
  }
  const of = new Int32Array(columns.length).fill(KEEP);
  // Components have no tie to a column, so they fill the places from left to right.
  const places = principal ? [...used].sort((a, b) => a - b) : used;
  for (const [output, column] of places.entries()) of[column] = output < outputs ? output : DROP;
  if (!principal) return { of, extra: [] };

  const taken = new Set(result.names);
  const clash = view.names && columns.find((column) => !column.used && taken.has(column.name));
  if (clash)
    throw new TextError(
      'columns',
      `The result has a column ${quote(clash.name)}, and so has the text. Rename that one.`,
    );
  const extra = Array.from({ length: Math.max(0, outputs - used.length) }, (_, i) => used.length + i);
  return { of, extra, names: result.names };
}
