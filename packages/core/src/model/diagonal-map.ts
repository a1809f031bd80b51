import { blockRows } from '../data/blocks.js';
import { infiniteCell, overflowingRow } from '../data/cells.js';
import type { FloatArray } from '../data/forms.js';
import type { Table } from '../data/table.js';
import { largestMagnitude, listOf } from '../linalg/matrix.js';
import { type Affine, largestResult, type Receiver, type RowMap } from './map.js';

/** y = (x - centre) / divisor * factor + offset. Dividing, unlike a reciprocal, takes a maximum to exactly 1. */
interface Diagonal {
  centre: readonly number[];
  divisor: readonly number[];
  factor: readonly number[];
  offset: readonly number[];
  clip?: readonly number[];
}

/** Serves every small job, which would otherwise spend longer allocating than scaling. */
const SMALL_BUFFER = new Float64Array(1024);

export class DiagonalMap implements RowMap {
  readonly outputs: number;
  readonly #map: Diagonal;
  /** The four numbers of each column, side by side. */
  readonly #terms: Float64Array;

  constructor(map: Diagonal) {
    this.outputs = map.centre.length;
    this.#map = map;
    const terms = [map.centre, map.divisor, map.factor, map.offset];
    this.#terms = new Float64Array(4 * this.outputs);
    for (let at = 0; at < this.#terms.length; at++) this.#terms[at] = terms[at & 3][at >> 2];
  }

  run(table: Table, single: boolean, sink?: Receiver): void {
    const { rows, columns } = table;
    const size = Math.min(rows, blockRows(columns));
    const direct = sink?.direct;
    const small = size * columns <= SMALL_BUFFER.length || (table.isDirect && direct);
    const buffer = small ? SMALL_BUFFER : new Float64Array(size * columns);
    const { clip } = this.#map;
    const high = clip ? clip[1] : largestResult(single);
    const low = clip ? clip[0] : -high;
    for (let start = 0; start < rows; start += size) {
      const count = Math.min(size, rows - start);
      const block = table.read(start, count, buffer);
      const target = (start > 0 ? direct?.subarray(start * columns) : direct) ?? buffer;
      const done = clip || count < 4 ? 0 : scaleFours(block, count, this.#terms, target, high);
      const fault = scaleRest(block, done, count, this.#terms, target, low, high, clip !== undefined);
      if (fault >= 0) {
        if (!Number.isFinite(block[fault])) throw infiniteCell(table, start, fault, block[fault]);
        throw overflowingRow(start + Math.floor(fault / columns), single);
      }
      if (!direct) sink?.write(start, count, buffer);
    }
  }

  bound(magnitude: number): number {
    const { centre, diagonal = [], offset } = this.affine();
    return (magnitude + largestMagnitude(centre)) * largestMagnitude(diagonal) + largestMagnitude(offset);
  }

  affine(): Affine {
    const { centre, divisor, factor, offset } = this.#map;
    return {
      centre: [...centre],
      offset: [...offset],
      diagonal: listOf(this.outputs, (j) => factor[j] / divisor[j]),
    };
  }
}

function mapped(x: number, centre: number, divisor: number, factor: number, offset: number): number {
  return ((x - centre) / divisor) * factor + offset;
}

/** Four rows at a time share the loads of the terms. Returns the position of a result above the limit, or else of the rows left over. */
function scaleFours(
  block: FloatArray,
  rows: number,
  terms: Float64Array,
  target: FloatArray,
  limit: number,
): number {
  const columns = terms.length >> 2;
  const end = (rows & ~3) * columns;
  const high = +limit;
  for (let first = 0; first < end; first += 4 * columns) {
    for (let j = 0; j < columns; j++) {
      const centre = terms[4 * j];
      const divisor = terms[4 * j + 1];
      const factor = terms[4 * j + 2];
      const offset = terms[4 * j + 3];
      const p = first + j;
      const q = p + columns;
      const r = q + columns;
      const s = r + columns;
      const a = mapped(block[p], centre, divisor, factor, offset);
      const b = mapped(block[q], centre, divisor, factor, offset);
      const c = mapped(block[r], centre, divisor, factor, offset);
      const d = mapped(block[s], centre, divisor, factor, offset);
      if (Math.abs(a) > high || Math.abs(b) > high || Math.abs(c) > high || Math.abs(d) > high) {
        return Math.abs(a) > high ? p : Math.abs(b) > high ? q : Math.abs(c) > high ? r : s;
      }
      target[p] = a;
      target[q] = b;
      target[r] = c;
      target[s] = d;
    }
  }
  return end;
}

/** Returns the position of the first value with no result, or -1. NaN passes through, as comparisons with it are false. */
function scaleRest(
  block: FloatArray,
  from: number,
  rows: number,
  terms: Float64Array,
  target: FloatArray,
  low: number,
  high: number,
  clip: boolean,
): number {
  const columns = terms.length >> 2;
  for (let at = from, j = from % columns; at < rows * columns; at++, j = j + 1 === columns ? 0 : j + 1) {
    let y = mapped(block[at], terms[4 * j], terms[4 * j + 1], terms[4 * j + 2], terms[4 * j + 3]);
    if (y < low || y > high) {
      if (!clip || !Number.isFinite(block[at])) return at;
      y = y < low ? low : high;
    }
    target[at] = y;
  }
  return -1;
}
