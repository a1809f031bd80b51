import { forEachBlock } from '../data/blocks.js';
import type { Flat, FloatArray } from '../data/forms.js';
import { Sink } from '../data/sink.js';
import type { Table } from '../data/table.js';
import { largestMagnitude } from '../linalg/matrix.js';

/** y = W (x - centre) + offset, where W is a diagonal or a matrix with one row per output. */
export type Affine = { centre: number[]; offset: number[] } & (
  | { diagonal: number[]; matrix?: undefined }
  | { matrix: Flat<Float64Array>; diagonal?: undefined }
);

export type Receiver = Pick<Sink, 'write'> & Partial<Pick<Sink, 'direct'>>;

/** One direction of a model. */
export interface RowMap {
  readonly outputs: number;
  /** With no sink it only checks the rows. `single` is whether results must fit Float32. */
  run(table: Table, single: boolean, sink?: Receiver): void;
  /** No output is larger than this for inputs up to the given magnitude. */
  bound(magnitude: number): number;
  affine(): Affine;
}

export function largestResult(single: boolean): number {
  return single ? 3.4028234663852886e38 : Number.MAX_VALUE;
}

/** Where the output may be the input, nothing is written until every row is known to have a result. */
export function applyMap(map: RowMap, table: Table, out: unknown): unknown {
  const sink = new Sink(table, map.outputs, out);
  if (out !== undefined && table.form === 'lines') {
    // Any of these rows may be an input row too, and more than once.
    const results = new Float64Array(table.rows * map.outputs);
    const write = (start: number, count: number, block: FloatArray): void =>
      results.set(block.subarray(0, count * map.outputs), start * map.outputs);
    map.run(table, sink.single, { write });
    sink.write(0, table.rows, results);
    return sink.result;
  }
  if (sink.inPlace && !(map.bound(largestInput(table)) < largestResult(sink.single)))
    map.run(table, sink.single);
  map.run(table, sink.single, sink);
  return sink.result;
}

function largestInput(table: Table): number {
  let magnitude = 0;
  forEachBlock(table, (block, _start, count) => {
    magnitude = Math.max(magnitude, largestMagnitude(block.subarray(0, count * table.columns)));
  });
  return magnitude;
}
