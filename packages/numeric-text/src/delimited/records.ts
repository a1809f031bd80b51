import { type Cells, isNumber } from '../cells.js';
import { classify, isBlank } from '../numbers/classify.js';
import { readPlain } from '../numbers/plain.js';
import { endOfLine, nextLine } from '../source.js';
import type { Span } from '../types.js';
import { QuotedCells, STRAY, UNCLOSED } from './quoted.js';

export interface Dialect {
  delimiter: string;
  /** Pipes at the ends of a line are borders, `\|` is an escape, and quotes are plain text. */
  markdown: boolean;
}

/** `unsure` starts like a comment but may be a row, as "#ff0000,1,2" is. */
export type LineKind = 'record' | 'unsure' | 'comment' | 'rule';

const COMMENT =
  /[^\S\r\n]*(?:```|~~~|\/\/|[#%]+(?: |$)|sep=.$|\[\d+ rows x \d+ columns\]$|\(\d+ rows?\)$|(?:Name: .*, )?dtype: \w+$)/my;
const UNSURE = /[^\S\r\n]*[#%]/y;
const RULE = /(?=[^\r\n]*?(?:[-=─═]{3}|\| ?:?-+:?\||\| :?--?: \||\| :--? \||\| -- \|))[-=─═+|:┼ \t]+$/my;
const WORD = /\S*/y;
/** A no-break space between thousands is part of the number. */
const THOUSANDS = /(?<=\d)[\u00a0\u202f]\d{3}(?!\d)\S*/y;
const TRAILING_COMMENT = /(?:#|\/\/) /y;

function matches(pattern: RegExp, text: string, pos: number): boolean {
  pattern.lastIndex = pos;
  return pattern.test(text);
}

/** Cuts records into cells that remember where they stand, which writing back needs. */
export class RecordReader {
  /** Where the next record starts. */
  pos = 0;
  /** Where the last record ended, before its line end. */
  end = 0;
  /** Where a quote that never closes was met, or -1. Reading stops there. */
  unclosed = -1;
  private readonly separator: number;
  private readonly spaced: boolean;
  private readonly quoted: QuotedCells;

  constructor(
    private readonly text: string,
    private readonly dialect: Dialect,
    private readonly cells: Cells,
  ) {
    this.separator = dialect.delimiter.charCodeAt(0);
    this.spaced = dialect.delimiter === ' ';
    this.quoted = new QuotedCells(text, dialect.delimiter);
  }

  /** What the line at `pos` is. */
  peek(): LineKind {
    const { text, pos } = this;
    const digit = text.charCodeAt(text.charCodeAt(pos) === 45 && pos + 1 < text.length ? pos + 1 : pos);
    if (digit >= 48 && digit <= 57) return 'record';
    if (matches(COMMENT, text, pos)) return 'comment';
    if (matches(UNSURE, text, pos)) return this.spaced ? 'comment' : 'unsure';
    return matches(RULE, text, pos) ? 'rule' : 'record';
  }

  skipLine(): void {
    this.pos = nextLine(this.text, this.pos);
  }

  /** Appends the cells of the next record, and returns how many there are. */
  read(): number {
    const { text, cells, separator, spaced } = this;
    const length = text.length;
    const first = cells.length;
    let pos = this.pos;
    if (this.dialect.markdown) {
      const border = this.skipBlanks(pos);
      if (text[border] === '|') pos = border + 1;
    }
    for (;;) {
      const start = this.skipBlanks(pos);
      if ((spaced || (this.dialect.markdown && cells.length > first)) && this.endsRecord(start)) {
        pos = endOfLine(text, start);
        break;
      }
      const cell = cells.add();
      pos = readPlain(text, start, cells, cell);
      let code = pos < 0 ? 0 : pos < length ? text.charCodeAt(pos) : 10;
      if (code !== separator && code !== 10 && code !== 13) {
        pos = this.readOther(start, cell);
        code = pos < length ? text.charCodeAt(pos) : 10;
      }
      if (code === 10 || code === 13) break;
      pos++;
    }
    this.end = pos;
    this.pos =
      pos + 1 >= length
        ? length
        : text.charCodeAt(pos) === 13 && text.charCodeAt(pos + 1) === 10
          ? pos + 2
          : pos + 1;
    return cells.length - first;
  }

  /** A cell with its quotes, if it has any. */
  outer(cell: number): Span {
    const { text, cells } = this;
    let start = cells.start[cell];
    let end = cells.end[cell];
    while (start > 0 && this.isPadding(start - 1)) start--;
    while (end < text.length && this.isPadding(end)) end++;
    const tight = start === cells.start[cell] && end === cells.end[cell];
    // Between blanks, the quotes on either side may be those of the neighbours.
    const quoted =
      !this.dialect.markdown && text[start - 1] === '"' && text[end] === '"' && (tight || !this.spaced);
    return quoted ? { start: start - 1, end: end + 1 } : { start: cells.start[cell], end: cells.end[cell] };
  }

  content(cell: number): string {
    const start = this.cells.start[cell];
    if (start < 0) return '';
    const raw = this.text.slice(start, this.cells.end[cell]);
    if (this.dialect.markdown) return raw.replaceAll('\\|', '|');
    return this.outer(cell).start < start ? raw.replaceAll('""', '"') : raw;
  }

  /** How many of the cells from `first` up to `end` are numbers, and how many are not empty. */
  count(first: number, end: number): { numbers: number; filled: number } {
    let numbers = 0;
    let filled = 0;
    for (let cell = first; cell < end; cell++) {
      if (isNumber(this.cells.kind[cell])) numbers++;
      if (this.cells.end[cell] > this.cells.start[cell]) filled++;
    }
    return { numbers, filled };
  }

  private isPadding(pos: number): boolean {
    const code = this.text.charCodeAt(pos);
    return isBlank(code) && (this.spaced || code !== this.separator);
  }

  private skipBlanks(from: number): number {
    let pos = from;
    while (pos < this.text.length && this.isPadding(pos)) pos++;
    return pos;
  }

  private endsRecord(pos: number): boolean {
    const code = pos < this.text.length ? this.text.charCodeAt(pos) : 10;
    if (code === 10 || code === 13) return true;
    return this.spaced && (code === 35 || code === 47) && matches(TRAILING_COMMENT, this.text, pos);
  }

  /** Reads a cell that is not a bare number, and returns the offset of the delimiter or line end after it. */
  private readOther(start: number, cell: number): number {
    const { text, cells } = this;
    const closed = text[start] === '"' && !this.dialect.markdown ? this.quoted.end(start) : STRAY;
    if (closed >= 0) {
      classify(text, start + 1, closed - 1, cells, cell);
      return this.spaced ? closed : this.delimiterAfter(closed);
    }
    if (closed === UNCLOSED) this.unclosed = start;
    const end = closed === UNCLOSED ? text.length : this.delimiterAfter(start);
    classify(text, start, end, cells, cell);
    return end;
  }

  private delimiterAfter(start: number): number {
    const { text, separator } = this;
    let pos = start;
    if (this.spaced) {
      if (matches(WORD, text, pos)) pos = WORD.lastIndex;
      while (matches(THOUSANDS, text, pos)) pos = THOUSANDS.lastIndex;
      return pos;
    }
    for (; pos < text.length; pos++) {
      const code = text.charCodeAt(pos);
      if (code === 10 || code === 13) break;
      if (code === separator && !(this.dialect.markdown && text[pos - 1] === '\\')) break;
    }
    return pos;
  }
}
