import { ProgressLocation, window } from 'vscode';
import type { Answers, Request, Task } from '../shared/jobs.js';
import type { Engine, Watch } from './engine.js';

/** Work that ends sooner than this shows no progress. */
const QUIET_MS = 400;

/** A notification turns `[text](command:…)` into a link, and messages quote the user's text. */
export function plain(message: string): string {
  return `Whiten: ${message.replaceAll('](', ']\u200b(')}`;
}

/** Runs a command's work, and tells the user if it fails. */
export async function reporting(work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
  } catch (error) {
    void window.showErrorMessage(plain(error instanceof Error ? error.message : String(error)));
  }
}

/** Runs a job whose problem, if it has one, is thrown. Undefined if the user cancels it. */
export async function runWithProgress<T extends Task>(
  engine: Engine,
  task: T,
  request: Request,
): Promise<Answers[T] | undefined> {
  const answer = await withProgress((watch) => engine.run(task, request, watch));
  if (answer?.kind === 'problem') throw new Error(answer.message);
  return answer;
}

/** Runs a job with a notification that shows its stage and can cancel it. */
export async function withProgress<T>(job: (watch: Watch) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  let message = 'Starting';
  let show = (): void => undefined;
  const done = job({
    signal: controller.signal,
    onProgress: (stage) => {
      message = stage;
      show();
    },
  });
  const timer = setTimeout(() => {
    window.withProgress(
      { location: ProgressLocation.Notification, title: 'Whiten', cancellable: true },
      (progress, token) => {
        token.onCancellationRequested(() => controller.abort());
        show = () => progress.report({ message });
        show();
        return done;
      },
    );
  }, QUIET_MS);
  return done.finally(() => clearTimeout(timer));
}
