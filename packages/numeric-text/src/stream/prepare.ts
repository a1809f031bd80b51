import { type Model, needsAllRows, type Options } from '@whiten/core';
import { TextError } from '../errors.js';
import { STAYS } from '../grid.js';
import { LIMITS } from '../limits.js';
import { readTable } from '../read.js';
import { scannerFor } from '../scan.js';
import { Source } from '../source.js';
import { ParsedTable } from '../table/table.js';
import { viewOf } from '../table/view.js';
import { applyModel, transformTable } from '../transform.js';
import type { Column, ReadOptions, Result, WriteOptions } from '../types.js';
import { type JsonForm, writeJson } from '../write/json.js';
import { rewrite, type StreamStyle } from '../write/rewrite.js';
import { Sink } from '../write/sink.js';
import { type Chunk, chunksOf, HEAD_LENGTH, lastLineEnd } from './chunks.js';
import { survey } from './survey.js';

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

  const worded = (notes: readonly string[]): readonly string[] =>
    options.to ? notes.map((note) => note.replace(STAYS, 'is left out')) : notes;

  let text = await readUpTo(input, HEAD_LENGTH);
  if (text.length > HEAD_LENGTH) {
    const head = new Source(text.slice(0, lastLineEnd(text, text.length) || text.length), read);
    const scanner = scannerFor(head);
    const whole = !scanner.streams || read.featuresIn === 'rows';
    if (!whole && (read.model || !needsAllRows(fit))) {
      const chunks = (): AsyncIterable<Chunk> => chunksOf(input.open(), scanner, read);
      const { plan, ...found } = await survey(chunks, fit);
      return {
        ...found,
        columns: plan.columns,
        notes: worded([...head.notes, ...found.notes]),
        async *write() {
          const style: StreamStyle = {};
          for await (const chunk of chunks()) {
            const table = new ParsedTable(viewOf(chunk.grid, 'columns'), plan);
            yield write(table, applyModel(table, found.model), chunk, style);
          }
        },
      };
    }
    if (input.size > LIMITS.textLength) throw tooLarge(head, whole ? undefined : fit);
    text = await readUpTo(input, LIMITS.textLength);
  }
  const table = ParsedTable.from(readTable(text, read));
  if (read.featuresIn && read.featuresIn !== table.detected.featuresIn) {
    const setting = table.view.grid.source.setting('featuresIn', read.featuresIn);
    throw new TextError('option', `${setting} does not suit this text, whose keys name its features.`, {
      option: 'featuresIn',
    });
  }
  const result = transformTable(table, fit);
  const bytes = write(table, result, { first: true, final: true, end: text.length });
  return {
    model: result.model,
    columns: table.columns,
    samples: table.view.samples,
    notes: worded(table.notes),
    async *write() {
      yield bytes;
    },
  };
}

/** `fit` is given where it, and not the form of the text, needs all the rows. */
function tooLarge(head: Source, fit: Options | undefined): TextError {
  const limited = `which is limited to ${LIMITS.textLength / 1e6} MB`;
  if (!fit) {
    const line = LIMITS.lineLength.toLocaleString('en');
    return new TextError(
      'limit',
      `This text must be read whole, ${limited}. Delimited text and JSON Lines can be of any size, with one sample on each line of up to ${line} characters.`,
    );
  }
  const [option, other] =
    fit.method === 'robust' ? (['method', 'standard'] as const) : (['shrinkage', 'oas'] as const);
  return new TextError(
    'limit',
    `${head.setting(option, fit[option])} needs the whole text at once, ${limited}. Use ${head.setting(option, other)}, or save a model of fewer rows and apply that.`,
    { option },
  );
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
