import type { Answers, FromWorker, Request, Task, ToWorker } from '../shared/jobs.js';
import type { Problem } from '../shared/preview.js';

interface Thread {
  postMessage(job: ToWorker): void;
  terminate(): unknown;
}

export type Spawn = (
  receive: (message: FromWorker) => void,
  fail: (reason: string) => void,
) => Promise<Thread>;

export interface Watch {
  signal?: AbortSignal;
  onProgress?(stage: string): void;
}

/** How long an abandoned job may run on. Most finish in this time, which keeps the worker warm. */
const GRACE_MS = 250;
/** An idle worker gives its memory back after this long. */
const IDLE_MS = 5 * 60_000;

/** Runs jobs in a worker, one at a time. */
export class Engine {
  private worker?: { thread: Promise<Thread>; document?: string; model?: string };
  private queue: Promise<unknown> = Promise.resolve();
  private receive?: (message: FromWorker | undefined) => void;
  private idle?: ReturnType<typeof setTimeout>;

  constructor(private readonly spawn: Spawn) {}

  /** Resolves to undefined if the signal is raised first. */
  run<T extends Task>(
    task: T,
    request: Request,
    watch: Watch = {},
  ): Promise<Answers[T] | Problem | undefined> {
    const turn = this.queue.then(() => (watch.signal?.aborted ? undefined : this.send(task, request, watch)));
    this.queue = turn;
    return turn as Promise<Answers[T] | Problem | undefined>;
  }

  /** Stops the worker and its job. The next job starts another. */
  dispose(): void {
    this.worker?.thread.then(
      (thread) => thread.terminate(),
      () => undefined,
    );
    this.worker = undefined;
    this.receive?.(undefined);
    clearTimeout(this.idle);
  }

  private send(
    task: Task,
    { document, model, ...rest }: Request,
    { signal, onProgress }: Watch,
  ): Promise<FromWorker | undefined> {
    clearTimeout(this.idle);
    return new Promise((resolve) => {
      let grace: ReturnType<typeof setTimeout> | undefined;
      const abandon = (): void => {
        grace = setTimeout(() => this.dispose(), GRACE_MS);
      };
      signal?.addEventListener('abort', abandon);
      this.receive = (message) => {
        if (message?.kind === 'progress') {
          if (!signal?.aborted) onProgress?.(message.stage);
          return;
        }
        this.receive = undefined;
        signal?.removeEventListener('abort', abandon);
        clearTimeout(grace);
        this.idle = setTimeout(() => this.dispose(), IDLE_MS);
        resolve(signal?.aborted ? undefined : message);
      };

      this.worker ??= this.start();
      const { worker } = this;
      const job: ToWorker = { task, ...rest };
      if (worker.document !== document.key) job.text = document.text;
      if (worker.model !== model?.key) job.model = model ?? null;
      worker.document = document.key;
      worker.model = model?.key;
      worker.thread.then(
        (thread) => thread.postMessage(job),
        () => undefined,
      );
    });
  }

  private start(): { thread: Promise<Thread> } {
    // A worker that was stopped may still have messages on their way.
    const receive = (message: FromWorker): void => {
      if (this.worker === worker) this.receive?.(message);
    };
    const fail = (reason: unknown): void => {
      receive({ kind: 'problem', message: `The background worker stopped: ${reason}` });
      if (this.worker === worker) this.dispose();
    };
    const worker = { thread: this.spawn(receive, fail) };
    worker.thread.catch(fail);
    return worker;
  }
}
