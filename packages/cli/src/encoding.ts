import { isAscii, isUtf8 } from 'node:buffer';
import { WhitenError } from '@whiten/core';
import type { InputFile } from './input.js';

/** How a file's bytes become text, and how the result's UTF-8 becomes bytes of the same kind. */
interface Encoding {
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
      `${input.name} is not text in ${name}. Name its encoding, as in --encoding windows-1252, or unpack or export it as CSV.`,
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
  // chardet alone takes UTF-8 with few accents for Latin-1. The sample's last line may end inside a character.
  const lines = size < SAMPLE_SIZE ? sample : sample.subarray(0, sample.lastIndexOf('\n') + 1);
  if (!sample.subarray(0, 1024).includes(0) && isUtf8(lines)) return 'utf-8';
  const { default: chardet } = await import('chardet');
  return chardet.detect(sample)?.replace('ASCII', 'utf-8') ?? 'utf-8';
}

function utf8(invalid: () => WhitenError): Encoding {
  return {
    name: 'utf-8',
    async *decode(blocks) {
      const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
      const decode = (block?: Buffer): string => {
        try {
          return decoder.decode(block, { stream: block !== undefined });
        } catch {
          throw invalid();
        }
      };
      // The decoder takes a tenth of a run's time. ASCII needs none, unless a character was left unfinished before it.
      let unfinished = false;
      for await (const block of blocks) {
        yield !unfinished && isAscii(block) ? block.toString('latin1') : decode(block);
        unfinished = block[block.length - 1] >= 0x80;
      }
      yield decode();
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
