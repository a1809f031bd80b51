import Papa from 'papaparse';
import { LIMITS } from '../limits.js';

export const UNCLOSED = -1;
/** The quote is part of the text, as in `"Big" Joe`. */
export const STRAY = -2;

const WINDOW = 256;
/** After a quote that the parser could not place, such as one behind a blank, the next is likely to be one too. */
const SHORT_WINDOW = 8;

/** Finds the ends of quoted cells. Papa Parse reads their grammar, a window of text at a time; this recovers the offsets. */
export class QuotedCells {
  private readonly parser: Papa.Parser;
  /** The start and the end of each quoted cell in the last window. */
  private spans: number[] = [];
  private next = 0;
  private windowEnd = 0;

  constructor(
    private readonly text: string,
    private readonly delimiter: string,
  ) {
    this.parser = new Papa.Parser({ delimiter, newline: '\n' });
  }

  /** The offset after the quote that closes the one at `start`, or UNCLOSED or STRAY. */
  end(start: number): number {
    while (this.next < this.spans.length && this.spans[this.next] < start) this.next += 2;
    if (this.spans[this.next] === start) return this.spans[this.next + 1];
    for (
      let size = start < this.windowEnd - 1 && this.spans.length <= 2 ? SHORT_WINDOW : WINDOW;
      ;
      size *= 2
    ) {
      const window = this.window(start, size);
      this.windowEnd = Math.max(this.windowEnd, start + window.length);
      const { data, errors }: Papa.ParseResult<string[]> = this.parser.parse(window, 0, false);
      const faultAt = errors.length > 0 ? (errors[0].index ?? 1) - 1 : window.length;
      if (faultAt > 0) {
        this.locate(data, window.slice(0, faultAt), start);
        return this.spans[1];
      }
      if (errors[0].code === 'InvalidQuotes') return STRAY;
      if (start + size >= this.text.length || size > LIMITS.lineLength) return UNCLOSED;
    }
  }

  /** At least `size` characters, cut between cells. Line ends and blanks become the one kind that the parser is set to. */
  private window(start: number, size: number): string {
    const { text, delimiter } = this;
    let end = start + size;
    while (end < text.length && text[end] !== delimiter && text[end] !== '\n' && text[end] !== '\r') end++;
    const window = `${text.slice(start, end).replaceAll('\r', '\n')}\n`;
    return delimiter === ' ' ? window.replaceAll('\t', ' ') : window;
  }

  private locate(rows: string[][], window: string, base: number): void {
    this.spans = [];
    this.next = 0;
    let pos = 0;
    for (const row of rows) {
      for (const cell of row) {
        if (pos >= window.length) return;
        if (window[pos] === '"') {
          let end = pos + cell.length + 2;
          for (let i = cell.indexOf('"'); i >= 0; i = cell.indexOf('"', i + 1)) end++;
          this.spans.push(base + pos, base + end);
          pos = end;
          while (pos < window.length && window[pos] !== this.delimiter && window[pos] !== '\n') pos++;
        } else pos += cell.length;
        pos++;
      }
    }
  }
}
