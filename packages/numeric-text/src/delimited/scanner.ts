import { Cells, isNumber, TEXT } from '../cells.js';
import { plural, quote, type TextError } from '../errors.js';
import { ELIDED, type Grid, type Member, type Scanner, STAYS } from '../grid.js';
import { endOfLine, type Source } from '../source.js';
import type { Span } from '../types.js';
import { detectDelimiter } from './delimiter.js';
import { findLayout, type Layout } from './layout.js';
import { commonFactor, refuseWrapped } from './printouts.js';
import { type Dialect, RecordReader } from './records.js';
import { resemblesRow } from './sample.js';

const TOTALS =
  /^\W*(?:(?:grand )?totals?|sum|mean|average|summe|gesamt|somme|totale|итого|合计|总计|合計)[\s:*]*$/i;

/** Delimited text and Markdown tables. */
export class DelimitedScanner implements Scanner {
  readonly streams: boolean;
  readonly dialect: Dialect;
  readonly layout: Layout;
  private readonly factor?: Span & { value: number };
  /** Shared by all chunks, so that streaming allocates nothing. */
  private readonly cells = new Cells();

  constructor(source: Source) {
    refuseWrapped(source);
    const sample = detectDelimiter(source);
    // Among the data, `scan` decides: the quote may close in a later chunk.
    if (sample.unclosed !== undefined && sample.unclosed < (sample.body[0]?.start ?? Infinity))
      throw unclosedQuote(source, sample.unclosed);
    if (sample.width === 0) throw noNumbers(source);
    this.dialect = sample.dialect;
    this.factor = commonFactor(source.text);
    if (this.factor) sample.rows = sample.rows.filter((row) => row.start > (this.factor?.end ?? 0));
    this.layout = findLayout(source, sample);
    this.streams = sample.body.length > 1 && !this.factor;
  }

  scan(source: Source, { first, final }: { first: boolean; final: boolean }): { grid: Grid; end: number } {
    const { cells, layout, dialect, factor } = this;
    const { width } = layout;
    const reader = new RecordReader(source.mirror, dialect, cells);
    const heads = first ? layout.heads : [];
    cells.length = 0;
    for (const [row, { start, count }] of heads.entries()) {
      if (count < width) cells.addAbsent();
      reader.pos = start;
      reader.read();
      cells.length = (row + 1) * width;
    }
    reader.pos = first ? layout.start : 0;
    const lines = heads.flatMap(({ start, end }) => [start, end]);
    const end = readBody(source, reader, cells, { width, lines, final, spaced: dialect.delimiter === ' ' });
    if (factor) for (let cell = 0; cell < cells.length; cell++) cells.value[cell] *= factor.value;

    const height = lines.length / 2;
    const member = (span: Span, before?: Span, after?: Span): Member => ({
      start: span.start,
      end: span.end,
      before: before?.end ?? -1,
      after: after?.start ?? -1,
    });
    const line = (row: number): Span | undefined =>
      row >= 0 && row < height ? { start: lines[2 * row], end: lines[2 * row + 1] } : undefined;
    const grid: Grid = {
      source,
      form: dialect.markdown ? 'markdown' : 'delimited',
      delimiter: dialect.delimiter,
      cells,
      width,
      height,
      head: heads.length,
      foot: height,
      nameRow: first && layout.header ? heads.indexOf(layout.header) : undefined,
      ruleRow: heads.some((row) => row.rule) ? heads.findIndex((row) => row.rule) : undefined,
      names: layout.names,
      indexed: layout.indexed,
      factor,
      cellText: (cell) => reader.content(cell),
      cellMember: (cell) =>
        member(
          reader.outer(cell),
          cell % width > 0 && cells.start[cell - 1] >= 0 ? reader.outer(cell - 1) : undefined,
          (cell + 1) % width > 0 ? reader.outer(cell + 1) : undefined,
        ),
      rowMember: (row) =>
        member({ start: lines[2 * row], end: lines[2 * row + 1] }, line(row - 1), line(row + 1)),
    };
    if (final) trimFoot(grid);
    return { grid, end };
  }
}

function noNumbers(source: Source): TextError {
  const start = Math.max(0, source.text.search(/\S/));
  let hint = '';
  if (source.text.includes('\0')) hint = ' This is not text: unpack it, or export it as CSV.';
  else if (/\d/.test(source.text))
    hint = ` A number with a unit or a currency sign is text. If there is no such sign, set ${source.setting('delimiter')}.`;
  else if (!/[\r\n]/.test(source.text.trim())) hint = ' No row of data follows it.';
  return source.error('format', start, start, ` starts no table of numbers.${hint}`);
}

function unclosedQuote(source: Source, offset: number): TextError {
  return source.error('format', offset, offset + 1, ' opens a quote that is never closed.');
}

interface Body {
  width: number;
  /** Receives the start and the end of each row. */
  lines: number[];
  final: boolean;
  spaced: boolean;
}

/** Reads the rows of data, and returns where it stopped. */
function readBody(
  source: Source,
  reader: RecordReader,
  cells: Cells,
  { width, lines, final, spaced }: Body,
): number {
  const { length } = source.text;
  // A line of words is a footnote if no data follows it, and a fault otherwise.
  let footnote: TextError | undefined;
  let noted = false;
  let lastEmpty = -1;
  while (reader.pos < length) {
    const kind = reader.peek();
    if (kind === 'comment' || kind === 'rule') {
      if (kind === 'comment' && !spaced && !noted) noted = noteCommentedRow(source, reader, width);
      reader.skipLine();
      continue;
    }
    const start = reader.pos;
    const first = cells.length;
    const count = reader.read();
    if (reader.unclosed >= 0) {
      if (final) throw unclosedQuote(source, reader.unclosed);
      cells.length = first;
      return start;
    }
    if (spaced) refuseElided(source, cells, first);
    if (count !== width || !isNumber(cells.kind[first + width - 1]) || footnote) {
      const { numbers, filled } = reader.count(first, first + count);
      const fits = count >= width && reader.count(first + width, first + count).filled === 0;
      if (filled === 0) lastEmpty = first;
      const skipped = filled === 0 || (kind === 'unsure' && !fits);
      if (!skipped && !fits) {
        footnote ??= source.error(
          'shape',
          start,
          reader.end,
          ` has ${plural(count, 'value')} where the others have ${width.toLocaleString('en')}.`,
        );
        const line = { first, count, numbers, filled };
        const above = { first: first - width, count: width };
        const adjacent = first > 0 && lastEmpty !== first;
        if (!final || 2 * numbers >= filled || (adjacent && resemblesRow(cells, line, above, spaced)))
          throw footnote;
      } else if (!skipped && footnote && numbers > 0) throw footnote;
      if (skipped || footnote) {
        cells.length = first;
        continue;
      }
      cells.length = first + width;
    }
    lines.push(start, reader.end);
  }
  if (footnote?.place)
    source.notes.push(
      `The text from line ${footnote.place.line + 1} on is not part of the table and ${STAYS}.`,
    );
  return length;
}

/** "# of cats,3,4" may be meant as a row, so it is not passed over in silence. */
function noteCommentedRow(source: Source, reader: RecordReader, width: number): boolean {
  const parts = source.text
    .slice(reader.pos, endOfLine(source.text, reader.pos))
    .split(reader.dialect.delimiter);
  if (parts.length !== width || !parts.slice(1).some((part) => /^\s*-?\d/.test(part))) return false;
  source.notes.push(`Line ${source.place(reader.pos).line + 1} looks like a row, but is taken as a comment.`);
  return true;
}

function refuseElided(source: Source, cells: Cells, first: number): void {
  for (let cell = first; cell < cells.length; cell++) {
    if (cells.kind[cell] !== TEXT || cells.end[cell] - cells.start[cell] > 3) continue;
    if (/^(?:\.\.\.?|[…⋮⋯])$/.test(source.text.slice(cells.start[cell], cells.end[cell]))) {
      throw source.error('format', cells.start[cell], cells.end[cell], `: ${ELIDED}`);
    }
  }
}

/** Leaves rows of totals, and notes that a spreadsheet padded with delimiters, out of the data. */
function trimFoot(grid: Grid): void {
  const { source, cells, width } = grid;
  while (grid.foot - grid.head > 2 && width > 1) {
    const row = grid.foot - 1;
    const { start, before } = grid.rowMember(row);
    const filled = Array.from({ length: width }, (_, i) => row * width + i).filter(
      (cell) => cells.end[cell] > cells.start[cell],
    );
    const label = filled.find((cell) => cells.kind[cell] === TEXT);
    if (label === undefined) return;
    const apart = source.text.slice(before, start).split(/\r\n?|\n/).length > 2;
    const text = grid.cellText(label);
    // In a column that has this label elsewhere, it is an ordinary value.
    const repeated = (): boolean => {
      for (let cell = label - width; cell >= 0; cell -= width) if (grid.cellText(cell) === text) return true;
      return false;
    };
    if (!(apart && filled.length === 1) && !(grid.names && TOTALS.test(text) && !repeated())) return;
    source.notes.unshift(
      `Line ${source.place(start).line + 1} (${quote(text)}) is not taken as data and ${STAYS}.`,
    );
    grid.foot--;
  }
}
