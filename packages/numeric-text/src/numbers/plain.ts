import { type Cells, CODE, PLAIN, POINT, POINT_OR_GROUP } from '../cells.js';
import type { Mirror } from '../mirror.js';
import { POWERS, productError } from './exact.js';

/** Below this, four more digits still give a whole number that a double holds. */
const HEAD_LIMIT = 9e11;
const INVERSES = POWERS.map((power) => 1 / power);

/**
 * Reads a number as programs print it (-12.5e3) into a cell, and returns where it ends, or -1 if none starts here.
 * The value is the one that `Number` gives. Most cells come this way, so it finds their end and their value in one
 * pass and makes no string.
 */
export function readPlain(mirror: Mirror, start: number, cells: Cells, cell: number, mark = 46): number {
  const { view } = mirror;
  const powers = POWERS;
  const sign = view.getUint8(start);
  const first = start + (+(sign === 45) | +(sign === 43));
  let pos = first;
  let point = -1;
  // The digits are head * 10^tailDigits + tail.
  let head = 0;
  let tail = 0;
  let tailDigits = 0;
  for (;;) {
    // Four characters at once: count the digits at their start, then add those up.
    const word = view.getInt32(pos, true) ^ 0x30303030;
    const others = (word + 0x76767676) & 0x80808080;
    if (others === 0) {
      if (head < HEAD_LIMIT) head = head * 1e4 + quadValue(word);
      else {
        tail = tail * 1e4 + quadValue(word);
        tailDigits += 4;
      }
      pos += 4;
      continue;
    }
    const count = (31 - Math.clz32(others & -others)) >> 3;
    // In two steps, since a shift by 32 does nothing.
    const part = quadValue((word << 8) << (24 - 8 * count));
    if (head < HEAD_LIMIT) head = head * powers[count] + part;
    else {
      tail = tail * powers[count] + part;
      tailDigits += count;
    }
    pos += count;
    if (point >= 0 || view.getUint8(pos) !== mark) break;
    point = pos++;
  }
  if (pos - first === (point < 0 ? 0 : 1)) return -1;

  let exponent = point < 0 ? 0 : point + 1 - pos;
  const padded = view.getUint8(first) === 48;
  let kind = POINT;
  if (point < 0) kind = pos - first > 1 && padded ? CODE : PLAIN;
  else if (exponent === -3 && point > first && point - first <= 3 && !padded) kind = POINT_OR_GROUP;
  if ((view.getUint8(pos) | 32) === 101) {
    const powerSign = view.getUint8(pos + 1);
    const digits = pos + (powerSign === 45 || powerSign === 43 ? 2 : 1);
    let end = digits;
    let power = 0;
    for (; (view.getUint8(end) - 48) >>> 0 < 10; end++) power = power * 10 + view.getUint8(end) - 48;
    if (end > digits) {
      pos = end;
      exponent += powerSign === 45 ? -power : power;
      kind = point < 0 ? PLAIN : POINT;
    }
  }

  let value = Number.NaN;
  if (exponent <= 0 && exponent >= -22) {
    if (tailDigits === 0) value = head / POWERS[-exponent];
    else if (tailDigits <= 9) value = longQuotient(head, tail, tailDigits, -exponent);
  } else if (exponent > 0 && exponent <= 22 && tailDigits === 0) value = head * POWERS[exponent];
  if (Number.isNaN(value)) value = Number(mirror.text.slice(first, pos).replace(',', '.'));
  cells.set(cell, start, pos, kind, value * (1 - 2 * +(sign === 45)));
  return pos;
}

/** The number that four digits spell, one to a byte and the first lowest. */
function quadValue(digits: number): number {
  const pairs = (Math.imul(digits, 10) + (digits >> 8)) & 0x00ff00ff;
  return (Math.imul(pairs, 100) + (pairs >> 16)) & 0xffff;
}

/** (head * 10^tailDigits + tail) / 10^places, correctly rounded; NaN where it is too near a tie to be sure. */
function longQuotient(head: number, tail: number, tailDigits: number, places: number): number {
  const shift = POWERS[tailDigits];
  const divisor = POWERS[places];
  const inverse = INVERSES[places];
  const high = head * shift;
  const low = productError(head, shift) + tail;
  const quotient = high * inverse;
  const remainder = high - quotient * divisor - productError(quotient, divisor) + low;
  const correction = remainder * inverse;
  const result = quotient + correction * (1 + 1e-12);
  return result === quotient + correction * (1 - 1e-12) ? result : Number.NaN;
}
