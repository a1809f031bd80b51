import script from '../../generated/worker.js';
import { WhitenError } from '../errors.js';
import { type Host, type Jobs, type Reply, type Thread, transferOf } from './protocol.js';

/** The part of an AbortSignal that is used. */
export interface Signal {
  readonly aborted: boolean;
  readonly reason?: unknown;
  addEventListener(type: 'abort', listener: () => void): void;
  removeEventListener(type: 'abort', listener: () => void): void;
}

interface Waiting {
  resolve(result: never): void;
  reject(error: unknown): void;
}

/** The workers of one call. An abort or a failure rejects every job, running or yet to come. */
export class Pool {
  readonly #workers: { thread: Thread; waiting: Waiting[] }[] = [];
  readonly #signal: Signal | undefined;
  readonly #abort = (): void => this.stop(this.#signal?.reason);
  #stopped: { reason: unknown } | undefined;

  constructor(host: Host, size: number, signal: Signal | undefined, onSweep: (fraction: number) => void) {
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
        this.#workers.push({
          waiting,
          thread: host.start(script, (reply) => this.#receive(reply, waiting, onSweep), fail),
        });
      }
    } catch (cause) {
      fail(cause);
    }
  }

  get size(): number {
    return Math.max(1, this.#workers.length);
  }

  /** A worker takes its jobs in order. */
  run<Job extends keyof Jobs>(
    worker: number,
    job: Job,
    ...args: Parameters<Jobs[Job]>
  ): Promise<ReturnType<Jobs[Job]>> {
    if (this.#stopped) return Promise.reject(this.#stopped.reason);
    const { thread, waiting } = this.#workers[worker];
    return new Promise((resolve, reject) => {
      thread.post({ job, args }, transferOf(args[0]));
      waiting.push({ resolve, reject });
    });
  }

  stop(reason?: unknown): void {
    if (this.#stopped) return;
    this.#stopped = { reason };
    this.#signal?.removeEventListener('abort', this.#abort);
    for (const { thread, waiting } of this.#workers) {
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
