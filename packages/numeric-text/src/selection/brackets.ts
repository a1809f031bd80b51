import { CLOSERS } from '../literal/parser.js';
import { endOfLine, nextLine, startOfLine } from '../source.js';
import type { Span } from '../types.js';

interface Pair extends Span {
  parent?: Pair;
  /** How many pairs and how many bare numbers it holds directly. */
  pairs: number;
  numbers: number;
  /** How many numbers it holds at any depth, and the most that one inner pair holds. */
  total: number;
  most: number;
  /** It holds a statement, which no literal does. */
  code: boolean;
}

const TOKEN =
  /(?:\/\/|#|% ).*|"[^"\\\r\n]*(?:\\.[^"\\\r\n]*){0,999}"|(?<![\w\])])'[^'\r\n]*'|[[\]{}()]|=>|[A-Za-z_$][\w$]*|\d[\w.]*/g;
const STATEMENT = /^(?:=>|const|let|var|return|if|for|while|function|def)$/;
/** Calls whose arguments together are the data. */
const BUILDERS =
  /(?:^|[^\w.])(?:c|[rc]bind|matrix|list|data\.frame|tibble|(?:\w+\.)?(?:DataFrame|tensor2d))$/;

/** The array literal around an offset, or else the nearest on its line. */
export function findLiteral(text: string, offset: number): Span | undefined {
  const line = { start: startOfLine(text, offset), end: endOfLine(text, offset) };
  const distance = ({ start, end }: Span): number => Math.max(0, start - offset, offset - end);
  const candidates = pairsMeeting(text, line).filter(
    (pair) => pair.total > (text[pair.start] === '{' ? 0 : 1) && !pair.code && holdsData(text, pair),
  );
  // Pairs close from the inside out, so of those around the offset the innermost comes first.
  let best = candidates.reduce<Pair | undefined>(
    (nearest, pair) => (nearest && distance(nearest) <= distance(pair) ? nearest : pair),
    undefined,
  );
  if (!best) return undefined;
  while (best.parent && !best.parent.code && joinsRows(text, best.parent, best)) best = best.parent;

  const start = text[best.start] === '(' ? best.start - calleeBefore(text, best.start).length : best.start;
  const reshaped = /^\)?\s*\.(?:reshape|view)\(\(?[-\d, ]+\)\)?/.exec(text.slice(best.end, best.end + 60));
  const span = { start, end: best.end + (reshaped?.[0].length ?? 0) };
  return best.parent ? span : withNeighbours(text, span);
}

function calleeBefore(text: string, bracket: number): string {
  return /[\w.$]*$/.exec(text.slice(Math.max(0, bracket - 40), bracket))?.[0] ?? '';
}

function holdsData(text: string, pair: Pair): boolean {
  const callee = text[pair.start] === '(' ? calleeBefore(text, pair.start) : '';
  return callee === '' || BUILDERS.test(callee);
}

/** Whether `parent` is the table of which `child` is a row or a field, and not something that merely contains it. */
function joinsRows(text: string, parent: Pair, child: Pair): boolean {
  if (parent.end < 0) return false;
  if (!holdsData(text, parent))
    return (
      parent.pairs === 1 &&
      parent.parent !== undefined &&
      text[parent.parent.start] !== '(' &&
      !parent.parent.code &&
      parent.parent.pairs > 1 &&
      joinsRows(text, parent.parent, parent)
    );
  if (text[parent.start] === '(' && calleeBefore(text, parent.start) !== '') return true;
  if (text[parent.start] === '[') return parent.pairs > parent.numbers;
  // In braces: the columns of a table, a table beside its names, or a record in a list of records.
  const flat = child.pairs === 0;
  const listed = parent.parent
    ? text[parent.parent.start] === '['
    : /^\{.*\}\s*$/.test(text.slice(parent.start, endOfLine(text, parent.start)));
  if (flat)
    return (
      listed ||
      (parent.pairs > 1 && parent.total - parent.numbers >= 2 * child.total && parent.most <= child.total + 1)
    );
  return /["']columns["']\s*:/.test(text.slice(parent.start, child.start));
}

/** The bracket pairs that touch a line, in the order in which they close. */
function pairsMeeting(text: string, line: Span): Pair[] {
  const met: Pair[] = [];
  let open: Pair | undefined;
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match && (open || match.index <= line.end); match = TOKEN.exec(text)) {
    const [token] = match;
    if (token.length === 1 && CLOSERS[token]) {
      if (open) open.pairs++;
      open = {
        start: match.index,
        end: -1,
        parent: open,
        pairs: 0,
        numbers: 0,
        total: 0,
        most: 0,
        code: false,
      };
    } else if (open && token === CLOSERS[text[open.start]]) {
      open.end = match.index + 1;
      if (open.start <= line.end && open.end > line.start) met.push(open);
      const { parent, total, code } = open;
      if (parent)
        Object.assign(parent, {
          total: parent.total + total,
          most: Math.max(parent.most, total),
          code: parent.code || code,
        });
      open = parent;
    } else if (open && /^"?-?\.?\d/.test(token)) {
      open.numbers++;
      open.total++;
    } else if (
      open &&
      STATEMENT.test(token) &&
      !/^\s*:/.test(text.slice(TOKEN.lastIndex, TOKEN.lastIndex + 2))
    )
      open.code = true;
  }
  return met;
}

/** A value that is a whole line is one of JSON Lines, if the lines beside it are of its kind. */
function withNeighbours(text: string, span: Span): Span | undefined {
  const first = startOfLine(text, span.start);
  const before = text.slice(first, span.start);
  const after = text.slice(span.end, endOfLine(text, span.end));
  // Brackets in the cell of a delimited table.
  if (/[\d"][,;\t|] *"?$|^ *\|/.test(before) || /^"? *[,;\t|]? *-?\d/.test(after)) return undefined;
  if (/\S/.test(before) || /[^\s,]/.test(after)) return span;

  const alike = new RegExp(`^\\s*\\${text[span.start]}.*\\${text[span.end - 1]},?\\s*$`);
  const extended = { ...span };
  for (let line = first; line > 0; ) {
    line = startOfLine(text, line - 1);
    const content = text.slice(line, endOfLine(text, line));
    if (alike.test(content)) extended.start = line + content.search(/\S/);
    else if (/\S/.test(content)) break;
  }
  for (let line = nextLine(text, span.end); line < text.length; line = nextLine(text, line)) {
    const content = text.slice(line, endOfLine(text, line));
    if (alike.test(content)) extended.end = line + content.trimEnd().length;
    else if (/\S/.test(content)) break;
  }
  return extended;
}
