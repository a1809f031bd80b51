import { Cells } from '../cells.js';
import { detectDelimiter } from '../delimited/delimiter.js';
import { RecordReader } from '../delimited/records.js';
import type { Sample } from '../delimited/sample.js';
import { SAMPLE_LENGTH } from '../limits.js';
import { Mirror } from '../mirror.js';
import { endOfLine, nextLine, Source, startOfLine } from '../source.js';
import type { Span } from '../types.js';

/** An empty line or a code fence. */
const BREAK = /[^\S\r\n]*(?:$|```|~~~)/my;
/** A cursor this few blocks above a table is on its title. */
const TITLE_BLOCKS = 3;

/** Walks over the lines of a text, in blocks between breaks. */
class Lines {
  constructor(readonly text: string) {}

  isBreak(line: number): boolean {
    BREAK.lastIndex = line;
    return BREAK.test(this.text);
  }

  previous(line: number): number {
    return startOfLine(this.text, line - (this.text.startsWith('\r\n', line - 2) && line > 1 ? 2 : 1));
  }

  /** The first line of the block, or `limit` if that is nearer. */
  top(line: number, limit = 0): number {
    let top = line;
    while (top > limit && !this.isBreak(this.previous(top))) top = this.previous(top);
    return top;
  }

  /** The last line of the block. */
  bottom(line: number, limit = this.text.length): number {
    let bottom = line;
    for (
      let next = nextLine(this.text, line);
      next < limit && !this.isBreak(next);
      next = nextLine(this.text, next)
    )
      bottom = next;
    return bottom;
  }

  /** The nearest line with text on the other side of some empty lines, or -1 at a fence or the end of the text. */
  across(line: number, step: 1 | -1): number {
    const { text } = this;
    for (let at = line; step < 0 ? at > 0 : nextLine(text, at) < text.length; ) {
      at = step < 0 ? this.previous(at) : nextLine(text, at);
      if (!this.isBreak(at)) return at;
      if (/\S/.test(text.slice(at, endOfLine(text, at)))) return -1;
    }
    return -1;
  }
}

/** Tells the lines of one table from those around it. */
class Extent extends Lines {
  private readonly cells = new Cells();
  private readonly reader: RecordReader;

  constructor(
    text: string,
    private readonly sample: Sample,
  ) {
    super(text);
    this.reader = new RecordReader(new Mirror(text), sample.dialect, this.cells);
  }

  /** `words` is a line of another width with no number in it. */
  role(line: number): 'data' | 'names' | 'comment' | 'words' | 'other' {
    const { reader, cells, sample } = this;
    if (sample.dialect.markdown && !this.text.slice(line, endOfLine(this.text, line)).includes('|'))
      return 'words';
    reader.pos = line;
    if (reader.peek() === 'comment') return 'comment';
    cells.length = 0;
    const count = reader.read();
    const { numbers } = reader.count(0, count);
    if (numbers > 0) return count === sample.width ? 'data' : 'other';
    return count === sample.width || (count > 1 && count === sample.width - 1) ? 'names' : 'words';
  }

  /** The role of the first line from here on, or back, that is not a comment. */
  private leadingRole(line: number, step: 1 | -1): ReturnType<Extent['role']> {
    let at = line;
    while (this.role(at) === 'comment' && this.across(at, step) >= 0) at = this.across(at, step);
    return this.role(at);
  }

  start(line: number): number {
    const { markdown } = this.sample.dialect;
    let top = this.top(line);
    while (!markdown && this.leadingRole(top, 1) === 'data') {
      const above = this.across(top, -1);
      if (above < 0) break;
      if (
        /^ *(?:1\.0e[-+]\d+ \*|Columns \d+ \w+ \d+) *$/.test(
          this.text.slice(above, endOfLine(this.text, above)),
        )
      )
        return above;
      const role = this.role(above);
      if (
        role !== 'data' &&
        !(role === 'names' && above === 0) &&
        !(role === 'comment' && this.leadingRole(above, -1) === 'data')
      )
        break;
      top = this.top(above);
    }
    while (
      top < line &&
      this.role(top) === 'words' &&
      (markdown ||
        this.role(nextLine(this.text, top)) !== 'data' ||
        /[=`"'({]\s*$/.test(this.text.slice(top, endOfLine(this.text, top))))
    )
      top = nextLine(this.text, top);
    return top;
  }

  end(line: number): number {
    let bottom = this.bottom(line);
    while (!this.sample.dialect.markdown) {
      const below = this.across(bottom, 1);
      if (below < 0 || this.leadingRole(below, 1) !== 'data') break;
      bottom = this.bottom(below);
    }
    while (bottom > line && this.role(bottom) === 'words') bottom = this.previous(bottom);
    return endOfLine(this.text, bottom);
  }
}

/** The table that a line's block holds, judged from the lines near it. */
function extentAt(text: string, line: number): Extent | undefined {
  const lines = new Lines(text);
  const from = lines.top(line, Math.max(0, line - SAMPLE_LENGTH / 16));
  const to = endOfLine(text, lines.bottom(line, Math.min(text.length, line + SAMPLE_LENGTH / 16)));
  const sample = detectDelimiter(new Source(text.slice(from, to), { guess: true }));
  const numbers = sample.body.reduce((sum, row) => sum + row.numbers, 0);
  const prose = sample.body.length === 1 && 2 * numbers <= sample.width && sample.rows.length === 1;
  return numbers === 0 || prose ? undefined : new Extent(text, sample);
}

/** The first line of the table that a line belongs to. */
export function tableStart(text: string, line: number): number {
  return extentAt(text, line)?.start(line) ?? line;
}

/** The delimited table around an offset. */
export function findLines(text: string, offset: number): Span | undefined {
  const lines = new Lines(text);
  let line = startOfLine(text, offset);
  if (lines.isBreak(line)) line = lines.across(line, lines.across(line, 1) < 0 ? -1 : 1);
  for (let block = 0; line >= 0 && block <= TITLE_BLOCKS; block++) {
    const extent = extentAt(text, line);
    if (extent) {
      const inside =
        lines.top(line) === line && extent.role(line) === 'words' && lines.bottom(line) > line
          ? nextLine(text, line)
          : line;
      const span = { start: extent.start(inside), end: extent.end(inside) };
      // Where nothing follows the table, the few lines above it are its title.
      const above = span.start < 1000 ? text.slice(0, span.start) : undefined;
      const titled =
        above !== undefined &&
        above.split(/\r\n?|\n/).length <= 8 &&
        !/\d.*[\r\n]+.*\d.*[\r\n]+.*\d|```|[[{]/.test(above);
      if (titled && !/\S/.test(text.slice(span.end))) return { start: 0, end: span.end };
      return block === 0 ? span : undefined;
    }
    line = lines.across(lines.bottom(line), 1);
  }
  return undefined;
}
