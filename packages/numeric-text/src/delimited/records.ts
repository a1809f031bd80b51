import { type Cells, isNumber } from '../cells.js';
import { type Mirror, WIDE } from '../mirror.js';
import { classify, isBlank } from '../numbers/classify.js';
import { readPlain } from '../numbers/plain.js';
import { endOfLine, nextLine } from '../source.js';
import type { Span } from '../types.js';
import { CsvCells } from './csv.js';

export interface Dialect {
  delimiter: string;
  /** Pipes at the ends of a line are borders, `\|` is an escape, and quotes are plain text. */
  markdown: boolean;
  /** Between blanks, it takes two of them to end a cell of text. */
  phrases: boolean;
}

/** `unsure` starts like a comment but may be a row, as "#ff0000,1,2" is. */
type LineKind = 'record' | 'unsure' | 'comment' | 'rule';

const COMMENT =
  /[^\S\r\n]*(?:```|~~~|(?:#+|\/\/)(?: |$)|sep=.$|\[\d+ rows x \d+ columns\]$|\(\d+ rows?\)$|(?:Name: .*, )?dtype: \w+$)/my;
const UNSURE = /[^\S\r\n]*(?:[#%]|\/\/)/y;
const RULE = /(?=[-=─═+|:┼ \t]+$).*?(?:[-=─═]{3}|\| ?:?-+:?\||\| :?--?: \||\| :--? \||\| -- \|)/my;
const WORD = /\S+/y;
/** A no-break space between thousands is part of the number. */
const THOUSANDS = /(?<=\d)[\u00a0\u202f]\d{3}(?!\d)\S*/y;
const NEXT_WORD = / \S+/y;
/** What ends a Markdown cell. */
const CELL_END = /(?<!\\)\||[\r\n]/g;
const TRAILING_COMMENT = /(?:#|\/\/) /y;

function isLineEnd(code: number): boolean {
  return code === 10 || code === 13;
}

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
  /** Whether every cell so far was a bare number. */
  private bare = true;
  private readonly text: string;
  private readonly separator: number;
  private readonly spaced: boolean;
  private readonly csv: CsvCells;

  constructor(
    private readonly mirror: Mirror,
    readonly dialect: Dialect,
    private readonly cells: Cells,
  ) {
    this.text = mirror.text;
    this.separator = dialect.delimiter.charCodeAt(0);
    this.spaced = dialect.delimiter === ' ';
    this.csv = new CsvCells(mirror, dialect.delimiter);
  }

  /** What the line at `pos` is. */
  peek(): LineKind {
    const { text, pos } = this;
    const { bytes } = this.mirror;
    const start = this.skipBlanks(pos);
    const code = bytes[bytes[start] === 45 ? start + 1 : start];
    if ((code >= 48 && code <= 57) || code === 34 || isLineEnd(code)) return 'record';
    if (matches(COMMENT, text, pos)) return 'comment';
    if (matches(UNSURE, text, pos)) return this.spaced ? 'comment' : 'unsure';
    return matches(RULE, text, pos) ? 'rule' : 'record';
  }

  skipLine(): void {
    this.pos = nextLine(this.text, this.pos);
  }

  /** Appends the cells of the next record, and returns how many there are. */
  read(): number {
    const { bytes } = this.mirror;
    const first = this.cells.length;
    const pos = this.spaced ? this.readWords() : this.dialect.markdown ? this.readMarkdown() : this.readCsv();
    this.end = pos;
    this.pos = Math.min(this.text.length, pos + (bytes[pos] === 13 && bytes[pos + 1] === 10 ? 2 : 1));
    return this.cells.length - first;
  }

  /** A cell with its quotes, if it has any. */
  outer(cell: number): Span {
    const { text, cells } = this;
    let start = cells.start[cell];
    let end = cells.end[cell];
    while (start > 0 && this.isPadding(start - 1)) start--;
    while (this.isPadding(end)) end++;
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

  private codeAt(pos: number): number {
    const byte = this.mirror.bytes[pos];
    return byte === WIDE ? this.text.charCodeAt(pos) : byte;
  }

  private isPadding(pos: number): boolean {
    const code = this.codeAt(pos);
    return isBlank(code) && (this.spaced || code !== this.separator);
  }

  private skipBlanks(from: number): number {
    let pos = from;
    while (this.isPadding(pos)) pos++;
    return pos;
  }

  /** This and the next two read a record, and return the offset of its line end. */
  private readCsv(): number {
    const { mirror, cells, separator } = this;
    const { bytes } = mirror;
    let pos = this.pos;
    // Reading a number finds its end, so the parser starts at the first cell that is anything else.
    while (this.bare) {
      const end = readPlain(mirror, pos, cells, cells.add());
      if (end >= 0 && isLineEnd(bytes[end])) return end;
      this.bare = end >= 0 && bytes[end] === separator;
      if (this.bare) pos = end + 1;
      else cells.length--;
    }
    for (; ; pos++) {
      // A quote opens a cell after blanks too, as people type it.
      const start = bytes[pos] > 32 && bytes[pos] !== WIDE ? pos : this.skipBlanks(pos);
      pos = this.readCsvCell(bytes[start] === 34 ? start : pos);
      if (isLineEnd(bytes[pos])) return pos;
    }
  }

  private readWords(): number {
    const { text, mirror, cells } = this;
    for (let pos = this.pos; ; ) {
      const start = this.skipBlanks(pos);
      const code = mirror.bytes[start];
      if (isLineEnd(code) || ((code === 35 || code === 47) && matches(TRAILING_COMMENT, text, start)))
        return endOfLine(text, start);
      if (code === 34) {
        pos = this.readCsvCell(start);
        if (this.csv.start > start || this.unclosed >= 0) continue;
        // The quote was part of a word.
        cells.length--;
      }
      const cell = cells.add();
      pos = readPlain(mirror, start, cells, cell);
      if (pos >= 0 && (mirror.bytes[pos] === 32 || isLineEnd(mirror.bytes[pos]))) continue;
      pos = matches(WORD, text, start) ? WORD.lastIndex : start + 1;
      while (matches(THOUSANDS, text, pos)) pos = THOUSANDS.lastIndex;
      while (this.dialect.phrases && matches(NEXT_WORD, text, pos)) pos = NEXT_WORD.lastIndex;
      classify(mirror, start, pos, cells, cell);
    }
  }

  private readMarkdown(): number {
    const { text, mirror, cells } = this;
    const border = this.skipBlanks(this.pos);
    for (let start = text[border] === '|' ? border + 1 : border; ; ) {
      CELL_END.lastIndex = start;
      const end = CELL_END.test(text) ? CELL_END.lastIndex - 1 : text.length;
      classify(mirror, start, end, cells, cells.add());
      start = text[end] === '|' ? this.skipBlanks(end + 1) : end;
      if (isLineEnd(mirror.bytes[start])) return start;
    }
  }

  /** Returns the offset of the delimiter or line end after the cell. */
  private readCsvCell(pos: number): number {
    const { csv, mirror, cells } = this;
    const after = csv.take(pos);
    const cell = cells.add();
    if (after < 0) {
      this.unclosed = pos;
      classify(mirror, pos, this.text.length, cells, cell);
      return this.text.length;
    }
    if (readPlain(mirror, csv.start, cells, cell) !== csv.end)
      classify(mirror, csv.start, csv.end, cells, cell);
    return after;
  }
}
