import { forEachBlock } from '../data/blocks.js';
import type { Table } from '../data/table.js';
import { WhitenError } from '../errors.js';
import type { Pool } from './pool.js';
import type { Chunk } from './protocol.js';

/** About a million values, and enough rows to repay a merge of two covariances. */
export function chunkRows({ rows, columns }: Table, whitening: boolean): number {
  return Math.min(rows, Math.max(whitening ? 1024 : 1, Math.ceil(2 ** 20 / columns)));
}

/** A copy of some rows, at the front of `buffer`. */
export function copyRows(table: Table, start: number, count: number, buffer: ArrayBuffer): Chunk {
  const { columns } = table;
  const data = new (table.single ? Float32Array : Float64Array)(buffer, 0, count * columns);
  forEachBlock(
    table,
    (block, first, rows) => data.set(block.subarray(0, rows * columns), (first - start) * columns),
    undefined,
    start,
    start + count,
  );
  return { data, shape: [count, columns] };
}

export function bufferFor(table: Table, values: number): ArrayBuffer {
  return new ArrayBuffer(values * (table.single ? 4 : 8));
}

interface Pass {
  /** Rows in a chunk, and the values in its buffer for each. */
  size: number;
  width: number;
  work(worker: number, chunk: Chunk, start: number): Promise<Chunk>;
  onProgress?(fraction: number): void;
}

/** Chunks in flight for each worker, so that it never waits for the copy of its next one. */
const DEPTH = 2;

/** Deals chunks to the workers in turn. A fixed deal keeps the rounding the same from run to run. */
export async function dealChunks(
  pool: Pool,
  table: Table,
  { size, width, work, onProgress }: Pass,
): Promise<void> {
  const lanes = Math.min(DEPTH * pool.workers.length, Math.ceil(table.rows / size));
  let done = 0;
  const runLane = async (lane: number): Promise<void> => {
    let buffer = bufferFor(table, size * width);
    for (let start = lane * size; start < table.rows; start += lanes * size) {
      const count = Math.min(size, table.rows - start);
      const returned = await work(
        lane % pool.workers.length,
        copyRows(table, start, count, buffer),
        start,
      ).catch((error) => {
        throw error instanceof WhitenError ? movedDown(error, start) : error;
      });
      buffer = returned.data.buffer as ArrayBuffer;
      done += count;
      onProgress?.(done / table.rows);
    }
  };
  await Promise.all(Array.from({ length: lanes }, (_, lane) => runLane(lane)));
}

/** A worker counts rows from the start of its chunk. */
function movedDown({ code, parts }: WhitenError, rows: number): WhitenError {
  return new WhitenError(
    code,
    ...parts.map((part) => (typeof part === 'object' && 'row' in part ? { row: part.row + rows } : part)),
  );
}
