import type { Grid } from '../grid.js';
import { startOfLine } from '../source.js';
import type { Span } from '../types.js';

/** The character positions that an aligned column takes up in its lines. */
export interface Box {
  from: number;
  to: number;
  left: boolean;
  /** Punctuation clings to the cells of a left-aligned column, and the padding follows it: `1,   2`. */
  clings: boolean;
}

/** For each column of a padded table, its box if it has one. Undefined if the table is not padded. */
export function findBoxes(grid: Grid): (Box | undefined)[] | undefined {
  const { text } = grid.source;
  const { cells, width, height } = grid;
  if (height < 2 || grid.delimiter === '\t' || !isPadded(grid)) return undefined;
  const lines: number[] = [];
  for (let row = 0; row < height; row++) {
    const { start, end } = grid.rowMember(row);
    const line = startOfLine(text, start);
    if (line === lines[row - 1] || /[\r\n]/.test(text.slice(start, end))) return undefined;
    lines.push(line);
  }

  const boxOf = (column: number, rows: number[]): Box | undefined => {
    const spans = rows
      .filter((row) => cells.end[row * width + column] > cells.start[row * width + column])
      .map((row) => ({ line: lines[row], ...outerOf(grid, row * width + column) }));
    if (spans.length === 0) return undefined;
    const from = spans.reduce((least, { line, start }) => Math.min(least, start - line), Infinity);
    const to = spans.reduce((most, { line, end }) => Math.max(most, end - line), 0);
    const left =
      spans.every(({ line, start }) => start - line === from) &&
      spans.some(({ line, end }) => end - line < to);
    const free = spans.every(
      ({ line, start, end }) =>
        /^ *$/.test(text.slice(line + from, start)) && /^ *(?:[\r\n]|$)/.test(text.slice(end, line + to)),
    );
    return free || left ? { from, to, left, clings: !free } : undefined;
  };
  const all = lines.map((_, row) => row).filter((row) => row !== grid.ruleRow);
  const data = all.filter((row) => row >= grid.head && row < grid.foot);
  const boxes = Array.from({ length: width }, (_, column) => boxOf(column, all) ?? boxOf(column, data));
  // Boxes that overlap come from cells that merely have blanks around them.
  return boxes.every((box, i) => !box || box.from > (boxes[i - 1]?.to ?? -1)) ? boxes : undefined;
}

/** A cell with its quotes, but without its key. */
export function outerOf(grid: Grid, cell: number): Span {
  const { text } = grid.source;
  const [start, end] = [grid.cells.start[cell], grid.cells.end[cell]];
  const quoted =
    grid.form !== 'markdown' && (text[end] === '"' || text[end] === "'") && text[start - 1] === text[end];
  return quoted ? { start: start - 1, end: end + 1 } : { start, end };
}

/** Whether the first rows have blanks that only serve to line cells up. */
function isPadded(grid: Grid): boolean {
  const { text } = grid.source;
  const rows = Array.from({ length: Math.min(grid.height, 200) }, (_, row) => grid.rowMember(row));
  const lines = rows.map(({ start, end }) => text.slice(start, end));
  if (lines.some((line) => /\S {2,}\S|^\[ \S+,? [^\]]*\S\]$/.test(line))) return true;
  if (grid.form === 'markdown') return lines.every((line) => line.length === lines[0].length);
  return (
    grid.form === 'delimited' &&
    lines.some((line) => line[0] === ' ') &&
    lines.some((line) => line[0] !== ' ')
  );
}
