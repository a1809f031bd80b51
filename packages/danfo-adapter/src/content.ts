// Joins the model's outputs and the columns that pass through into the arrays that danfo stores.
import type { Flat } from '@whiten/core';
import { forEachBlock } from './blocks.js';
import type { Slot } from './layout.js';
import type { Content, Table } from './table.js';

type Values = Flat<Float64Array>;

/** Takes the table's columns at `positions` through `map`, to the places that `slots` give them. */
export interface Plan {
  positions: readonly number[];
  slots: Slot[];
  map(inputs: Values): Values;
}

/** Apart from `fillMixedRows`, so that the engine learns that these rows hold doubles and need no boxes. */
function fillNumericRows(rows: unknown[][], start: number, slots: Slot[], outputs: Values): void {
  const {
    data,
    shape: [count, width],
  } = outputs;
  const sources = slots.map((slot) => slot.source);
  for (let i = 0; i < count; i++) {
    const row = new Array<number>(sources.length);
    for (let j = 0; j < sources.length; j++) row[j] = data[i * width + sources[j]];
    rows[start + i] = row;
  }
}

function fillMixedRows(rows: unknown[][], start: number, slots: Slot[], outputs: Values, block: Table): void {
  const width = outputs.shape[1];
  block.rows.forEach((old, i) => {
    const row = new Array<unknown>(slots.length);
    for (let j = 0; j < slots.length; j++) {
      const { source, computed } = slots[j];
      row[j] = computed ? outputs.data[i * width + source] : old[source];
    }
    rows[start + i] = row;
  });
}

function fillColumns(columns: number[][], start: number, { data, shape: [count, width] }: Values): void {
  columns.forEach((column, j) => {
    for (let i = 0; i < count; i++) column[start + i] = data[i * width + j];
  });
}

export function assemble(table: Table, { positions, slots, map }: Plan, byColumn: boolean): Content {
  const { length } = table.rows;
  const computed = slots.filter((slot) => slot.computed);
  const fillRows = computed.length === slots.length ? fillNumericRows : fillMixedRows;
  const rows = new Array<unknown[]>(length);
  // `new Array(length)` would be made for integers, and made again at the first fraction.
  const columns = byColumn ? computed.map(() => Object.assign([0.5], { length })) : [];
  forEachBlock(table, positions, (inputs, block, start) => {
    const outputs = map(inputs);
    fillRows(rows, start, slots, outputs, block);
    fillColumns(columns, start, outputs);
  });
  const columnAt = (slot: Slot): unknown[] =>
    slot.computed ? columns[slot.source] : table.rows.map((row) => row[slot.source]);
  return {
    rows,
    byColumn: byColumn ? slots.map(columnAt) : undefined,
    columns: slots.map((slot) => slot.column),
    // 'float32' is danfo's only label for fractions; the values stay doubles. An empty frame may have no dtypes.
    dtypes: slots.map((slot) => (slot.computed ? 'float32' : (table.dtypes[slot.source] ?? 'undefined'))),
  };
}
