import { grown } from '../cells.js';
import { TextError } from '../errors.js';
import { LONGEST_FORMAT, roundTo, writeNumber } from '../numbers/format.js';
import type { ReadOptions, WriteOptions } from '../types.js';

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
/** Below this length, a loop copies faster than the encoder can be called. */
const SHORT_TEXT = 32;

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
    if (end - start < SHORT_TEXT) {
      for (; pos < end && text.charCodeAt(pos) < 128; pos++) bytes[length++] = text.charCodeAt(pos);
    }
    this.length =
      pos < end ? length + encoder.encodeInto(text.slice(pos, end), bytes.subarray(length)).written : length;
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

  /** Returns what `write` writes, and leaves the sink as it was. */
  capture(write: () => void): string {
    const { length } = this;
    write();
    const { bytes, length: end } = this;
    this.length = length;
    if (end - length > SHORT_TEXT) return decoder.decode(bytes.subarray(length, end));
    let text = '';
    for (let i = length; i < end; i++) {
      if (bytes[i] > 127) return decoder.decode(bytes.subarray(length, end));
      text += String.fromCharCode(bytes[i]);
    }
    return text;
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
