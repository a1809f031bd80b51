import { grown } from '../cells.js';
import { TextError } from '../errors.js';
import { type Mirror, WIDE } from '../mirror.js';
import { LONGEST_FORMAT, roundTo, writeNumber } from '../numbers/format.js';
import type { ReadOptions, WriteOptions } from '../types.js';

const encoder = new TextEncoder();
/** Below this length, a loop copies faster than the encoder can be called. */
const SHORT_TEXT = 64;

/** Collects output as UTF-8. */
export class Sink {
  length = 0;
  private bytes = new Uint8Array(1024);
  private view = new DataView(this.bytes.buffer);
  private readonly digits: number;

  constructor({ digits }: WriteOptions, wording?: ReadOptions['wording']) {
    if (digits !== undefined && !(Number.isInteger(digits) && digits >= 1 && digits <= 17)) {
      const name = wording?.option?.('digits') ?? 'digits';
      throw new TextError('option', `${name} must be a whole number from 1 to 17, not ${digits}.`, {
        option: 'digits',
      });
    }
    this.digits = digits ?? 17;
  }

  /** The most characters that `number` writes for a value of ordinary size. */
  get longestNumber(): number {
    return Math.min(LONGEST_FORMAT, this.digits + 8);
  }

  text(text: string, start = 0, end = text.length): void {
    if (this.length + 3 * (end - start) > this.bytes.length) this.grow(3 * (end - start));
    const { bytes } = this;
    let pos = start;
    let length = this.length;
    for (; pos < end && end - start < SHORT_TEXT; pos++) {
      const code = text.charCodeAt(pos);
      if (code >= 0x800) break;
      if (code >= 0x80) bytes[length++] = 0xc0 | (code >> 6);
      bytes[length++] = code < 0x80 ? code : 0x80 | (code & 0x3f);
    }
    this.length =
      pos < end ? length + encoder.encodeInto(text.slice(pos, end), bytes.subarray(length)).written : length;
  }

  /** Like `text`, and faster for the few characters between two numbers. */
  copy(mirror: Mirror, start: number, end: number): void {
    let pos = start;
    if (end - start < SHORT_TEXT && this.length + SHORT_TEXT <= this.bytes.length) {
      const { bytes } = this;
      const source = mirror.bytes;
      let length = this.length;
      while (pos < end && source[pos] !== WIDE) bytes[length++] = source[pos++];
      this.length = length;
    }
    if (pos < end) this.text(mirror.text, pos, end);
  }

  number(value: number, mark = 46): void {
    if (this.length + LONGEST_FORMAT > this.bytes.length) this.grow(LONGEST_FORMAT);
    this.length = writeNumber(
      this.digits < 17 ? roundTo(value, this.digits) : value,
      this.view,
      this.length,
      mark,
    );
  }

  /** How many characters `number` would write. */
  measure(value: number): number {
    const { length } = this;
    this.number(value);
    const written = this.length - length;
    this.length = length;
    return written;
  }

  charactersSince(mark: number): number {
    let count = 0;
    for (let i = mark; i < this.length; i++) if ((this.bytes[i] & 0xc0) !== 0x80) count++;
    return count;
  }

  insertBlanks(mark: number, count: number): void {
    if (count <= 0) return;
    if (this.length + count > this.bytes.length) this.grow(count);
    const { bytes } = this;
    for (let i = this.length - 1; i >= mark; i--) bytes[i + count] = bytes[i];
    for (let i = mark; i < mark + count; i++) bytes[i] = 32;
    this.length += count;
  }

  /** Empties the sink. The bytes are valid until the next write. */
  take(): Uint8Array {
    const bytes = this.bytes.subarray(0, this.length);
    this.length = 0;
    return bytes;
  }

  private grow(needed: number): void {
    this.bytes = grown(this.bytes, Math.max(2 * this.bytes.length, this.length + needed));
    this.view = new DataView(this.bytes.buffer);
  }
}
