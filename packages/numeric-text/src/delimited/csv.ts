import Papa from 'papaparse';
import { LIMITS } from '../limits.js';
import type { Mirror } from '../mirror.js';

const QUOTE = 34;
/** Characters given to the parser at once: few after a jump, and twice as many each time that all were used. */
const SMALLEST_WINDOW = 64;
const LARGEST_WINDOW = 16_384;

/** CSV as Papa Parse cuts it, cell by cell, with the offsets that writing back needs and Papa Parse does not give. */
export class CsvCells {
  /** The content of the last cell, inside its quotes if it has any. */
  start = 0;
  end = 0;
  private readonly parser: Papa.Parser;
  private readonly separator: number;
  private size = SMALLEST_WINDOW;
  private limit = 0;
  private rows: string[][] = [];
  private row = 0;
  private column = 0;
  /** Where the next of the parsed cells starts. */
  private next = -1;
  /** The first opening quote that the parser found fault with. */
  private fault = -1;
  private stray = false;

  constructor(
    private readonly mirror: Mirror,
    private readonly delimiter: string,
  ) {
    this.parser = new Papa.Parser({ delimiter, newline: '\n' });
    this.separator = delimiter.charCodeAt(0);
  }

  /** Takes the cell that starts at `pos`. Returns the offset of the delimiter or line end after it, or -1 if its quote never closes. */
  take(pos: number): number {
    const { bytes } = this.mirror;
    if (pos !== this.next) this.parse(pos, SMALLEST_WINDOW);
    else if (pos > this.limit) this.parse(pos, Math.min(2 * this.size, LARGEST_WINDOW));
    if (pos === this.fault) return this.takeFaulty(pos);

    const cells = this.rows[this.row];
    const cell = cells[this.column++];
    this.start = pos;
    this.end = pos + cell.length;
    let after = this.end;
    if (bytes[pos] === QUOTE) {
      this.start++;
      this.end = this.start + (cell.includes('"') ? cell.replaceAll('"', '""') : cell).length;
      after = this.boundary(this.end + 1);
    }
    this.next = after + 1;
    if (this.column === cells.length) {
      // To the parser, CR LF is two line ends with an empty row between them.
      const ends = bytes[after] === 13 && bytes[after + 1] === 10 ? 2 : 1;
      this.next = after + ends;
      this.row += ends;
      this.column = 0;
    }
    return after;
  }

  private takeFaulty(pos: number): number {
    const { text, bytes } = this.mirror;
    if (!this.stray) {
      if (this.limit >= text.length || this.limit - pos > LIMITS.lineLength) return -1;
      this.parse(pos, Math.max(this.size, 2 * (this.limit - pos)));
      return this.take(pos);
    }
    // The quote is part of the text, as in `"Big" Joe`.
    let rest = pos;
    while (bytes[rest] === QUOTE) rest++;
    const after = this.take(rest);
    this.start = pos;
    return after;
  }

  /** Parses at least `size` characters, up to the end of a cell. Line ends and blanks become the one kind that the parser is set to. */
  private parse(pos: number, size: number): void {
    const { text } = this.mirror;
    this.size = size;
    this.limit = this.boundary(Math.min(pos + size, text.length));
    const window = `${text.slice(pos, this.limit)}\n`.replaceAll('\r', '\n');
    const { data, errors }: Papa.ParseResult<string[]> = this.parser.parse(
      this.delimiter === ' ' ? window.replace(/[^\S\n]/g, ' ') : window,
      0,
      false,
    );
    this.rows = data;
    this.row = this.column = 0;
    this.next = pos;
    this.fault = errors.length > 0 ? pos + (errors[0].index ?? 1) - 1 : -1;
    this.stray = errors[0]?.code === 'InvalidQuotes';
  }

  /** The first delimiter or line end from `from` on. */
  private boundary(from: number): number {
    const { text, bytes } = this.mirror;
    for (let pos = from; ; pos++) {
      if (bytes[pos] === 10 || bytes[pos] === 13 || text.charCodeAt(pos) === this.separator) return pos;
      if (this.delimiter === ' ' && /\s/.test(text[pos])) return pos;
    }
  }
}
