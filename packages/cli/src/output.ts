import { randomUUID } from 'node:crypto';
import {
  closeSync,
  constants,
  fchmodSync,
  fstatSync,
  fsyncSync,
  openSync,
  renameSync,
  rmSync,
  type Stats,
  writeFileSync,
} from 'node:fs';
import { access, readlink, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { attempt } from './messages.js';

interface Output {
  /** False once the reader has closed the pipe. */
  write(bytes: Uint8Array): Promise<boolean>;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const drafts = new Set<string>();

function removeDrafts(): void {
  for (const draft of drafts) rmSync(draft, { force: true });
}

/** Only once there is a draft: a handler cannot run during a long fit, and would keep Ctrl+C from ending it. */
function watchDraft(path: string): void {
  if (drafts.size === 0) {
    process.once('exit', removeDrafts);
    for (const signal of SIGNALS) {
      process.once(signal, () => {
        removeDrafts();
        process.kill(process.pid, signal);
      });
    }
  }
  drafts.add(path);
}

async function unlessClosed(write: () => void | Promise<void>): Promise<boolean> {
  try {
    await write();
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EPIPE') return false;
    throw error;
  }
}

export const standardOutput: Output = {
  write: (bytes) =>
    attempt('write to standard output', () =>
      unlessClosed(
        () =>
          new Promise((done, reject) =>
            process.stdout.write(bytes, (error) => (error ? reject(error) : done())),
          ),
      ),
    ),
};

/** A file that is written under a temporary name beside it. A device or a pipe is written directly. */
export class OutputFile implements Output {
  private descriptor?: number;

  private constructor(
    private readonly name: string,
    /** With links resolved. */
    readonly path: string,
    /** Of the file that is there now. */
    readonly stats: Stats | undefined,
    private readonly replacesInput: boolean,
    /** Absent for what is written directly. */
    private readonly draft?: string,
  ) {}

  /** Fails at once if the file could not be written later. */
  static check(name: string, input: Stats): Promise<OutputFile> {
    return attempt(`write ${name}`, async () => {
      const stats = await stat(name).catch(() => undefined);
      if (stats?.isDirectory() || /[/\\]$|^$/.test(name)) throw new Error('it is a folder.');
      if (stats) await access(name, constants.W_OK);
      // `-o /dev/stdout >> log` must add to the log, not replace it.
      const redirected = sameFile(stats, fstatSync(1)) && !sameFile(stats, input);
      if (stats && (redirected || !stats.isFile())) return new OutputFile(name, name, stats, false);
      const path = await targetOf(name);
      await access(dirname(path), constants.W_OK);
      const draft = join(dirname(path), `.whiten-${randomUUID()}.tmp`);
      return new OutputFile(name, path, stats, sameFile(stats, input), draft);
    });
  }

  write(bytes: Uint8Array): Promise<boolean> {
    return attempt(`write ${this.name}`, () => unlessClosed(() => writeFileSync(this.open(), bytes)));
  }

  /** Gives the file its name. Until then, any file of that name is untouched. */
  commit(): Promise<void> {
    return attempt(`write ${this.name}`, () => {
      // The only copy of the data must be on disk before the old one goes.
      if (this.replacesInput) fsyncSync(this.open());
      closeSync(this.open());
      if (this.draft) renameSync(this.draft, this.path);
    });
  }

  private open(): number {
    if (this.descriptor !== undefined) return this.descriptor;
    if (this.draft) watchDraft(this.draft);
    this.descriptor = this.draft ? openSync(this.draft, 'wx', this.stats?.mode) : openSync(this.path, 'a');
    if (this.draft && this.stats) fchmodSync(this.descriptor, this.stats.mode);
    return this.descriptor;
  }
}

/** The path with its links resolved, also one that leads to no file yet. */
async function targetOf(name: string): Promise<string> {
  try {
    return await realpath(name);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    const folder = await realpath(dirname(name));
    const link = await readlink(name).catch(() => undefined);
    return link === undefined ? join(folder, basename(name)) : targetOf(resolve(folder, link));
  }
}

export function sameFile(a: Stats | undefined, b: Stats | undefined): boolean {
  return a?.isFile() === true && a.ino === b?.ino && a.dev === b.dev;
}
