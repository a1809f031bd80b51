import { WhitenError } from '@whiten/core';
import {
  findTable,
  type ReadOptions,
  readTable,
  type Span,
  type Table,
  TextError,
} from '@whiten/numeric-text';
import type { Target } from '../shared/jobs.js';
import { counted, wordOption } from '../shared/labels.js';
import { MAX_NUMBERS, USE_COMMAND_LINE } from '../shared/limits.js';

/** Reads the table, with messages that name the preview's controls. */
export function read(text: string, options: ReadOptions): Table {
  const { exclude = [], model } = options;
  const option = (name: string, value?: unknown): string =>
    model && name === 'missing' ? `a model fitted with ${wordOption(name, value)}` : wordOption(name, value);
  try {
    return readTable(text, { ...options, wording: { option } });
  } catch (error) {
    if (!(error instanceof TextError) || !error.columns) throw error;
    // An edit may have removed a column that was left out, and with it the box to tick.
    const names = new Set<unknown>(error.columns.map(({ name }) => name));
    const present = exclude.filter((key) => names.has(key));
    if (present.length === exclude.length) throw error;
    return read(text, { ...options, exclude: present });
  }
}

export function select(text: string, target: Target): Span[] {
  if (target.kind === 'selection') return target.spans;
  const span = target.kind === 'file' ? { start: 0, end: text.length } : findTable(text, target.offset);
  if (span) return [span];
  throw new WhitenError(
    'format',
    'There is no table or array at the cursor. Select the numbers, or put the cursor among them.',
  );
}

export function checkSize({ data: { data } }: Table): void {
  if (data.length <= MAX_NUMBERS) return;
  const limit = MAX_NUMBERS.toLocaleString('en');
  throw new WhitenError(
    'limit',
    `There are ${counted(data.length, 'number')}, and the editor takes up to ${limit}. ${USE_COMMAND_LINE}`,
  );
}
