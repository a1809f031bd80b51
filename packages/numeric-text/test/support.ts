import { readFileSync } from 'node:fs';
import { readTable, TextError, transformTable, writeTable } from '../src/index.js';

export const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');

/** The table's numbers as rows, with null for a gap. */
export function rowsOf({ data: { data, shape } }) {
  return Array.from({ length: shape[0] }, (_, i) =>
    Array.from(data.subarray(i * shape[1], (i + 1) * shape[1]), (value) =>
      Number.isNaN(value) ? null : value,
    ),
  );
}

/** The document after a transform of its table. */
export function rewritten(text, options = {}, read = {}, digits = 6) {
  const table = readTable(text, read);
  const edits = writeTable(table, transformTable(table, options), { digits });
  return edits.reduceRight(
    (result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end),
    text,
  );
}

export function errorOf(call) {
  try {
    call();
  } catch (error) {
    if (error instanceof TextError) return error;
    throw error;
  }
  throw new Error('There was no error.');
}

/** Splits a text in which « and » enclose each selected span. */
export function marked(source) {
  const selection = [];
  let text = '';
  for (const [i, part] of source.split(/[«»]/).entries()) {
    if (i % 2 === 1) selection.push({ start: text.length, end: text.length + part.length });
    text += part;
  }
  return { text, selection };
}
