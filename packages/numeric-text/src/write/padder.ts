import type { Member } from '../grid.js';
import { startOfLine } from '../source.js';
import type { Span } from '../types.js';
import { type Box, outerOf } from './alignment.js';
import type { CellWriter } from './cell-writer.js';
import type { Filling } from './fillings.js';

/** The boxes of an aligned table, and for each slot the width of what goes in it. */
export interface Padding {
  boxes: (Box | undefined)[];
  widths: Int32Array;
}

const BLANK = 32;
const CLINGING = /(\S{1,3})( +)/y;

/** A letter, a digit, a point, a minus or a quote: two cells would run together if it touched the next. */
function isCellEdge(code: number): boolean {
  return (
    (code >= 48 && code <= 57) ||
    ((code | 32) >= 97 && (code | 32) <= 122) ||
    code === 46 ||
    code === 45 ||
    code === 34
  );
}

/** Keeps columns lined up: the cells of a column all grow by the same amount. */
export class Padder {
  private line = 0;

  constructor(
    private readonly writer: CellWriter,
    private readonly padding: Padding,
  ) {}

  startRow(row: number): void {
    const { grid } = this.writer;
    this.line = startOfLine(grid.source.text, grid.rowMember(row).start);
  }

  widthOf(slot: number): number {
    return this.padding.widths[slot];
  }

  /** A cell's member with its padding, and the end of the padding before it. */
  member(cell: number): Member {
    const { grid } = this.writer;
    const member = grid.cellMember(cell);
    const [box, previous] = [
      this.box(cell),
      member.before >= 0 && grid.form !== 'records' ? this.box(cell - 1) : undefined,
    ];
    if (box) member.end = Math.max(member.end, this.reach(outerOf(grid, cell), box).end);
    if (previous) member.before = this.reach(outerOf(grid, cell - 1), previous).end;
    return member;
  }

  /** Lengthens a cell of the row of dashes under a Markdown header. */
  stretchRule(cell: number, slot: number): void {
    const { writer } = this;
    const dashes = writer.grid.source.text.indexOf('-', writer.grid.cells.start[cell]);
    writer.replace({ start: dashes, end: dashes }, '-'.repeat(this.growth(this.box(cell) as Box, slot)));
  }

  replace(cell: number, slot: number, filling: Filling): void {
    const { writer } = this;
    const { sink, grid } = writer;
    const box = this.box(cell) as Box;
    const outer = outerOf(grid, cell);
    const { start, end } = this.reach(outer, box);
    writer.copyTo(start);
    const mark = sink.length;
    writer.cursor = outer.start;
    filling.replace(cell, slot);
    writer.copyTo(outer.end);
    writer.cursor = end;

    const next = grid.source.mirror.bytes[end];
    const atLineEnd = next === 10 || next === 13;
    const width = (atLineEnd ? Math.max(end, this.line + box.to) : end) - start + this.growth(box, slot);
    const lacking = width - sink.charactersSince(mark);
    if (!box.left) sink.insertBlanks(mark, lacking);
    else if (box.clings) this.padAfterPunctuation(end, lacking);
    else if (!atLineEnd) sink.insertBlanks(sink.length, lacking);
  }

  private padAfterPunctuation(from: number, lacking: number): void {
    const { writer } = this;
    CLINGING.lastIndex = from;
    const match = CLINGING.exec(writer.grid.source.text);
    if (match)
      writer.replace(
        { start: from + match[1].length, end: CLINGING.lastIndex },
        ' '.repeat(Math.max(1, match[2].length + lacking)),
      );
    else if (writer.grid.source.text[from] === ' ') writer.sink.insertBlanks(writer.sink.length, lacking);
  }

  private box(cell: number): Box | undefined {
    return this.padding.boxes[cell % this.writer.grid.width];
  }

  private growth(box: Box, slot: number): number {
    return Math.max(0, this.padding.widths[slot] - (box.to - box.from));
  }

  /** A cell with the blanks beside it that belong to its column's box. */
  private reach(outer: Span, box: Box): Span {
    const { line } = this;
    const { bytes } = this.writer.grid.source.mirror;
    const least = Math.max(line + box.from, this.writer.cursor);
    let { start, end } = outer;
    while (start > least && bytes[start - 1] === BLANK) start--;
    while (!box.clings && end < line + box.to && bytes[end] === BLANK) end++;
    // A row that does not fit the box must keep the blanks that separate its cells.
    if (start < outer.start && start > line && isCellEdge(bytes[start - 1])) start++;
    if (end > outer.end && isCellEdge(bytes[end])) end--;
    return { start, end };
  }
}
