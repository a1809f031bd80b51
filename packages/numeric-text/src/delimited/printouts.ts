import { Cells } from '../cells.js';
import type { Grid, Member, Scanner } from '../grid.js';
import { SAMPLE_LENGTH } from '../limits.js';
import { classify } from '../numbers/classify.js';
import type { Source } from '../source.js';
import type { Span } from '../types.js';

/** MATLAB prints a line such as "1.0e+03 *" above a matrix whose entries it has divided by that. */
export function commonFactor(text: string): (Span & { value: number }) | undefined {
  const match = /^( *)(1\.0e[-+]\d+) \* *$/m.exec(text.slice(0, 1000));
  if (!match) return undefined;
  const start = match.index + match[1].length;
  return { start, end: start + match[2].length, value: Number(match[2]) };
}

/** MATLAB and pandas fold a wide table into blocks, whose rows would otherwise be taken for more samples. */
export function refuseWrapped(source: Source): void {
  const match = /^ *Columns \d+ (?:through|and) \d+|^ .*\S {2}\\$/m.exec(source.text.slice(0, SAMPLE_LENGTH));
  if (!match) return;
  const cause = ': the printout is folded into blocks of columns. Print it wider, or save it to a file.';
  throw source.error('format', match.index, match.index + match[0].length, cause);
}

const VECTOR_LINE = /^ *\[\d+\] +[^\s,[]/m;

/** R prints a vector over lines that each start with an index, as in "[1] 13.5 7". */
export function isPrintedVector(text: string): boolean {
  return VECTOR_LINE.test(text.slice(0, 200));
}

export const printedVectorScanner: Scanner = {
  streams: false,
  scan(source) {
    const { text } = source;
    const cells = new Cells();
    for (const line of text.matchAll(/^( *\[\d+\])(.*)/gm)) {
      for (const word of line[2].matchAll(/\S+/g)) {
        const start = line.index + line[1].length + word.index;
        classify(source.mirror, start, start + word[0].length, cells, cells.add());
      }
    }
    const member = (start: number, end: number): Member => ({ start, end, before: -1, after: -1 });
    const grid: Grid = {
      source,
      form: 'array',
      cells,
      width: cells.length,
      height: 1,
      head: 0,
      foot: 1,
      fixedShape: true,
      cellText: (cell) => text.slice(cells.start[cell], cells.end[cell]),
      cellMember: (cell) => member(cells.start[cell], cells.end[cell]),
      rowMember: () => member(cells.start[0], cells.end[cells.length - 1]),
    };
    return { grid, end: text.length };
  },
};
