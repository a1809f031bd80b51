import { WhitenError } from '@whiten/core';
import type { Settings } from './settings.js';
import type { Table } from './table.js';

const LISTED = 12;

/** The position in the table of each name. */
export function locate(table: Table, names: readonly string[]): number[] {
  if (names.length === 0) return [];
  const positions = new Map(table.names.map((name, position) => [name, position]));
  return names.map((name, column) => {
    const position = positions.get(name);
    if (position !== undefined) return position;
    const listed = table.names.slice(0, LISTED).map((other) => JSON.stringify(other));
    if (table.names.length > LISTED) listed.push('...');
    throw new WhitenError('columns', 'The frame has no ', { column, name }, `. It has ${listed.join(', ')}.`);
  });
}

/** The positions of the columns that may be features. A misspelt exclusion is an error: it would let an id in. */
export function candidates(table: Table, { exclude, weights }: Settings): number[] {
  const excluded = new Set(locate(table, typeof weights === 'string' ? [...exclude, weights] : exclude));
  return [...table.names.keys()].filter((position) => !excluded.has(position));
}
