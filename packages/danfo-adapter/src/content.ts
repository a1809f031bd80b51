// Joins the model's outputs and the columns that pass through into the arrays that danfo stores.
import type { Flat } from '@whiten/core';
import type { Slot } from './layout.js';
import type { Content, Table } from './table.js';

type Outputs = Flat<Float64Array>;

/** Rows of one block stay in the cache while each column takes its share of them. */
const BLOCK_ROWS = 256;

/** Apart from `mixedRows`, so that the engine learns that these rows hold doubles and need no boxes. */
function numericRows(slots: Slot[], { data, shape: [count, width] }: Outputs): number[][] {
  const sources = slots.map((slot) => slot.source);
  const rows = new Array<number[]>(count);
  for (let i = 0; i < count; i++) {
    const row = new Array<number>(sources.length);
    for (let j = 0; j < sources.length; j++) row[j] = data[i * width + sources[j]];
    rows[i] = row;
  }
  return rows;
}

function mixedRows(table: Table, slots: Slot[], { data, shape: [, width] }: Outputs): unknown[][] {
  return table.rows.map((old, i) => {
    const row = new Array<unknown>(slots.length);
    for (let j = 0; j < slots.length; j++) {
      const { source, computed } = slots[j];
      row[j] = computed ? data[i * width + source] : old[source];
    }
    return row;
  });
}

function outputColumns({ data, shape: [count, width] }: Outputs): number[][] {
  // `new Array(count)` would be made for integers, and made again at the first fraction.
  const columns = Array.from({ length: width }, () => Object.assign([0.5], { length: count }));
  for (let start = 0; start < count; start += BLOCK_ROWS) {
    const end = Math.min(count, start + BLOCK_ROWS);
    for (let j = 0; j < width; j++) {
      const column = columns[j];
      for (let i = start; i < end; i++) column[i] = data[i * width + j];
    }
  }
  return columns;
}

export function assemble(table: Table, slots: Slot[], outputs: Outputs): Content {
  return {
    rows: slots.every((slot) => slot.computed)
      ? numericRows(slots, outputs)
      : mixedRows(table, slots, outputs),
    byColumn: () => {
      const columns = outputColumns(outputs);
      return slots.map(({ source, computed }) =>
        computed ? columns[source] : table.rows.map((row) => row[source]),
      );
    },
    columns: slots.map((slot) => slot.column),
    // 'float32' is danfo's only label for fractions; the values stay doubles. An empty frame may have no dtypes.
    dtypes: slots.map(({ source, computed }) =>
      computed ? 'float32' : (table.dtypes[source] ?? 'undefined'),
    ),
  };
}
