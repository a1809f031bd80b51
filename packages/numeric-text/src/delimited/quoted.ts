import Papa from 'papaparse';
import { LIMITS } from '../limits.js';

export const UNCLOSED = -1;
/** The quote is part of the text, as in `"Big" Joe`. */
export const STRAY = -2;

/** Finds the ends of quoted cells. Papa Parse reads their grammar; this turns its answer into an offset. */
export class QuotedCells {
  private readonly parser: Papa.Parser;

  constructor(
    private readonly text: string,
    private readonly delimiter: string,
  ) {
    this.parser = new Papa.Parser({ delimiter, newline: '\n', preview: 1 });
  }

  /** The offset after the quote that closes the one at `start`, or UNCLOSED or STRAY. */
  end(start: number): number {
    const next = this.text.indexOf('"', start + 1);
    if (next < 0 || next - start > LIMITS.lineLength) return UNCLOSED;
    // With no quote inside the cell there is nothing to parse, and a call for each would double the time of a file.
    if (this.endsCell(next + 1)) return next + 1;
    for (let size = next - start; ; size *= 2) {
      const { data, errors }: Papa.ParseResult<string[]> = this.parser.parse(
        this.window(start, size),
        0,
        false,
      );
      const fault = errors.find(({ index }) => index === 1);
      if (!fault) return start + data[0][0].replaceAll('"', '""').length + 2;
      if (fault.code === 'InvalidQuotes') return STRAY;
      if (start + size >= this.text.length || size > LIMITS.lineLength) return UNCLOSED;
    }
  }

  private endsCell(pos: number): boolean {
    const character = this.text[pos] ?? '\n';
    return character === this.delimiter || character === '\n' || character === '\r';
  }

  /** At least `size` characters, cut between cells. Line ends and blanks become the one kind that the parser is set to. */
  private window(start: number, size: number): string {
    let end = start + size;
    while (!this.endsCell(end)) end++;
    const window = `${this.text.slice(start, end).replaceAll('\r', '\n')}\n`;
    return this.delimiter === ' ' ? window.replaceAll('\t', ' ') : window;
  }
}
