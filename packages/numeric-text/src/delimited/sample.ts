import { Cells, isNumber } from '../cells.js';
import { SAMPLE_LENGTH } from '../limits.js';
import type { Mirror } from '../mirror.js';
import { nextLine } from '../source.js';
import type { Span } from '../types.js';
import { type Dialect, RecordReader } from './records.js';

export interface Row extends Span {
  /** Its cells are `count` from `first` on, in the sample's `cells`. */
  first: number;
  count: number;
  numbers: number;
  filled: number;
  afterBlank: boolean;
  rule: boolean;
}

/** The first records of a text, as one dialect cuts them. */
export interface Sample {
  dialect: Dialect;
  cells: Cells;
  reader: RecordReader;
  /** Without comments and empty rows. */
  rows: Row[];
  /** The commonest number of cells in a row that holds a number; 0 if no row does. */
  width: number;
  /** The rows of that width that hold a number. */
  body: Row[];
  /** The text goes on after the sample. */
  partial: boolean;
  /** Where the first quote that never closes stands. Its line is not among the rows. */
  unclosed?: number;
}

const MOST_ROWS = 500;
/** However long they are and however late they come, this many rows of numbers are read. */
const FEWEST_ROWS = 3;

export function takeSample(mirror: Mirror, delimiter: string, phrases = false): Sample {
  const { text } = mirror;
  const head = text.slice(0, SAMPLE_LENGTH);
  const markdown =
    delimiter === '|' &&
    /^[^\S\r\n]*(?:\|.*\||:?-{3,}:? *\|[-:| ]*)[ \t]*$/m.test(head.replace(/\|(?:"[^"]*")+/g, '|')) &&
    !/^"/m.test(head);
  const dialect = { delimiter, markdown, phrases };
  const cells = new Cells();
  const reader = new RecordReader(mirror, dialect, cells);
  const rows: Row[] = [];
  const unsure = new Set<Row>();
  const widths = new Map<number, number>();
  let afterBlank = false;
  let seen = 0;
  let unclosed: number | undefined;
  while (reader.pos < text.length && (rows.length < MOST_ROWS || seen < FEWEST_ROWS)) {
    if (reader.pos > (seen < FEWEST_ROWS ? 16 : 1) * SAMPLE_LENGTH) break;
    const kind = reader.peek();
    if (kind === 'comment' || (kind === 'rule' && !markdown)) {
      reader.skipLine();
      continue;
    }
    const { pos: start } = reader;
    const first = cells.length;
    const count = reader.read();
    if (reader.unclosed >= 0) {
      // The lines below still count for this delimiter. Otherwise another would win, and misread them.
      unclosed ??= reader.unclosed;
      reader.pos = nextLine(text, reader.unclosed);
      reader.unclosed = -1;
      cells.length = first;
      continue;
    }
    const row: Row = {
      start,
      end: reader.end,
      first,
      count,
      ...reader.count(first, cells.length),
      afterBlank,
      rule: kind === 'rule',
    };
    afterBlank = row.filled === 0;
    if (row.filled === 0) {
      cells.length = first;
      continue;
    }
    rows.push(row);
    if (kind === 'unsure') unsure.add(row);
    if (row.numbers > 0) {
      widths.set(count, (widths.get(count) ?? 0) + 1);
      seen++;
    }
  }
  let width = 0;
  for (const [count, times] of widths) {
    const most = widths.get(width) ?? 0;
    if (times > most || (times === most && count > width)) width = count;
  }
  const kept = rows.filter((row) => row.count === width || !unsure.has(row));
  return {
    dialect,
    cells,
    reader,
    rows: kept,
    width,
    body: kept.filter((row) => row.count === width && row.numbers > 0),
    partial: reader.pos < text.length,
    unclosed,
  };
}

/** A line of another width than the `row` beside it is a damaged row, unless it reads as a title or a footnote. */
export function resemblesRow(
  { kind }: Cells,
  line: Pick<Row, 'first' | 'count' | 'numbers' | 'filled'>,
  row: Pick<Row, 'first' | 'count'>,
  spaced: boolean,
): boolean {
  if (!spaced) return line.numbers > 0;
  // Between blanks every word of a sentence is a cell, so the line must also start and end as the row does.
  const numeric = ({ first, count }: typeof row): boolean[] =>
    Array.from(kind.subarray(first, first + count), isNumber);
  const [own, usual] = [numeric(line), numeric(row)];
  const alike = own[0] === usual[0] && own.at(-1) === usual.at(-1);
  return 2 * line.numbers >= line.filled || (alike && line.numbers >= usual.filter(Boolean).length);
}

export function textsOf(sample: Sample, row: Row): string[] {
  return Array.from({ length: row.count }, (_, i) => sample.reader.content(row.first + i));
}
