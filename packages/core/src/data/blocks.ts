import type { FloatArray } from './forms.js';
import type { Table } from './table.js';

/** Rows in a block that the scalers read: about 128 kB, at least 128 rows unless those pass 8 MB. */
export function blockRows(columns: number): number {
  return 4 * Math.ceil(Math.max(4096 / columns, Math.min(32, 262_144 / columns)));
}

/** Calls `visit` with each block of row-major samples. The block must not be changed or kept. */
export function forEachBlock(
  table: Table,
  visit: (block: FloatArray, start: number, count: number) => void,
  size: number = blockRows(table.columns),
  from = 0,
  to: number = table.rows,
): void {
  const buffer = new Float64Array(table.isDirect ? 0 : Math.min(size, to - from) * table.columns);
  for (let start = from; start < to; start += size) {
    const count = Math.min(size, to - start);
    visit(table.read(start, count, buffer), start, count);
  }
}
