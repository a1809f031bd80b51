import { GAP } from '../cells.js';
import type { Grid, Member } from '../grid.js';
import type { Mirror } from '../mirror.js';
import type { ParsedTable } from '../table/table.js';
import { cellOf } from '../table/view.js';
import type { Span } from '../types.js';
import { outerOf } from './alignment.js';
import type { Sink } from './sink.js';

/** Copies a text to a sink from left to right, changing one cell or row at a time. */
export class CellWriter {
  /** What stands before this offset has been dealt with. */
  cursor = 0;
  readonly grid: Grid;
  /** The text separates the items of its lists by commas. */
  readonly commas: boolean;
  private readonly text: string;
  private readonly mirror: Mirror;
  private readonly decimalComma: boolean;
  private readonly literal: boolean;
  /** The last gap that was looked for. */
  private gap = { sample: -1, text: '' };

  constructor(
    private readonly table: ParsedTable,
    readonly sink: Sink,
  ) {
    this.grid = table.view.grid;
    this.text = this.grid.source.text;
    this.mirror = this.grid.source.mirror;
    this.commas = this.text.includes(',');
    this.decimalComma = table.detected.decimal === ',';
    this.literal = table.form === 'array' || table.form === 'records';
  }

  copyTo(offset: number): void {
    if (offset <= this.cursor) return;
    this.sink.copy(this.mirror, this.cursor, offset);
    this.cursor = offset;
  }

  replace({ start, end }: Span, text: string): void {
    this.copyTo(start);
    this.sink.text(text);
    this.cursor = end;
  }

  /** Puts `numbers[index]` in place of a cell's content. */
  replaceNumber(cell: number, numbers: Float64Array, index: number, sample: number): void {
    const value = numbers[index];
    const { start, end, kind } = this.grid.cells;
    if (Number.isNaN(value) && kind[cell] === GAP) return;
    this.copyTo(start[cell]);
    if (this.decimalComma || Number.isNaN(value)) this.putValue(value, sample, this.isQuoted(cell));
    else this.sink.number(value);
    this.cursor = end[cell];
  }

  putValue(value: number, sample: number, quoted: boolean): void {
    const { sink } = this;
    if (Number.isNaN(value)) sink.text(this.gapText(sample));
    else if (!this.decimalComma || (this.literal && !quoted)) sink.number(value);
    else {
      const quote = !quoted && this.grid.delimiter === ',' ? '"' : '';
      sink.text(quote);
      sink.number(value, 44);
      sink.text(quote);
    }
  }

  private isQuoted(cell: number): boolean {
    return outerOf(this.grid, cell).start < this.grid.cells.start[cell];
  }

  /** A name as it must be spelled after `opening`: the quote that it stands in, or any other character. */
  spell(name: string, opening: string | undefined, isKey = false): string {
    const { form, delimiter } = this.grid;
    if (isKey && /^[A-Za-z_]\w*$/.test(name)) return name;
    if (form === 'markdown') return name.replaceAll('|', '\\|').replace(/[\r\n]+/g, ' ');
    if (this.literal) {
      const json = JSON.stringify(name);
      if (opening === "'") return json.slice(1, -1).replaceAll("'", "\\'");
      return opening === '"' ? json.slice(1, -1) : json;
    }
    const escaped = name.replaceAll('"', '""');
    if (opening === '"') return escaped;
    return /["\r\n]|^[#%/]/.test(name) ||
      name.includes(delimiter ?? ',') ||
      (delimiter === ' ' && /\s/.test(name))
      ? `"${escaped}"`
      : name;
  }

  rename(span: Span, name: string): void {
    this.replace(span, this.spell(name, this.text[span.start - 1]));
  }

  renameKey({ key }: Member, name: string): void {
    if (key) this.replace(key, this.spell(name, this.text[key.start - 1], true));
  }

  /** Removes an item of a list with one of its separators. Comments beside it stay. */
  remove({ start, end, before, after }: Member): void {
    const commented = (from: number, to: number): boolean =>
      from >= 0 && to >= 0 && /#|%|\/[/*]/.test(this.text.slice(from, to));
    if (before >= this.cursor && !commented(before, start)) this.replace({ start: before, end }, '');
    else if (after >= 0 && !commented(end, after)) this.replace({ start, end: after }, '');
    else this.replace({ start, end: this.literal && /[,;]/.test(this.text[end] ?? '') ? end + 1 : end }, '');
  }

  /** What to write before a new item that follows `member`: what separates it from a neighbour, less any comment. */
  separator({ start, end, before, after }: Member, fallback: string): string {
    if (before < 0 && after < 0) return fallback;
    const between = before >= 0 ? this.text.slice(before, start) : this.text.slice(end, after);
    const lineEnd = /(?:\r\n?|\n)[ \t]*$/.exec(between);
    if (lineEnd) return (this.literal ? (/^ *[,;]/.exec(between)?.[0] ?? '') : '') + lineEnd[0];
    return /\/\*/.test(between)
      ? fallback
      : between.replace(/ {2,}/g, this.grid.delimiter === ' ' ? '  ' : ' ');
  }

  /** How the text marks the gap that made this sample's outputs missing. */
  private gapText(sample: number): string {
    if (this.gap.sample === sample) return this.gap.text;
    const { view, used, columns } = this.table;
    const { cells } = this.grid;
    const cell = used
      .map((column) => cellOf(view, sample, column))
      .find((candidate) => cells.kind[candidate] === GAP);
    const shown =
      cell === undefined || cells.start[cell] < 0 || this.isQuoted(cell) ? '' : this.grid.cellText(cell);
    // A row with nothing in it would be read as no row at all.
    const empty = this.literal
      ? 'null'
      : used.length === columns.length || this.grid.delimiter === ' '
        ? 'NaN'
        : '';
    this.gap = { sample, text: /\w/.test(shown) ? shown : empty };
    return this.gap.text;
  }
}
