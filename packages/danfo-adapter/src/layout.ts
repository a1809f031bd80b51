// Where the model's outputs go among the columns that pass through.
import { WhitenError } from '@whiten/core';
import type { Table } from './table.js';

/** A column of the result: output `source` of the model if `computed`, else column `source` of the table. */
export interface Slot {
  column: string;
  source: number;
  computed: boolean;
}

/** Each output replaces its input. */
export function sameColumns(table: Table, positions: readonly number[]): Slot[] {
  const slots = table.columns.map((column, source) => ({ column, source, computed: false }));
  positions.forEach((position, source) => {
    slots[position] = { column: table.columns[position], source, computed: true };
  });
  return slots;
}

/** Outputs with new names fill the places of the inputs from left to right, and any more follow the last. */
export function renamedColumns(table: Table, positions: readonly number[], names: readonly string[]): Slot[] {
  const outputs = names.map((column, source) => ({ column, source, computed: true }));
  const taken = new Set(names);
  let filled = 0;
  const slots = sameColumns(table, positions).flatMap((slot) => {
    if (slot.computed) return outputs.slice(filled++, filled < positions.length ? filled : undefined);
    const name = table.names[slot.source];
    if (!taken.has(name)) return slot;
    const place = { column: slot.source, name };
    throw new WhitenError(
      'columns',
      place,
      ' is already in the frame, and an output has that name. Rename or drop it.',
    );
  });
  if (table.series && slots.length > 1) {
    throw new WhitenError('shape', `The result has ${slots.length} columns. Pass a DataFrame, not a Series.`);
  }
  return slots;
}

/** Puts restored columns back where `original` had them, unless the others have since been added to or moved. */
export function inOriginalOrder(slots: Slot[], original: readonly string[]): Slot[] {
  const ranks = new Map(original.map((column, rank) => [String(column), rank]));
  const rankOf = (slot: Slot): number => ranks.get(String(slot.column)) ?? -1;
  const others = slots.filter((slot) => !slot.computed).map(rankOf);
  if (slots.some((slot) => rankOf(slot) < 0) || others.some((rank, i) => rank < others[i - 1])) return slots;
  return slots
    .map((slot) => ({ ...slot, column: original[rankOf(slot)] }))
    .sort((a, b) => rankOf(a) - rankOf(b));
}
