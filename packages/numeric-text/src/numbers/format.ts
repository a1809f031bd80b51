import { POWERS, productError } from './exact.js';

/** "-0.0000012345678901234567" */
export const LONGEST_FORMAT = 25;

const bits = new DataView(new ArrayBuffer(8));
/** By a double's biased exponent, half the distance to the next double. */
const HALF_ULP = Float64Array.from({ length: 1100 }, (_, exponent) => 2 ** (exponent - 1076));
/** The four ASCII digits of each number below 10,000, as one little-endian word. */
const QUADS = Uint32Array.from({ length: 10_000 }, (_, n) => {
  const digit = (power: number): number => 48 + (Math.floor(n / power) % 10);
  return digit(1000) | (digit(100) << 8) | (digit(10) << 16) | (digit(1) << 24);
});
/** The arithmetic below is good to 1e-7 of the last digit; anything nearer than this to a tie is left to `String`. */
const MARGIN = 1e-5;

/**
 * Writes `String(value)` in ASCII and returns where it ends. `out` must have room for `LONGEST_FORMAT` bytes.
 *
 * Making a string of each number is the largest cost of writing a table, so magnitudes from 1e-5 to 1e15 are
 * scaled exactly to 17 digits here, and cut to the fewest that stay within half an ulp.
 */
export function writeNumber(value: number, out: DataView, start: number, mark: number): number {
  const size = Math.abs(value);
  if (!(size >= 1e-5 && size < 1e15)) return writeString(value, out, start, mark);
  bits.setFloat64(0, size);
  const highBits = bits.getUint32(0);
  // The interval around a power of two is lopsided.
  if ((highBits & 0xfffff) === 0 && bits.getUint32(4) === 0) return writeString(value, out, start, mark);

  // size * 10^shift = upper * 1e8 + lower, from 1e16 up to 1e17.
  let shift = 16 - ((((highBits >>> 20) - 1023) * 78913) >> 18);
  if (size * POWERS[shift] >= 1e17) shift--;
  const scaled = size * POWERS[shift];
  let upper = Math.floor(scaled * 1e-8);
  const lower = scaled - upper * 1e8 + productError(size, POWERS[shift]);
  const reach = HALF_ULP[highBits >>> 20] * POWERS[shift];

  const hundreds = Math.floor(lower * 0.01 + 0.5) * 100;
  const tens = Math.floor(lower * 0.1 + 0.5) * 10;
  const ones = Math.floor(lower + 0.5);
  const offHundreds = Math.abs(hundreds - lower);
  const offTens = Math.abs(tens - lower);
  let digits = offHundreds < reach ? hundreds : offTens < reach ? tens : ones;
  if (digits < 0 || digits >= 1e8) {
    const carry = Math.floor(digits / 1e8);
    upper += carry;
    digits -= carry * 1e8;
  }
  const unsure =
    Math.abs(offHundreds - reach) < MARGIN ||
    Math.abs(offTens - reach) < MARGIN ||
    (offHundreds > reach && (offTens > 5 - MARGIN || Math.abs(ones - lower) > 0.5 - MARGIN));
  if (unsure || upper < 1e8 || upper >= 1e9) return writeString(value, out, start, mark);

  out.setUint8(start, 45);
  return writeDigits(upper | 0, digits | 0, 17 - shift, out, value < 0 ? start + 1 : start, mark);
}

/** Writes nine and eight digits, of which `whole` stand before the mark, without trailing zeros. */
function writeDigits(
  upper: number,
  lower: number,
  whole: number,
  out: DataView,
  start: number,
  mark: number,
): number {
  const first = start + (whole > 0 ? 1 : 2 - whole);
  if (whole <= 0) {
    out.setUint32(start, QUADS[0]);
    out.setUint32(start + 2, QUADS[0]);
  }
  const lead = (upper / 1e8) | 0;
  const middle = upper - lead * 1e8;
  const second = (middle / 1e4) | 0;
  const fourth = (lower / 1e4) | 0;
  out.setUint8(first, 48 + lead);
  out.setUint32(first + 1, QUADS[second], true);
  out.setUint32(first + 5, QUADS[middle - second * 1e4], true);
  out.setUint32(first + 9, QUADS[fourth], true);
  out.setUint32(first + 13, QUADS[lower - fourth * 1e4], true);
  for (let i = 0; i < whole; i++) out.setUint8(start + i, out.getUint8(start + i + 1));
  const point = start + (whole > 0 ? whole : 1);
  out.setUint8(point, mark);
  let end = first + 17;
  while (out.getUint8(end - 1) === 48) end--;
  return end === point + 1 ? point : end;
}

function writeString(value: number, out: DataView, start: number, mark: number): number {
  const text = String(value);
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    out.setUint8(start + i, code === 46 ? mark : code);
  }
  return start + text.length;
}

/** `Number(value.toPrecision(digits))`, without the string where that is safe. */
export function roundTo(value: number, digits: number): number {
  const size = Math.abs(value);
  const shift = digits - 1 - Math.floor(Math.log10(size));
  if (digits <= 12 && shift >= 0 && shift <= 22) {
    const scaled = size * POWERS[shift];
    const nearest = Math.floor(scaled + 0.5);
    if (Math.abs(nearest - scaled) < 0.499) return (value < 0 ? -nearest : nearest) / POWERS[shift];
  }
  const rounded = Number(value.toPrecision(digits));
  return Number.isFinite(rounded) ? rounded : value;
}
