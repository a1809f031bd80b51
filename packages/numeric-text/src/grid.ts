import type { Cells } from './cells.js';
import type { Source } from './source.js';
import type { Form, Orientation, Span } from './types.js';

/** A cell or a row as one item of a list, with its quotes, brackets and key: what goes when it is removed. */
export interface Member extends Span {
  key?: Span;
  /** Where the item before it ends, and where the one after it starts; -1 if there is none. */
  before: number;
  after: number;
}

/** Any form of text as a rectangle of cells. */
export interface Grid {
  source: Source;
  form: Form;
  delimiter?: string;
  /** Row by row, `width` to a row. */
  cells: Cells;
  width: number;
  height: number;
  /** The rows from `head` up to `foot` hold data; the others are names, units, rules or totals. */
  head: number;
  foot: number;
  /** The row that holds `names`, and the row of dashes under a Markdown header. */
  nameRow?: number;
  ruleRow?: number;
  names?: readonly string[];
  /** The keys of the rows, as in `{ "a": [1, 2], "b": [3, 4] }`. */
  rowNames?: readonly string[];
  /** The first column numbers the rows, and is not data. */
  indexed?: boolean;
  /** Set where the form itself says how features lie. */
  featuresIn?: Orientation;
  /** Set where code around the numbers, such as `nrow = 2`, would be wrong for another number of features. */
  fixedShape?: boolean;
  /** MATLAB's common factor, which the values already include. */
  factor?: Span;
  cellText(cell: number): string;
  cellMember(cell: number): Member;
  rowMember(row: number): Member;
}

/** Reads a text, or one chunk after another of it, under the layout that it found at the start. */
export interface Scanner {
  /** The text is a sequence of records, each of which can be read without the others. */
  readonly streams: boolean;
  /** Unless `final`, an unfinished last record is left unread: `end` says where it starts. */
  scan(source: Source, chunk: { first: boolean; final: boolean }): { grid: Grid; end: number };
}

/** How a note ends that is about a line outside the data. */
export const STAYS = 'stays as it is';

export const ELIDED =
  '"..." means that values were left out of the printout. Print the data in full, or save it to a file.';

/** A number with at most one slip in it, such as "1l", is likelier a typo than a name. */
export function looksLikeTypo(text: string): boolean {
  return /^[-+−.]?\d[\d.,]*(?:[^\d.,][\d.,]*)?$/.test(text);
}
