import type { Flat, FloatArray } from '../data/forms.js';
import type { ErrorCode, MessagePart } from '../errors.js';
import type { Matrix } from '../linalg/matrix.js';
import type { Parameters } from '../methods/parameters.js';
import type { CheckedOptions } from '../options.js';
import type { Projection } from '../statistics/deviations.js';
import type { Summary } from '../statistics/summary.js';

/** Rows whose buffer travels to a worker, and back to be used again. */
export type Chunk = Flat<FloatArray>;

/** What a worker does. Arguments and results are structured-cloneable. */
export interface Jobs {
  /** Adds rows to the worker's summary. */
  add(chunk: Chunk, weights: Float64Array | undefined, options: CheckedOptions): Chunk;
  summary(): Summary | undefined;
  merge(others: (Summary | undefined)[]): void;
  /** Solves, or asks for a projection of the rows. It is then called again with the answer. */
  solve(options: CheckedOptions, answer?: Matrix): Parameters | Projection;
  /** Adds rows to the worker's answer. */
  project(chunk: Chunk, weights: Float64Array | undefined, projection: Projection, skipGaps: boolean): Chunk;
  answer(): Matrix | undefined;
  /** For options that need all rows at once. */
  fit(chunk: Chunk, options: CheckedOptions): Parameters;
  load(parameters: Parameters, options: CheckedOptions): void;
  /** Writes the results after the rows in the chunk's buffer, which has room for them. */
  transform(chunk: Chunk, inverse: boolean): Chunk;
}

export interface Request {
  job: keyof Jobs;
  args: unknown[];
}

/** Each request gets any number of `fraction` replies, then one of the others. */
export type Reply = { fraction: number } | { result: unknown } | { code: ErrorCode; parts: MessagePart[] };

export interface Thread {
  post(request: Request, transfer: ArrayBuffer[]): void;
  stop(): void;
}

/** What differs between Node and browsers. */
export interface Host {
  cores: number;
  /** Runs a script that talks through a global named `port`. */
  start(script: string, onReply: (reply: Reply) => void, onFailure: (cause: unknown) => void): Thread;
}

/** The buffer to hand over with a message that is, or begins with, a chunk. */
export function transferOf(value: unknown): ArrayBuffer[] {
  const { data, shape } = (value ?? {}) as Partial<Chunk>;
  return data && shape ? [data.buffer as ArrayBuffer] : [];
}
