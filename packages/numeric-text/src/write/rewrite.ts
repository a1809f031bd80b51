import { TextError } from '../errors.js';
import type { Grid } from '../grid.js';
import type { ParsedTable } from '../table/table.js';
import type { Result } from '../types.js';
import { findBoxes } from './alignment.js';
import { CellWriter } from './cell-writer.js';
import { NumberFilling, textFilling } from './fillings.js';
import type { Padding } from './padder.js';
import { RowWriter } from './row-writer.js';
import type { Sink } from './sink.js';
import { assignSlots, DROP, KEEP, type Slots } from './slots.js';

/** What the chunks of a stream share, so that they line up with each other. */
export interface StreamStyle {
  padding?: Padding | null;
}

/** Writes a table's text up to `end`, with the result in place of the used numbers. */
export function rewrite(
  table: ParsedTable,
  result: Result,
  sink: Sink,
  end: number,
  style?: StreamStyle,
): void {
  const { grid, featuresIn } = table.view;
  const slots = assignSlots(table, result);
  if (grid.fixedShape && result.data.shape[1] !== table.used.length) {
    throw new TextError(
      'shape',
      'The number of features cannot change here, because the code around the numbers fixes it. Write the data as a list of rows.',
    );
  }
  const writer = new CellWriter(table, sink);
  if (grid.factor) writer.replace(grid.factor, '1.0e+00');
  if (featuresIn === 'rows') writeFeatureRows(table, result, writer, slots);
  else writeSampleRows(result, writer, slots, style);
  writer.copyTo(end);
}

/** The boxes, if the table is padded and every column that changes has one. */
function padding(grid: Grid, slots: Slots, count: number, widthOf: (slot: number) => number): Padding | null {
  const boxes = findBoxes(grid);
  const changed = Array.from(slots.of.keys()).filter((column) => slots.of[column] !== KEEP);
  if (!boxes || changed.some((column) => !boxes[column])) return null;
  const quoted = /["']/.test(grid.source.text[grid.cells.end[grid.head * grid.width + changed[0]]] ?? '');
  return { boxes, widths: Int32Array.from({ length: count }, (_, slot) => widthOf(slot) + (quoted ? 2 : 0)) };
}

function widest(sink: Sink, numbers: Float64Array, base: number, step: number, count: number): number {
  let width = 0;
  for (let i = 0; i < count; i++) width = Math.max(width, sink.measure(numbers[base + i * step]));
  return width;
}

function writeSampleRows(result: Result, writer: CellWriter, slots: Slots, style?: StreamStyle): void {
  const { grid, sink } = writer;
  const { data, shape } = result.data;
  const [samples, outputs] = shape;
  const widthOf = (slot: number): number =>
    Math.max(
      style ? sink.longestNumber : widest(sink, data, slot, outputs, samples),
      slots.names?.[slot].length ?? 0,
    );
  const padded = style?.padding === undefined ? padding(grid, slots, outputs, widthOf) : style.padding;
  if (style) style.padding = padded;
  const rows = new RowWriter(writer, slots, padded ?? undefined);
  const numbers = new NumberFilling(writer, data, 1);
  const writeTexts = (from: number, to: number): void => {
    for (let row = from; row < to; row++)
      rows.write(row, textFilling(writer, row === grid.nameRow ? slots.names : undefined));
  };
  // `DataFrame(data, columns=[...])` names its columns after the data.
  const namesLast = grid.head > 0 && samples > 0 && grid.rowMember(0).start > grid.rowMember(grid.head).start;
  if (!namesLast) writeTexts(0, grid.head);
  for (let sample = 0; sample < samples; sample++)
    rows.write(grid.head + sample, numbers.at(sample * outputs, sample));
  writeTexts(namesLast ? 0 : grid.foot, namesLast ? grid.head : grid.height);
}

function writeFeatureRows(table: ParsedTable, result: Result, writer: CellWriter, slots: Slots): void {
  const { grid, sink } = writer;
  const { labels } = table.view;
  const { data, shape } = result.data;
  const [samples, outputs] = shape;
  const bySample = {
    of: Int32Array.from({ length: grid.width }, (_, column) => (column < labels ? KEEP : column - labels)),
    extra: [],
  };
  const padded = padding(grid, bySample, samples, (sample) =>
    widest(sink, data, sample * outputs, 1, outputs),
  );
  const rows = new RowWriter(writer, bySample, padded ?? undefined);
  const numbers = new NumberFilling(writer, data, outputs);
  const writeRow = (row: number, output: number): void => {
    const cell = row * grid.width;
    const member = grid.rowMember(row);
    if (slots.names && member.key) writer.renameKey(member, slots.names[output]);
    else if (slots.names && labels > 0) {
      const span = { start: grid.cells.start[cell], end: grid.cells.end[cell] };
      writer.rename(span, slots.names[output]);
      if (padded && grid.delimiter)
        sink.text(' '.repeat(Math.max(0, span.end - span.start - slots.names[output].length)));
    }
    rows.write(row, numbers.at(output));
  };

  const namesFirst = grid.head > 0 && grid.rowMember(0).start < grid.rowMember(grid.head).start;
  for (let row = 0; namesFirst && row < grid.head; row++) rows.write(row, textFilling(writer));
  for (const [feature, slot] of slots.of.entries()) {
    const row = grid.head + feature;
    if (slot === DROP) writer.remove(grid.rowMember(row));
    else if (slot !== KEEP) writeRow(row, slot);
    else if (padded) rows.write(row, textFilling(writer));
    if (slot !== table.used.length - 1 || slots.extra.length === 0) continue;
    // New rows are copies of the last one, with other numbers.
    const member = grid.rowMember(row);
    const bracketed = /[\])]/.test(grid.source.text[member.end - 1]);
    const lineEnd = /\r\n?|\n/.exec(grid.source.text)?.[0] ?? '\n';
    const separator = writer.separator(member, grid.delimiter ? lineEnd : bracketed ? ', ' : '; ');
    for (const output of slots.extra) {
      writer.copyTo(member.end);
      sink.text(separator);
      writer.cursor = member.start;
      writeRow(row, output);
    }
  }
}
