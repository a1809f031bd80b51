import { randomUUID } from 'node:crypto';
import type { Stats } from 'node:fs';
import { type FileHandle, open, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { WhitenError } from '@whiten/core';
import { attempt } from './messages.js';

/** Few reads, yet under the 128 kB from which V8 treats a string as a large object. */
const BLOCK_SIZE = 120_000;

/** A file that can be read more than once. What comes through a pipe is first copied to a temporary file. */
export class InputFile {
  private constructor(
    readonly name: string,
    private readonly handle: FileHandle,
    readonly stats: Stats,
  ) {}

  static open(path: string | undefined): Promise<InputFile> {
    const name = path ?? 'standard input';
    return attempt(`read ${name}`, async () => {
      let handle = path === undefined ? await spool(process.stdin) : await open(path);
      if (!(await handle.stat()).isFile()) handle = await spool(handle.createReadStream());
      return new InputFile(name, handle, await handle.stat());
    });
  }

  /** A block is valid until the next is asked for. */
  async *blocks(): AsyncIterable<Buffer> {
    const buffers = [Buffer.allocUnsafe(BLOCK_SIZE), Buffer.allocUnsafe(BLOCK_SIZE)];
    const readAt = (position: number): Promise<Buffer> =>
      attempt(`read ${this.name}`, async () => {
        const [buffer] = buffers.reverse();
        const { bytesRead } = await this.handle.read(
          buffer,
          0,
          Math.min(BLOCK_SIZE, this.stats.size - position),
          position,
        );
        return buffer.subarray(0, bytesRead);
      });
    // The next block is read while this one is worked on.
    let position = 0;
    for (let block = await readAt(0); block.length > 0; ) {
      position += block.length;
      const next = readAt(position);
      next.catch(() => {});
      yield block;
      block = await next;
    }
    const { size, mtimeMs } = await this.handle.stat();
    if (size !== this.stats.size || mtimeMs !== this.stats.mtimeMs) {
      throw new WhitenError('state', `${this.name} changed while it was being read.`);
    }
  }

  close(): Promise<void> {
    return this.handle.close();
  }
}

/** The copy has no name from the start, so nothing is left of it however the process ends. */
async function spool(stream: AsyncIterable<Uint8Array>): Promise<FileHandle> {
  const path = join(tmpdir(), `whiten-${randomUUID()}`);
  const action = `copy it to ${tmpdir()}`;
  const handle = await attempt(action, () => open(path, 'wx+', 0o600));
  await unlink(path);
  for await (const bytes of stream) await attempt(action, () => handle.appendFile(bytes));
  return handle;
}
