import type { Member } from '../grid.js';
import { outerOf } from './alignment.js';
import type { CellWriter } from './cell-writer.js';
import type { Filling } from './fillings.js';
import { Padder, type Padding } from './padder.js';
import { DROP, KEEP, type Slots } from './slots.js';

/** The columns of a row that change, in text order; the slot of each; and the slots that have no cell. */
interface Arrangement {
  columns: number[];
  slots: number[];
  extra: number[];
}

/** Rewrites the rows of a grid: replaces, removes and appends cells. */
export class RowWriter {
  private readonly usual: Arrangement;
  private readonly padder?: Padder;
  private readonly records: boolean;
  /** The new keys of records. */
  private readonly keys?: readonly string[];

  constructor(
    private readonly writer: CellWriter,
    private readonly slots: Slots,
    padding?: Padding,
  ) {
    const columns = Array.from(slots.of.keys()).filter((column) => slots.of[column] !== KEEP);
    this.usual = { columns, slots: columns.map((column) => slots.of[column]), extra: slots.extra };
    this.padder = padding && new Padder(writer, padding);
    this.records = writer.grid.form === 'records';
    this.keys = this.records ? slots.names : undefined;
  }

  write(row: number, filling: Filling): void {
    const { writer, padder, keys } = this;
    const { grid } = writer;
    const { columns, slots, extra } = this.records ? this.arrangeRecord(row, filling) : this.usual;
    const first = row * grid.width;
    const { start } = grid.cells;
    padder?.startRow(row);
    let last = -1;
    for (let i = 0; i < columns.length; i++) {
      const cell = first + columns[i];
      const slot = slots[i];
      if (start[cell] < 0) continue;
      if (slot === DROP) {
        writer.remove(padder ? padder.member(cell) : grid.cellMember(cell));
        continue;
      }
      if (keys) writer.renameKey(grid.cellMember(cell), keys[slot]);
      if (!padder) filling.replace(cell, slot);
      else if (row === grid.ruleRow) padder.stretchRule(cell, slot);
      else padder.replace(cell, slot, filling);
      last = cell;
    }
    if (extra.length > 0) this.append(row, last, extra, filling);
  }

  /** A record has its keys in any order, and may lack some. */
  private arrangeRecord(row: number, filling: Filling): Arrangement {
    const { usual, keys } = this;
    const { cells, width } = this.writer.grid;
    const startOf = (column: number): number => cells.start[row * width + column];
    if (usual.columns.every((column, i) => startOf(column) > (i > 0 ? startOf(usual.columns[i - 1]) : -1)))
      return usual;

    const { of } = this.slots;
    const columns = usual.columns
      .filter((column) => startOf(column) >= 0)
      .sort((a, b) => startOf(a) - startOf(b));
    const lacking = keys
      ? Array.from(keys.keys()).slice(columns.length)
      : usual.columns.filter((column) => startOf(column) < 0).map((column) => of[column]);
    return {
      columns,
      slots: columns.map((column, i) => (keys ? (i < keys.length ? i : DROP) : of[column])),
      extra: lacking.filter((slot) => !filling.isGap(slot)),
    };
  }

  /** Writes new cells after `last`, in its manner. */
  private append(row: number, last: number, extra: number[], filling: Filling): void {
    const { writer, padder } = this;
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
    const outer = outerOf(grid, last);
    const quote = text.slice(outer.start, grid.cells.start[last]);
    const separator = this.separator(member);
    writer.copyTo(member.end);
    for (const slot of extra) {
      sink.text(separator);
      if (member.key) {
        const name = this.keys?.[slot] ?? grid.names?.[this.slots.of.indexOf(slot)] ?? '';
        sink.text(text, member.start, member.key.start);
        sink.text(writer.spell(name, text[member.key.start - 1], true));
        sink.text(text, member.key.end, outer.start);
      }
      const width = padder?.widthOf(slot) ?? 0;
      if (row === grid.ruleRow) {
        const rule = grid.cellText(last);
        const length = padder ? width + (separator === '|' ? 2 : 0) : rule.length;
        sink.text(
          rule.replace(/-+/, (dashes) => '-'.repeat(Math.max(1, length - rule.length + dashes.length))),
        );
        continue;
      }
      const mark = sink.length;
      sink.text(quote);
      filling.put(slot, quote);
      sink.text(quote);
      if (padder) sink.insertBlanks(mark, width - sink.charactersSince(mark));
    }
  }

  private separator(member: Member): string {
    const { writer } = this;
    const { form, delimiter, source } = writer.grid;
    if (form === 'markdown')
      return source.text[member.end] === '|' && member.start > 0 && source.text[member.start - 1] === '|'
        ? '|'
        : ' | ';
    return writer.separator(member, delimiter ?? (writer.commas ? ', ' : ' '));
  }
}
