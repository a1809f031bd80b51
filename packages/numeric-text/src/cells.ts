import { TextError } from './errors.js';
import { LIMITS } from './limits.js';

/** What a cell holds, as far as can be told without knowing the decimal mark. */
export const GAP = 0;
/** 12, 1e5 or Infinity: the same under either mark. */
export const PLAIN = 1;
/** 1.5 or 1,234,567: a number only if the mark is a point. */
export const POINT = 2;
/** 1,5 or 1.234.567: a number only if the mark is a comma. */
export const COMMA = 3;
/** 1.234, whose value is kept as if the point were decimal. */
export const POINT_OR_GROUP = 4;
/** 1,234, whose value is kept as if the comma were decimal. */
export const COMMA_OR_GROUP = 5;
/** 007: digits with a leading zero. */
export const CODE = 6;
export const TEXT = 7;
export const KINDS = 8;

export function isNumber(kind: number): boolean {
  return kind !== GAP && kind !== TEXT;
}

/** A copy of `array` at the start of a new one, `length` long. */
export function grown<Values extends Int32Array | Uint8Array | Float64Array>(
  array: Values,
  length: number,
): Values {
  const larger = new (array.constructor as new (length: number) => Values)(length);
  larger.set(array);
  return larger;
}

/** A growing list of cells, one array a field. A span covers the content, without blanks or quotes around it. */
export class Cells {
  length = 0;
  start = new Int32Array(256);
  end = new Int32Array(256);
  kind = new Uint8Array(256);
  value = new Float64Array(256);

  /** Appends a cell for the caller to fill, and returns its index. */
  add(): number {
    if (this.length === this.start.length) this.grow();
    return this.length++;
  }

  set(cell: number, start: number, end: number, kind: number, value: number): void {
    this.start[cell] = start;
    this.end[cell] = end;
    this.kind[cell] = kind;
    this.value[cell] = value;
  }

  /** Appends a gap that has no place in the text, such as a key that a record lacks. */
  addAbsent(): void {
    this.set(this.add(), -1, -1, GAP, Number.NaN);
  }

  private grow(): void {
    if (this.length === LIMITS.values) {
      const limit = LIMITS.values.toLocaleString('en');
      throw new TextError(
        'limit',
        `The text has more than ${limit} values, the most that can be read at once.`,
      );
    }
    const length = Math.min(2 * this.length, LIMITS.values);
    this.start = grown(this.start, length);
    this.end = grown(this.end, length);
    this.kind = grown(this.kind, length);
    this.value = grown(this.value, length);
  }
}
