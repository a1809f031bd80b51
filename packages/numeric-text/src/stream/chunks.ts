import type { Grid, Scanner } from '../grid.js';
import { LIMITS } from '../limits.js';
import { lineStarts, Source } from '../source.js';
import type { ReadOptions } from '../types.js';

/** Whole records of a text. Its grid is valid until the next chunk is asked for. */
export interface Chunk {
  grid: Grid;
  /** Where the records end in the grid's text. */
  end: number;
  first: boolean;
  final: boolean;
}

/** Up to this length a text is read whole; past it, this much shows its form. It holds any one line. */
export const HEAD_LENGTH = LIMITS.lineLength + 100_000;
/** The last chunk is at least this long, so that it holds any totals and footnotes with some rows above them. */
const TAIL_LENGTH = 4096;

/** The offset after the last line end before `limit`, or 0. It never parts CR from LF. */
export function lastLineEnd(text: string, limit: number): number {
  for (let end = Math.min(limit, text.length - 1); end > 0; end--) {
    if (text[end - 1] === '\n' || (text[end - 1] === '\r' && text[end] !== '\n')) return end;
  }
  return 0;
}

export async function* chunksOf(
  pieces: AsyncIterable<string>,
  scanner: Scanner,
  read: ReadOptions,
): AsyncIterable<Chunk> {
  let before = { lines: 0, characters: 0 };
  let pending = '';
  const scan = (length: number, final: boolean): Chunk => {
    const source = new Source(pending.slice(0, length), read, before);
    const first = before.characters === 0;
    const { grid, end } = scanner.scan(source, { first, final });
    if (pending.length > LIMITS.lineLength)
      refuseLongRecord(source, end, final ? end : pending.length - TAIL_LENGTH);
    before = {
      lines: before.lines + countLineEnds(pending.slice(0, end)),
      characters: before.characters + end,
    };
    pending = pending.slice(end);
    return { grid, end, first, final };
  };
  for await (const piece of pieces) {
    pending += piece;
    if (pending.length < (before.characters === 0 ? HEAD_LENGTH : 2 * TAIL_LENGTH)) continue;
    const chunk = scan(lastLineEnd(pending, pending.length - TAIL_LENGTH), false);
    if (chunk.end > 0) yield chunk;
  }
  yield scan(pending.length, true);
}

function countLineEnds(text: string): number {
  let count = text.includes('\r') ? (text.match(/\r(?!\n)/g)?.length ?? 0) : 0;
  for (let i = text.indexOf('\n'); i >= 0; i = text.indexOf('\n', i + 1)) count++;
  return count;
}

/** The record that starts at `end` is unfinished, and reaches at least to `reach`. */
function refuseLongRecord(source: Source, end: number, reach: number): void {
  const starts = lineStarts(source.text.slice(0, end));
  const long = starts.find((start, i) => (starts[i + 1] ?? reach) - start > LIMITS.lineLength);
  if (long === undefined) return;
  const limit = LIMITS.lineLength.toLocaleString('en');
  throw source.error(
    'limit',
    long,
    long,
    ` starts a record of more than ${limit} characters. Is a quote or a bracket left open?`,
  );
}
