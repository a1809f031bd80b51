import { WhitenError } from '@whiten/core';

/** A figure for display, or undefined where the core finds that the data has none (a single sample has no variance). */
export function optional<T>(compute: () => T): T | undefined {
  try {
    return compute();
  } catch (error) {
    if (error instanceof WhitenError) return undefined;
    throw error;
  }
}
