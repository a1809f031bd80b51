import script from '../../generated/worker.js';
import { WhitenError } from '../errors.js';
import { type Host, type Jobs, type Reply, type Thread, transferOf } from './protocol.js';
import { type AsyncOptions, type Signal, throwIfAborted } from './settings.js';

interface Waiting {
  resolve(result: never): void;
  reject(error: unknown): void;
}

/** The workers of one call. An abort or a failure rejects every job, running or yet to come. */
export class Pool {
  /** The workers' numbers. */
  readonly workers: number[];
  readonly #threads: { thread: Thread; waiting: Waiting[] }[] = [];
  readonly #signal: Signal | undefined;
  readonly #abort = (): void => this.stop(this.#signal?.reason);
  #stopped: { reason: unknown } | undefined;

  constructor(host: Host, size: number, signal: Signal | undefined, onSweep: (fraction: number) => void) {
    this.workers = Array.from({ length: size }, (_, worker) => worker);
    this.#signal = signal;
    signal?.addEventListener('abort', this.#abort);
    const fail = (cause: unknown): void =>
      this.stop(
        new WhitenError(
          'environment',
          `A worker did not run (${cause}). Under a content security policy, add blob: to worker-src.`,
        ),
      );
    try {
      for (let i = 0; i < size; i++) {
        const waiting: Waiting[] = [];
        this.#threads.push({
          waiting,
          thread: host.start(script, (reply) => this.#receive(reply, waiting, onSweep), fail),
        });
      }
    } catch (cause) {
      fail(cause);
    }
  }

  /** A worker takes its jobs in order. */
  run<Job extends keyof Jobs>(
    worker: number,
    job: Job,
    ...args: Parameters<Jobs[Job]>
  ): Promise<ReturnType<Jobs[Job]>> {
    if (this.#stopped) return Promise.reject(this.#stopped.reason);
    const { thread, waiting } = this.#threads[worker];
    return new Promise((resolve, reject) => {
      thread.post({ job, args }, transferOf(args[0]));
      waiting.push({ resolve, reject });
    });
  }

  stop(reason?: unknown): void {
    if (this.#stopped) return;
    this.#stopped = { reason };
    this.#signal?.removeEventListener('abort', this.#abort);
    for (const { thread, waiting } of this.#threads) {
      thread.stop();
      for (const { reject } of waiting.splice(0)) reject(reason);
    }
  }

  #receive(reply: Reply, waiting: Waiting[], onSweep: (fraction: number) => void): void {
    if (this.#stopped) return;
    try {
      if ('fraction' in reply) onSweep(reply.fraction);
      else if ('result' in reply) waiting.shift()?.resolve(reply.result as never);
      else waiting.shift()?.reject(new WhitenError(reply.code, ...reply.parts));
    } catch (error) {
      this.stop(error);
    }
  }
}

/** Starts no more workers than there are chunks, and stops them when `use` settles. */
export async function withPool<Result>(
  host: Host,
  chunks: number,
  { workers, signal, onProgress }: AsyncOptions,
  use: (pool: Pool) => Promise<Result>,
): Promise<Result> {
  throwIfAborted(signal);
  const size = Math.min(chunks, workers ?? Math.min(8, host.cores));
  const pool = new Pool(host, size, signal, (fraction) => onProgress?.({ phase: 'eigensolver', fraction }));
  try {
    return await use(pool);
  } finally {
    pool.stop();
  }
}
