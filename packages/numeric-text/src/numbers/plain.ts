import { type Cells, CODE, PLAIN, POINT, POINT_OR_GROUP } from '../cells.js';
import { POWERS, productError } from './exact.js';

/** Every whole number of this many digits is a double. */
const EXACT_DIGITS = 15;
const EXACT_LIMIT = 10 ** (EXACT_DIGITS - 1);

/**
 * Reads a number as programs print it (-12.5e3) into a cell, and returns where it ends, or -1 if none starts here.
 * The value is the one that `Number` gives. Most cells come this way, so it finds their end and their value in one
 * pass and makes no string.
 */
export function readPlain(text: string, start: number, cells: Cells, cell: number, mark = 46): number {
  const length = text.length;
  let pos = start;
  let code = pos < length ? text.charCodeAt(pos) : 0;
  const negative = code === 45;
  if (negative || code === 43) pos++;
  const first = pos;
  let point = -1;
  // The digits are head * 10^tailDigits + tail.
  let head = 0;
  let tail = 0;
  let tailDigits = 0;
  for (; pos < length; pos++) {
    code = text.charCodeAt(pos);
    if (code >= 48 && code <= 57) {
      if (head < EXACT_LIMIT) head = head * 10 + (code - 48);
      else {
        tail = tail * 10 + (code - 48);
        tailDigits++;
      }
    } else if (code === mark && point < 0) point = pos;
    else break;
  }
  if (pos - first === (point < 0 ? 0 : 1)) return -1;

  let exponent = point < 0 ? 0 : point + 1 - pos;
  let kind = POINT;
  if (point < 0) kind = pos - first > 1 && text.charCodeAt(first) === 48 ? CODE : PLAIN;
  else if (exponent === -3 && point > first && point - first <= 3 && text.charCodeAt(first) !== 48)
    kind = POINT_OR_GROUP;
  if ((code | 32) === 101) {
    const sign = text.charCodeAt(pos + 1);
    const digits = pos + (sign === 45 || sign === 43 ? 2 : 1);
    let end = digits;
    let power = 0;
    for (; end < length && (text.charCodeAt(end) - 48) >>> 0 < 10; end++)
      power = power * 10 + text.charCodeAt(end) - 48;
    if (end > digits) {
      pos = end;
      exponent += sign === 45 ? -power : power;
      kind = point < 0 ? PLAIN : POINT;
    }
  }

  let value = Number.NaN;
  if (exponent <= 0 && exponent >= -22) {
    if (tailDigits === 0) value = head / POWERS[-exponent];
    else if (tailDigits <= 6) value = longQuotient(head, tail, tailDigits, POWERS[-exponent]);
  } else if (exponent > 0 && exponent <= 22 && tailDigits === 0) value = head * POWERS[exponent];
  if (Number.isNaN(value)) value = Number(text.slice(first, pos).replace(',', '.'));
  cells.set(cell, start, pos, kind, negative ? -value : value);
  return pos;
}

/** (head * 10^tailDigits + tail) / divisor, correctly rounded; NaN where it is too near a tie to be sure. */
function longQuotient(head: number, tail: number, tailDigits: number, divisor: number): number {
  const high = head * POWERS[tailDigits];
  const low = productError(head, POWERS[tailDigits]) + tail;
  const quotient = high / divisor;
  const correction = (high - quotient * divisor - productError(quotient, divisor) + low) / divisor;
  const result = quotient + correction * (1 + 1e-12);
  return result === quotient + correction * (1 - 1e-12) ? result : Number.NaN;
}
