import { SAMPLE_LENGTH } from '../limits.js';
import { startOfLine } from '../source.js';

/** Comments, strings, brackets, and numbers that are not part of a name, a date or a time. */
const TOKEN =
  /(?:#|\/\/|%) .*|"[^"\r\n]*"|[[\]{}()]|(?<![\w./-]|\d:)-?\.?\d[\d._]*(?:e[-+]?\d+)?(?![\d:/-])/gi;
/** What may stand on the line before the bracket that opens a literal. */
const INTRODUCTION = /(?:^|[=:>]|<-|\breturn|\bdefault|\*\/)\s*$|[\w$\]]$/;

/** A first line of names with no blank after the delimiter, which code and prose would have. */
const HEADER = /^(?![#%/])[^\r\n=]*?[^\s,;|][,;\t|][^\s,;|]/;

/** A text is a literal if it has more numbers inside brackets than outside, starting with the first. */
export function isLiteral(text: string): boolean {
  const head = text.slice(0, SAMPLE_LENGTH);
  if (/^ *\[1,\]|\[,1\]/m.test(head)) return false;
  if (/^\s*(?:\[\s*)?\{\s*"/.test(head)) return true;
  let depth = 0;
  let balance = 0;
  let opener = 0;
  let seen = false;
  for (const { 0: token, index } of head.matchAll(TOKEN)) {
    if ('[{('.includes(token)) {
      if (depth++ === 0) opener = index;
    } else if (']})'.includes(token)) depth = Math.max(0, depth - 1);
    else if (/^"?-?\.?\d/.test(token)) {
      if (!seen && (depth === 0 || !opensLiteral(head, opener))) return false;
      seen = true;
      balance += depth > 0 ? 1 : -1;
    }
  }
  return seen ? balance > 0 : /^\s*[[{]/.test(head);
}

/** A bracket that a header or a text cell leaves open introduces nothing. */
function opensLiteral(head: string, opener: number): boolean {
  const line = startOfLine(head, opener);
  const before = head.slice(Math.max(line, opener - 80), opener);
  if (!INTRODUCTION.test(before)) return false;
  if (/=|<-/.test(before) || !HEADER.test(head.slice(0, line))) return true;
  return before.trim() === '' && !head.slice(0, line).includes('"');
}

/** JSON Lines, or indented values one after another as `jq` prints them. */
export function isSequence(text: string): boolean {
  const twoValues = /^\ufeff?[[{].*[\]}][ \t]*[\r\n]+[[{]|^[\]}]\r?\n[[{]/m;
  return (
    /^\s*[[{]/.test(text.slice(0, SAMPLE_LENGTH)) &&
    !/^\s*\[\s*[[{]/.test(text.slice(0, 100)) &&
    twoValues.test(text)
  );
}
