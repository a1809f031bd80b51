import { blockRows } from '../data/blocks.js';
import { infiniteCell, overflowingRow } from '../data/cells.js';
import type { FloatArray } from '../data/forms.js';
import type { Table } from '../data/table.js';
import { largestMagnitude, listOf } from '../linalg/matrix.js';
import { type Affine, largestResult, type Receiver, type RowMap } from './map.js';

/** y = (x - centre) / divisor * factor + offset. Dividing, unlike a reciprocal, takes a maximum to exactly 1. */
export interface Diagonal {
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
      const fault = scale(
        block,
        count,
        this.#terms,
        direct ?? buffer,
        direct ? start * columns : 0,
        low,
        high,
        clip !== undefined,
      );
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

/** Returns the position of the first value with no result, or -1. NaN passes through, as comparisons with it are false. */
function scale(
  block: FloatArray,
  rows: number,
  terms: Float64Array,
  target: FloatArray,
  to: number,
  low: number,
  high: number,
  clip: boolean,
): number {
  const columns = terms.length >> 2;
  for (let first = 0; first < rows * columns; first += columns) {
    for (let j = 0; j < columns; j++) {
      const x = block[first + j];
      let y = ((x - terms[4 * j]) / terms[4 * j + 1]) * terms[4 * j + 2] + terms[4 * j + 3];
      if (y < low || y > high) {
        if (!clip || !Number.isFinite(x)) return first + j;
        y = y < low ? low : high;
      }
      target[to + first + j] = y;
    }
  }
  return -1;
}
