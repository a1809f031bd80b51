import type { Table } from '../data/table.js';

/** The part of an AbortSignal that is used. */
export interface Signal {
  readonly aborted: boolean;
  readonly reason?: unknown;
  addEventListener(type: 'abort', listener: () => void): void;
  removeEventListener(type: 'abort', listener: () => void): void;
}

export interface Progress {
  /** A whitening fit passes over the `rows`, then runs the eigensolver. */
  phase: 'rows' | 'eigensolver';
  /** Of this phase, from 0 to 1. The eigensolver's is an estimate. */
  fraction: number;
}

export interface AsyncOptions {
  /** The most workers to start. Default: one per core, up to 8. */
  workers?: number;
  signal?: Signal;
  onProgress?: (progress: Progress) => void;
}

export const ASYNC_OPTIONS = ['workers', 'signal', 'onProgress'];

export function throwIfAborted(signal?: Signal): void {
  if (signal?.aborted) throw signal.reason;
}

/** Operations that take less time than starting a worker. */
const SMALL_JOB = 2e7;

/** Whether to stay on the calling thread. Reading a value costs about 16 operations, and the eigensolver 30 d^3. */
export function isSmall({ rows, columns }: Table, whitening: boolean, solves: boolean): boolean {
  const operations =
    rows * columns * (16 + (whitening ? columns : 0)) + (whitening && solves ? 30 * columns ** 3 : 0);
  return operations <= SMALL_JOB || rows === 0;
}
