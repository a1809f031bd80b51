import { WhitenError } from '@whiten/core';
import type { Ambiguity, Column, Place } from './types.js';

export type ErrorCode = WhitenError['code'];

interface Details {
  place?: Place;
  ambiguity?: Ambiguity;
  columns?: readonly Column[];
  row?: number;
  column?: number;
  option?: string;
}

/** An error about a text. Its message is ready to show. */
export class TextError extends WhitenError {
  /** Absent where no one place is at fault. */
  declare readonly place?: Place;
  declare readonly ambiguity?: Ambiguity;
  /** The columns as they were read, so that a faulty one can still be picked and left out. */
  declare readonly columns?: readonly Column[];

  constructor(code: ErrorCode, message: string, details: Details = {}) {
    super(code, message);
    Object.assign(this, details);
  }
}

/** A user's text, shortened and on one line, for a message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
