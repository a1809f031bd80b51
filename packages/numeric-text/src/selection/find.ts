import type { Span } from '../types.js';
import { findLines } from './blocks.js';
import { findLiteral } from './brackets.js';

/** The table or array literal around an offset, or undefined if there is none. */
export function findTable(text: string, offset: number): Span | undefined {
  const at = Math.max(0, Math.min(offset, text.length));
  // At the very end of a file, the cursor often stands on an empty line of its own.
  const last = /\S/.test(text.slice(at)) ? at : Math.min(at, text.trimEnd().length);
  return findLiteral(text, last) ?? findLines(text, last);
}
