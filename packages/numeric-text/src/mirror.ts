const encoder = new TextEncoder();
/** Stands for every character outside ASCII. */
export const WIDE = 0x7f;
/** Line ends after the text, so that a scan needs no test for the end and may read a word past it. */
const SENTINELS = 8;

/**
 * A text beside a copy of it with one byte to each UTF-16 unit, so that offsets agree. Bytes can be read four at a
 * time, which parses numbers two to three times as fast as `charCodeAt` does.
 */
export class Mirror {
  text = '';
  bytes = new Uint8Array(0);
  view = new DataView(this.bytes.buffer);

  constructor(text: string) {
    this.load(text);
  }

  load(text: string): this {
    const { length } = text;
    if (this.bytes.length < length + SENTINELS) {
      this.bytes = new Uint8Array(length + SENTINELS);
      this.view = new DataView(this.bytes.buffer);
    }
    const { read, written } = encoder.encodeInto(text, this.bytes);
    if (read !== length || written !== length)
      encoder.encodeInto(text.replace(/[\u0080-\uffff]/g, String.fromCharCode(WIDE)), this.bytes);
    this.bytes.fill(10, length, length + SENTINELS);
    this.text = text;
    return this;
  }
}
