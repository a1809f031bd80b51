import { createFitter, type Fitter, type Model, needsAllRows, type Options } from '@whiten/core';
import { TextError } from './errors.js';
import type { Grid, Scanner } from './grid.js';
import { LIMITS } from './limits.js';
import { readTable } from './read.js';
import { scannerFor } from './scan.js';
import { lineStarts, Source } from './source.js';
import { Census } from './table/census.js';
import { makePlan, type Plan } from './table/plan.js';
import { ParsedTable } from './table/table.js';
import { orient, viewOf } from './table/view.js';
import { applyModel, inTextTerms, transformTable, withNames } from './transform.js';
import type { Column, ReadOptions, Result, WriteOptions } from './types.js';
import { type JsonForm, writeJson } from './write/json.js';
import { rewrite, type StreamStyle } from './write/rewrite.js';
import { Sink } from './write/sink.js';

/** A text that can be read more than once, in pieces that may end anywhere. */
export interface Input {
  open(): AsyncIterable<string>;
  /** In bytes, so that a text past the limit is refused before it is read. */
  size: number;
}

export interface StreamOptions extends WriteOptions {
  read?: Omit<ReadOptions, 'selection' | 'guess'>;
  fit?: Options;
  /** Writes JSON or JSON Lines in place of the text's own form. */
  to?: JsonForm;
}

/** A text that has been read once and found sound. */
export interface Prepared {
  model: Model;
  columns: readonly Column[];
  samples: number;
  notes: readonly string[];
  /** The transformed text in UTF-8. A piece is valid until the next is asked for. */
  write(): AsyncIterable<Uint8Array>;
}

interface Chunk {
  grid: Grid;
  end: number;
  first: boolean;
  final: boolean;
}

/** Up to this length a text is read whole; past it, this much shows its form. It holds any one line. */
const HEAD_LENGTH = LIMITS.lineLength + 100_000;
/** The last chunk is at least this long, so that it holds any totals and footnotes with some rows above them. */
const TAIL_LENGTH = 4096;

/**
 * Reads a text of any length and fits the model, or checks the text against a saved one. Delimited text and
 * JSON Lines go chunk by chunk; the other forms are read whole.
 */
export async function prepareText(input: Input, options: StreamOptions = {}): Promise<Prepared> {
  const { read = {}, fit = {} } = options;
  const sink = new Sink(options, read.wording);
  const write = (
    table: ParsedTable,
    result: Result,
    chunk: Omit<Chunk, 'grid'>,
    style?: StreamStyle,
  ): Uint8Array => {
    if (options.to) writeJson(table, result, sink, options.to, chunk);
    else rewrite(table, result, sink, chunk.end, style);
    return sink.take();
  };

  let text = await readUpTo(input, HEAD_LENGTH);
  if (text.length > HEAD_LENGTH) {
    const head = new Source(text.slice(0, lastLineEnd(text, text.length) || text.length), read);
    const scanner = scannerFor(head);
    const whole = !scanner.streams || read.featuresIn === 'rows';
    const small = input.size <= LIMITS.textLength;
    if (!whole && !(small && !read.model && needsAllRows(fit))) {
      const chunks = (): AsyncIterable<Chunk> => chunksOf(input, scanner, read);
      const { plan, ...found } = await survey(chunks, options);
      return {
        ...found,
        columns: plan.columns,
        async *write() {
          const style: StreamStyle = {};
          for await (const chunk of chunks()) {
            const table = new ParsedTable(viewOf(chunk.grid, 'columns'), plan);
            yield write(table, applyModel(table, found.model), chunk, style);
          }
        },
      };
    }
    if (!small) {
      const line = LIMITS.lineLength.toLocaleString('en');
      throw new TextError(
        'limit',
        `This text must be read whole, which is limited to ${LIMITS.textLength / 1e6} MB. Delimited text and JSON Lines can be of any size, with one sample on each line of up to ${line} characters.`,
      );
    }
    text = await readUpTo(input, LIMITS.textLength);
  }
  const table = ParsedTable.from(readTable(text, read));
  const result = transformTable(table, fit);
  const bytes = write(table, result, { first: true, final: true, end: text.length });
  return {
    model: result.model,
    columns: table.columns,
    samples: table.view.samples,
    notes: table.notes,
    async *write() {
      yield bytes;
    },
  };
}

/** The whole text, or a start of it that is longer than `length`. */
async function readUpTo(input: Input, length: number): Promise<string> {
  let text = '';
  for await (const piece of input.open()) {
    text += piece;
    if (text.length > length) break;
  }
  return text;
}

/** The offset after the last line end before `limit`, or 0. It never parts CR from LF. */
function lastLineEnd(text: string, limit: number): number {
  for (let end = Math.min(limit, text.length - 1); end > 0; end--) {
    if (text[end - 1] === '\n' || (text[end - 1] === '\r' && text[end] !== '\n')) return end;
  }
  return 0;
}

async function* chunksOf(input: Input, scanner: Scanner, read: ReadOptions): AsyncIterable<Chunk> {
  let before = { lines: 0, characters: 0 };
  let pending = '';
  const scan = (length: number, final: boolean): Chunk => {
    const source = new Source(pending.slice(0, length), read, before);
    const first = before.characters === 0;
    const { grid, end } = scanner.scan(source, { first, final });
    const starts = lineStarts(pending.slice(0, end));
    pending = pending.slice(end);
    const long = starts.find(
      (start, i) =>
        (starts[i + 1] ?? end + (final ? 0 : pending.length - TAIL_LENGTH)) - start > LIMITS.lineLength,
    );
    if (long !== undefined) {
      throw source.error(
        'limit',
        long,
        long,
        ` starts a record of more than ${LIMITS.lineLength.toLocaleString('en')} characters. Is a quote or a bracket left open?`,
      );
    }
    before = { lines: before.lines + starts.length - 1, characters: before.characters + end };
    return { grid, end, first, final };
  };
  for await (const piece of input.open()) {
    pending = [pending, piece].join('');
    if (pending.length < (before.characters === 0 ? HEAD_LENGTH : 2 * TAIL_LENGTH)) continue;
    const chunk = scan(lastLineEnd(pending, pending.length - TAIL_LENGTH), false);
    if (chunk.end > 0) yield chunk;
  }
  yield scan(pending.length, true);
}

/**
 * The first pass. Which columns are numeric, and the decimal mark, depend on every row; the fit runs meanwhile on
 * what the first chunk suggests, and is repeated in the rare case that the whole text says otherwise.
 */
async function survey(
  chunks: () => AsyncIterable<Chunk>,
  options: StreamOptions,
  known?: Plan,
): Promise<Omit<Prepared, 'write' | 'columns'> & { plan: Plan }> {
  const { read = {}, fit = {} } = options;
  const census = new Census();
  let plan = known;
  let fitter: Fitter | undefined;
  let table: ParsedTable | undefined;
  let fault: TextError | undefined;
  let last: Grid | undefined;
  for await (const { grid, first } of chunks()) {
    const view = viewOf(grid, 'columns');
    census.add(view);
    if (grid.height > 0 || !last) last = grid;
    if (fault) continue;
    try {
      if (first) plan ??= makePlan(view, census);
      const current = new ParsedTable(view, plan as Plan);
      table = current;
      if (read.model) applyModel(current, read.model);
      else
        inTextTerms(current, () => {
          fitter ??= createFitter(withNames(current, fit));
          if (view.samples > 0) fitter.add(current.data, { weights: current.weights });
        });
    } catch (error) {
      if (!(error instanceof TextError) || known || error.code === 'option' || error.code === 'limit')
        throw error;
      fault = error;
    }
  }
  const grid = last as Grid;
  orient(grid, census.samples);
  const settled = makePlan(viewOf(grid, 'columns'), census);
  const same =
    plan &&
    plan.decimal === settled.decimal &&
    plan.weights === settled.weights &&
    String(plan.used) === String(settled.used);
  if (!same && !known) return survey(chunks, options, settled);
  if (fault || !table) throw fault;
  const model = read.model ?? inTextTerms(table, () => (fitter as Fitter).finish());
  return { plan: settled, model, samples: census.samples, notes: grid.source.notes };
}
