import { SingleBar } from 'cli-progress';

/** Smaller files are done before a bar could be read. */
const LEAST_SIZE = 8_000_000;

/** Passes the blocks of a file on, with a bar on standard error if that is a terminal. */
export async function* withProgress(
  blocks: AsyncIterable<Buffer>,
  label: string,
  size: number,
): AsyncIterable<Buffer> {
  const format = `${label} {bar} {percentage}% of ${Math.round(size / 1e6)} MB, {eta_formatted} left`;
  const shown = size >= LEAST_SIZE && process.stderr.isTTY;
  const bar = shown
    ? new SingleBar({
        format,
        barsize: 30,
        barCompleteChar: '█',
        barIncompleteChar: '░',
        clearOnComplete: true,
        linewrap: true,
        etaBuffer: 200,
      })
    : undefined;
  bar?.start(size, 0);
  try {
    for await (const block of blocks) {
      bar?.increment(block.length);
      yield block;
    }
  } finally {
    bar?.stop();
  }
}
