import { getSystemErrorMap } from 'node:util';
import { WhitenError, type Wording } from '@whiten/core';
import type { Prepared } from '@whiten/numeric-text';

export const DELIMITER_NAMES = new Map([
  ['comma', ','],
  ['tab', '\t'],
  ['semicolon', ';'],
  ['pipe', '|'],
  ['space', ' '],
]);

const MOST_NAMES = 12;

/** Names an option as its flag. */
export const wording: Wording = {
  option(name, value) {
    const flag = name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    if (value === undefined || typeof value === 'boolean')
      return value === false ? `--no-${flag}` : `--${flag}`;
    const word = [...DELIMITER_NAMES].find(([, character]) => character === value)?.[0];
    return `--${flag} ${word ?? (value === '.' ? 'point' : value)}`;
  },
};

/** Text from a file must not start a new line or drive the terminal. */
function oneLine(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ');
}

export function failure(error: unknown): string {
  if (error instanceof WhitenError) return oneLine(error.reword(wording).message);
  return oneLine(error instanceof Error ? error.message : String(error));
}

/** Runs some work on a file, and words a failure of the system as "Cannot read data.csv: no such file". */
export async function attempt<Value>(action: string, work: () => Value | Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    const [, cause] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
    throw new WhitenError('environment', `Cannot ${action}: ${cause ? `${cause}.` : failure(error)}`);
  }
}

function list(names: string[]): string {
  if (names.length <= MOST_NAMES) return names.join(', ');
  return `${names.slice(0, MOST_NAMES - 1).join(', ')}, …, ${names[names.length - 1]} (${names.length} in all)`;
}

/** What was done, in one line. */
export function summary(
  { model, columns, samples, notes }: Prepared,
  inverse: boolean | undefined,
  encoding: string,
): string {
  const namesOf = (used: boolean): string[] =>
    columns.filter((column) => column.used === used).map(({ name }) => name);
  const passed = namesOf(false);
  const parts = [
    `${inverse ? 'inverse ' : ''}${model.method} of ${samples.toLocaleString('en')} sample${samples === 1 ? '' : 's'}`,
    `used ${list(namesOf(true))}`,
    ...(passed.length > 0 ? [`passed through ${list(passed)}`] : []),
    ...(model.rank !== undefined && model.rank < model.inputs
      ? [`rank ${model.rank} of ${model.inputs}`]
      : []),
    ...(encoding === 'utf-8' ? [] : [`read as ${encoding}`]),
  ];
  return oneLine([`${parts.join('; ')}.`, ...notes].join(' '));
}
