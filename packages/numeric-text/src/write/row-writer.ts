import type { Member } from '../grid.js';
import { startOfLine } from '../source.js';
import { type Box, outerOf } from './alignment.js';
import type { CellWriter } from './cell-writer.js';
import { DROP, KEEP, type Slots } from './slots.js';

/** The boxes of an aligned table, and for each slot the width of what goes in it. */
export interface Padding {
  boxes: (Box | undefined)[];
  widths: Int32Array;
}

/** What a row gets in a slot: a number of some sample, or a text (undefined leaves the cell's own). */
export type Filling =
  | { numbers: Float64Array; base: number; step: number; sample?: number }
  | { numbers?: undefined; text(slot: number): string | undefined };

/** Rewrites the rows of a grid: replaces, removes and appends cells, and keeps columns lined up. */
export class RowWriter {
  private readonly columns: number[];
  /** Cells are only replaced, and stand in column order. */
  private readonly simple: boolean;
  private line = 0;

  constructor(
    private readonly writer: CellWriter,
    private readonly slots: Slots,
    private readonly padding?: Padding,
  ) {
    this.columns = Array.from(slots.of.keys()).filter((column) => slots.of[column] !== KEEP);
    this.simple =
      !padding && writer.grid.form !== 'records' && slots.extra.length === 0 && !slots.of.includes(DROP);
  }

  /** Slot `k` gets `numbers[base + k * step]`. With features in rows, `sample` is undefined: each slot is a sample. */
  writeNumbers(row: number, numbers: Float64Array, base: number, step: number, sample?: number): void {
    if (!this.simple) {
      this.write(row, { numbers, base, step, sample });
      return;
    }
    const { writer, columns } = this;
    const { of } = this.slots;
    const first = row * writer.grid.width;
    for (let i = 0; i < columns.length; i++) {
      const slot = of[columns[i]];
      writer.replaceNumber(first + columns[i], numbers[base + slot * step], sample ?? slot);
    }
  }

  write(row: number, filling: Filling): void {
    const { writer, padding } = this;
    const { grid } = writer;
    const first = row * grid.width;
    const { columns, slots, extra } =
      grid.form === 'records'
        ? this.arrangeRecord(row, filling)
        : { columns: this.columns, slots: undefined, extra: this.slots.extra };
    if (padding) this.line = startOfLine(grid.source.text, grid.rowMember(row).start);
    let last = -1;
    for (let i = 0; i < columns.length; i++) {
      const cell = first + columns[i];
      if (grid.cells.start[cell] < 0) continue;
      const slot = slots ? slots[i] : this.slots.of[columns[i]];
      if (slot === DROP) writer.remove(this.member(cell));
      else {
        if (grid.form === 'records' && this.slots.names) {
          const { key } = grid.cellMember(cell);
          if (key) writer.rename(key, this.slots.names[slot], true);
        }
        this.replace(cell, slot, filling, row === grid.ruleRow);
        last = cell;
      }
    }
    if (extra.length > 0) this.append(last, extra, filling, row);
  }

  /** A record has its keys in any order, and may lack some. */
  private arrangeRecord(
    row: number,
    filling: Filling,
  ): { columns: number[]; slots: number[]; extra: number[] } {
    const { cells, width } = this.writer.grid;
    const { of, names } = this.slots;
    const startOf = (column: number): number => cells.start[row * width + column];
    const columns = this.columns.filter((column) => startOf(column) >= 0);
    if (columns.some((column, i) => i > 0 && startOf(column) < startOf(columns[i - 1])))
      columns.sort((a, b) => startOf(a) - startOf(b));
    const lacking = names
      ? Array.from(names.keys()).slice(columns.length)
      : this.columns.filter((column) => startOf(column) < 0).map((column) => of[column]);
    return {
      columns,
      slots: columns.map((column, i) => (!names ? of[column] : i < names.length ? i : DROP)),
      extra: lacking.filter((slot) => !Number.isNaN(filling.numbers?.[filling.base + slot * filling.step])),
    };
  }

  private box(cell: number): Box | undefined {
    return this.padding?.boxes[cell % this.writer.grid.width];
  }

  /** In an aligned table, a cell goes with its padding. */
  private member(cell: number): Member {
    const { writer } = this;
    const member = writer.grid.cellMember(cell);
    const [box, previous] = [this.box(cell), member.before >= 0 ? this.box(cell - 1) : undefined];
    if (box) member.end = Math.max(member.end, writer.reach(cell, box, this.line).end);
    if (previous && writer.grid.form !== 'records')
      member.before = writer.reach(cell - 1, previous, this.line).end;
    return member;
  }

  private replace(cell: number, slot: number, filling: Filling, rule: boolean): void {
    const { writer, padding } = this;
    const { cells, source } = writer.grid;
    const box = this.box(cell);
    const fill = (): void => {
      if (filling.numbers)
        writer.replaceNumber(
          cell,
          filling.numbers[filling.base + slot * filling.step],
          filling.sample ?? slot,
        );
      else {
        const text = filling.text(slot);
        if (text !== undefined) writer.rename({ start: cells.start[cell], end: cells.end[cell] }, text);
      }
    };
    if (!box || !padding) {
      fill();
      return;
    }
    const outer = outerOf(writer.grid, cell);
    const growth = Math.max(0, padding.widths[slot] - (box.to - box.from));
    if (rule) {
      const dashes = source.text.indexOf('-', outer.start);
      writer.replace({ start: dashes, end: dashes }, '-'.repeat(growth));
      return;
    }
    const reach = writer.reach(cell, box, this.line);
    writer.copyTo(reach.start);
    const content = writer.sink.capture(() => {
      writer.cursor = outer.start;
      fill();
      writer.copyTo(outer.end);
    });
    const atLineEnd = /^(?:[\r\n]|$)/.test(source.text.slice(reach.end, reach.end + 1));
    const width = (atLineEnd ? Math.max(reach.end, this.line + box.to) : reach.end) - reach.start + growth;
    writer.sink.text(box.left ? content : content.padStart(width));
    writer.cursor = reach.end;
    if (!box.left || atLineEnd) return;
    if (box.clings) {
      const [tail, blanks] = (
        /^([^\s]*)( *)(?=\S|$)/.exec(source.text.slice(reach.end, reach.end + 200)) ?? ['', '', '']
      ).slice(1);
      if (blanks === '' || tail.length > 3) return;
      writer.replace({ start: reach.end + tail.length, end: reach.end + tail.length + blanks.length }, '');
      writer.sink.text(' '.repeat(Math.max(1, blanks.length + width - content.length)));
    } else writer.sink.text(' '.repeat(Math.max(0, width - content.length)));
  }

  /** Writes new cells after `last`, in its manner. */
  private append(last: number, extra: number[], filling: Filling, row: number): void {
    const { writer, padding } = this;
    const { grid, sink } = writer;
    const { text } = grid.source;
    if (last < 0) {
      const { start, end } = grid.rowMember(row);
      throw grid.source.error(
        'missing',
        start,
        end,
        ' has none of the columns, so there is no place for their values.',
      );
    }
    const member = grid.cellMember(last);
    const spaced =
      grid.form === 'markdown'
        ? text[member.end] === '|'
          ? '|'
          : ' | '
        : (grid.delimiter ?? (text.includes(',') ? ', ' : ' '));
    const separator = padding && grid.delimiter !== undefined ? spaced : writer.separator(member, spaced);
    const quote = text.slice(outerOf(grid, last).start, grid.cells.start[last]);
    const box = this.box(last);
    writer.copyTo(member.end);
    for (const slot of extra) {
      sink.text(separator);
      if (member.key) {
        const name = this.slots.names?.[slot] ?? grid.names?.[this.slots.of.indexOf(slot)] ?? '';
        sink.text(text, member.start, member.key.start);
        sink.text(writer.spell(name, text[member.key.start - 1], true));
        sink.text(text, member.key.end, outerOf(grid, last).start);
      }
      const width = padding && box ? padding.widths[slot] : 0;
      const put = (): void => {
        sink.text(quote);
        if (filling.numbers)
          writer.putValue(
            filling.numbers[filling.base + slot * filling.step],
            filling.sample ?? slot,
            quote !== '',
          );
        else if (row === grid.ruleRow)
          sink.text(
            grid
              .cellText(last)
              .replace(/-+/, (dashes) =>
                width ? '-'.repeat(Math.max(1, width - grid.cellText(last).length + dashes.length)) : dashes,
              ),
          );
        else sink.text(writer.spell(filling.text(slot) ?? '', quote));
        sink.text(quote);
      };
      if (width > 0) sink.text(sink.capture(put).padStart(width));
      else put();
    }
  }
}
