import { WhitenError, type Wording } from '@whiten/core';
import type { Label } from './input.js';

export function rowName(label: Label): string {
  return `row ${typeof label === 'string' ? JSON.stringify(label) : label}`;
}

/** Runs `action`, with errors that name rows by their label in `index` and suggest no option of the core alone. */
export function reworded<T>(action: () => T, index?: readonly Label[]): T {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof WhitenError)) throw error;
    const parts = error.parts.map((part) =>
      typeof part === 'object' && 'option' in part && part.option === 'featuresIn'
        ? 'a transposed copy'
        : part,
    );
    const wording: Wording = index ? { row: (i) => rowName(index[i]) } : {};
    throw new WhitenError(error.code, ...parts).reword(wording);
  }
}
