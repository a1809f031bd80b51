import { type Cells, COMMA, COMMA_OR_GROUP, GAP, PLAIN, POINT, POINT_OR_GROUP, TEXT } from '../cells.js';
import { Mirror } from '../mirror.js';
import { readPlain } from './plain.js';

const GAPS = /^(?:|[-+]?nan|n\/?a|#n\/a|<na>|null|none|nil|undefined|missing|\\n|[?.–—-]|--)$/i;
const INFINITY = /^[-+]?(?:inf|infinity|∞)$/i;
/** Rules out most text at its first character, before the patterns above and below are tried. */
const POSSIBLE_START = /[-+\d.,?#<\\nNuUmMiI∞−–—＋－０-９]/y;
const LONGEST_NUMBER = 1100;

const FRACTION = (mark: string): string => `(?:${mark}\\d*)?(?:[eE][-+]?\\d+)?$`;
const GROUPED_BY_COMMAS = new RegExp(
  `^[-+]?[1-9](?:\\d{0,2}(?:,\\d{3})+|\\d?(?:,\\d\\d)+,\\d{3})${FRACTION('\\.')}`,
);
const GROUPED_BY_POINTS = new RegExp(`^[-+]?[1-9]\\d{0,2}(?:\\.\\d{3})+${FRACTION(',')}`);
const GROUPED_BY_BLANKS = new RegExp(
  `^[-+]?[1-9]\\d{0,2}(?:[ \u00a0\u2009\u202f'’]\\d{3})+${FRACTION('[.,]')}`,
);

/** For a number that had to be respelled. */
const scratch = new Mirror('');

export function isBlank(code: number): boolean {
  return code <= 32
    ? code === 32 || code === 9
    : code >= 0xa0 && /[^\S\u2028\u2029]/.test(String.fromCharCode(code));
}

/** Fills a cell with what stands between two offsets: a number as people or programs write it, a gap or text. */
export function classify(mirror: Mirror, from: number, to: number, cells: Cells, cell: number): void {
  const { text } = mirror;
  let start = from;
  let end = to;
  while (start < end && isBlank(text.charCodeAt(start))) start++;
  while (end > start && isBlank(text.charCodeAt(end - 1))) end--;
  if (readEitherMark(mirror, start, end, cells, cell)) return;
  POSSIBLE_START.lastIndex = start;
  if (start === end) cells.set(cell, start, end, GAP, Number.NaN);
  else if (end - start > LONGEST_NUMBER || !POSSIBLE_START.test(text))
    cells.set(cell, start, end, TEXT, Number.NaN);
  else {
    readSpelled(text.slice(start, end), cells, cell);
    cells.start[cell] = start;
    cells.end[cell] = end;
  }
}

function readEitherMark(mirror: Mirror, start: number, end: number, cells: Cells, cell: number): boolean {
  if (readPlain(mirror, start, cells, cell) === end) return true;
  if (readPlain(mirror, start, cells, cell, 44) !== end) return false;
  cells.kind[cell] = cells.kind[cell] === POINT_OR_GROUP ? COMMA_OR_GROUP : COMMA;
  return true;
}

/** Sets the kind and the value. */
function readSpelled(original: string, cells: Cells, cell: number): void {
  const word = /[^ -~]/.test(original)
    ? original
        .replace(/^[−–](?=.)|(?<=e)−/gi, '-')
        .replace(/[＋－．０-９]/g, (wide) => wide.normalize('NFKC'))
    : original;
  const set = (kind: number, value: number): void => cells.set(cell, 0, 0, kind, value);
  if (GAPS.test(word)) set(GAP, Number.NaN);
  else if (INFINITY.test(word)) set(PLAIN, word[0] === '-' ? -Infinity : Infinity);
  else if (word !== original && readEitherMark(scratch.load(word), 0, word.length, cells, cell)) return;
  else if (GROUPED_BY_COMMAS.test(word)) set(POINT, Number(word.replaceAll(',', '')));
  else if (GROUPED_BY_POINTS.test(word)) set(COMMA, Number(word.replaceAll('.', '').replace(',', '.')));
  else if (GROUPED_BY_BLANKS.test(word)) {
    const kind = word.includes(',') ? COMMA : word.includes('.') ? POINT : PLAIN;
    set(kind, Number(word.replace(/[\s'’]/g, '').replace(',', '.')));
  } else if (/^[-+]?\d*\.\d+[dD][-+]\d+$/.test(word)) set(POINT, Number(word.replace(/d/i, 'e')));
  else set(TEXT, Number.NaN);
}
