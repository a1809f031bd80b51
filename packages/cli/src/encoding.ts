import { isUtf8 } from 'node:buffer';
import { WhitenError } from '@whiten/core';
import type { InputFile } from './input.js';

/** How a file's bytes become text, and how the result's UTF-8 becomes bytes of the same kind. */
export interface Encoding {
  name: string;
  decode(blocks: AsyncIterable<Buffer>): AsyncIterable<string>;
  encode(utf8: Uint8Array): Uint8Array;
}

/** The encoding is recognised from this many bytes. */
const SAMPLE_SIZE = 1 << 20;

export async function encodingOf(input: InputFile, given: string | undefined): Promise<Encoding> {
  const name = (given ?? (await detect(input))).toLowerCase();
  const invalid = (): WhitenError =>
    new WhitenError(
      'format',
      `${input.name} is not text in ${name}. If it is text at all, name its encoding, as in --encoding windows-1252.`,
    );
  return /^utf-?8$/.test(name) ? utf8(invalid) : legacy(name, invalid);
}

async function detect(input: InputFile): Promise<string> {
  const blocks: Buffer[] = [];
  let size = 0;
  for await (const block of input.blocks()) {
    blocks.push(Buffer.from(block));
    size += block.length;
    if (size >= SAMPLE_SIZE) break;
  }
  const sample = Buffer.concat(blocks);
  if (!sample.subarray(0, 1024).includes(0) && isUtf8(sample.subarray(0, wholeCharacters(sample))))
    return 'utf-8';
  const { default: chardet } = await import('chardet');
  return chardet.detect(sample)?.replace('ASCII', 'utf-8') ?? 'utf-8';
}

/** The length without a last UTF-8 character that may be cut short. */
function wholeCharacters(bytes: Buffer): number {
  let end = bytes.length;
  while (end > bytes.length - 3 && (bytes[end - 1] & 0xc0) === 0x80) end--;
  return bytes[end - 1] >= 0xc0 ? end - 1 : bytes.length;
}

function utf8(invalid: () => WhitenError): Encoding {
  return {
    name: 'utf-8',
    async *decode(blocks) {
      let rest = Buffer.alloc(0);
      const text = (bytes: Buffer): string => {
        if (!isUtf8(bytes)) throw invalid();
        return bytes.toString();
      };
      for await (const block of blocks) {
        const bytes = rest.length > 0 ? Buffer.concat([rest, block]) : block;
        const end = wholeCharacters(bytes);
        rest = Buffer.from(bytes.subarray(end));
        yield text(bytes.subarray(0, end));
      }
      yield text(rest);
    },
    encode: (bytes) => bytes,
  };
}

async function legacy(name: string, invalid: () => WhitenError): Promise<Encoding> {
  const { default: iconv } = await import('iconv-lite');
  if (!iconv.encodingExists(name))
    throw new WhitenError(
      'option',
      `There is no encoding "${name}". Try --encoding utf-8, utf-16le or windows-1252.`,
    );
  return {
    name,
    async *decode(blocks) {
      const decoder = iconv.getDecoder(name, { stripBOM: false });
      for await (const block of blocks) {
        const text = decoder.write(Buffer.from(block));
        if (text.includes('\ufffd')) throw invalid();
        yield text;
      }
      yield decoder.end() ?? '';
    },
    encode(bytes) {
      const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString();
      const encoded = iconv.encode(text, name, { addBOM: false });
      if (iconv.decode(encoded, name, { stripBOM: false }) === text) return encoded;
      throw new WhitenError(
        'format',
        `The model's column names cannot be written in ${name}. Save the input as UTF-8, or use --to json.`,
      );
    },
  };
}
