import { Cells, isNumber } from '../cells.js';
import { RecordReader } from '../delimited/records.js';
import { DelimitedScanner } from '../delimited/scanner.js';
import { TextError } from '../errors.js';
import { LIMITS } from '../limits.js';
import { isLiteral } from '../literal/recognise.js';
import { Mirror } from '../mirror.js';
import { endOfLine, Source, startOfLine } from '../source.js';
import type { ReadOptions, Span } from '../types.js';
import { tableStart } from './blocks.js';
import { cutError } from './spans.js';

/** What the table around a selection says about the selected rows. */
interface Context {
  settings: ReadOptions;
  /** Those of the selected columns; none if the table has no header. */
  names: string[];
  indexed: boolean;
}

/** Looks above some selected rows for the top of their table. Undefined if they are its top. */
export function headerAbove(text: string, selection: Span[], options: ReadOptions): Context | undefined {
  const span = selection.find(({ start, end }) => /\d/.test(text.slice(start, end)));
  if (!span || options.header === true) return undefined;
  const first = selection[0].start + Math.max(0, text.slice(selection[0].start, span.end).search(/\S/));
  const line = startOfLine(text, first);
  const top = tableStart(text, line);
  if (top >= line) return undefined;

  const last = endOfLine(text, Math.min(top + LIMITS.lineLength, selection[selection.length - 1].end));
  const source = new Source(text.slice(top, last), {
    delimiter: options.delimiter,
    decimal: options.decimal,
    guess: true,
  });
  const scanner = isLiteral(source.text) ? undefined : tryScanner(source);
  if (!scanner || source.ambiguities.length > 0 || top + scanner.layout.start > line) return undefined;
  const { dialect, layout } = scanner;

  // The cells of the first selected row say which columns are meant.
  const cells = new Cells();
  const reader = new RecordReader(new Mirror(text), dialect, cells);
  const selected = (part: Span, from: number): number[] | undefined => {
    cells.length = 0;
    reader.pos = startOfLine(text, from);
    if (reader.peek() !== 'record' || reader.read() < layout.width) return undefined;
    const columns = Array.from({ length: layout.width }, (_, cell) => cell);
    const cut = columns.find(
      (cell) =>
        isNumber(cells.kind[cell]) &&
        [part.start, part.end].some((edge) => cells.start[cell] < edge && edge < cells.end[cell]),
    );
    if (cut !== undefined) throw cutError(text, cells.start[cut], cells.end[cut]);
    return columns.filter((cell) => cells.start[cell] >= part.start && cells.end[cell] <= part.end);
  };
  const columns = selected(span, Math.max(first, span.start));
  if (!columns) return undefined;
  for (const part of selection) if (part.start < part.end) selected(part, part.end);
  const names =
    options.header === false || !layout.names ? [] : columns.map((column) => layout.names?.[column] ?? '');
  return {
    settings: { delimiter: dialect.delimiter, header: false },
    names,
    indexed: layout.indexed && columns[0] === 0,
  };
}

/** What stands above a selection need not be a table. */
function tryScanner(source: Source): DelimitedScanner | undefined {
  try {
    return new DelimitedScanner(source);
  } catch (error) {
    if (error instanceof TextError) return undefined;
    throw error;
  }
}
