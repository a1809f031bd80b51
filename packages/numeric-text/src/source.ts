import { type ErrorCode, TextError } from './errors.js';
import { Mirror } from './mirror.js';
import type { Ambiguity, Place, ReadOptions, Span } from './types.js';

/** The index of the last entry of a sorted list that is at most `value`. */
function lastAtMost(sorted: readonly number[], value: number): number {
  let low = 0;
  for (let high = sorted.length - 1; low < high; ) {
    const middle = (low + high + 1) >> 1;
    if (sorted[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function lineStarts(text: string): number[] {
  const starts = [0];
  for (const lineEnd = /\r\n?|\n/g; lineEnd.test(text); ) starts.push(lineEnd.lastIndex);
  return starts;
}

export function startOfLine(text: string, offset: number): number {
  let start = offset;
  while (start > 0 && text[start - 1] !== '\n' && text[start - 1] !== '\r') start--;
  return start;
}

const REST_OF_LINE = /[^\r\n]*/y;

export function endOfLine(text: string, offset: number): number {
  REST_OF_LINE.lastIndex = offset;
  return REST_OF_LINE.test(text) ? REST_OF_LINE.lastIndex : text.length;
}

export function nextLine(text: string, offset: number): number {
  const end = endOfLine(text, offset);
  return Math.min(text.length, end + (text.startsWith('\r\n', end) ? 2 : 1));
}

/** The text being read (a document, some spans of it, or one chunk of a stream), and how to speak of places in it. */
export class Source {
  /** The spans, joined by line ends. */
  readonly text: string;
  readonly mirror: Mirror;
  readonly spans: readonly Span[];
  readonly ambiguities: Ambiguity[] = [];
  readonly notes: string[] = [];
  private readonly spanStarts: number[] = [];
  private lines?: number[];

  constructor(
    readonly document: string,
    readonly options: ReadOptions,
    /** What came before this chunk of a stream. */
    private readonly before = { lines: 0, characters: 0 },
  ) {
    this.spans = options.selection ?? [{ start: 0, end: document.length }];
    this.text = this.spans.map(({ start, end }) => document.slice(start, end)).join('\n');
    this.mirror = new Mirror(this.text);
    let offset = 0;
    for (const { start, end } of this.spans) {
      this.spanStarts.push(offset);
      offset += end - start + 1;
    }
  }

  /** Takes offsets in `text`. */
  place(start: number, end = start): Place {
    const span = lastAtMost(this.spanStarts, start);
    const offset = this.spans[span].start + start - this.spanStarts[span];
    this.lines ??= lineStarts(this.document);
    const line = lastAtMost(this.lines, offset);
    return {
      start: this.before.characters + offset,
      end: this.before.characters + Math.min(offset + end - start, this.spans[span].end),
      line: this.before.lines + line,
      character: offset - this.lines[line],
    };
  }

  /** An error whose message is "Line 12" followed by `rest`. */
  error(code: ErrorCode, start: number, end: number, rest: string): TextError {
    const place = this.place(start, end);
    return new TextError(code, `Line ${place.line + 1}${rest}`, { place });
  }

  setting(name: string, value?: unknown): string {
    const shown = typeof value === 'string' ? `'${value}'` : value;
    return this.options.wording?.option?.(name, value) ?? (value === undefined ? name : `${name}: ${shown}`);
  }

  /** Returns the likelier of two readings if guessing is allowed, and throws if it is not. */
  choose<Value extends string | boolean>(
    option: Ambiguity['option'],
    cause: string,
    span: Span,
    choices: { value: Value; label: string }[],
  ): Value {
    const ways = choices.map(({ value, label }) => `${this.setting(option, value)} for ${label}`);
    const ambiguity = { option, choices, message: `${cause} Use ${ways.join(', or ')}.` };
    if (!this.options.guess) {
      throw new TextError('format', ambiguity.message, {
        ambiguity,
        option,
        place: this.place(span.start, span.end),
      });
    }
    this.ambiguities.push(ambiguity);
    return choices[0].value;
  }
}
