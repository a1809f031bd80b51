// Every read from and write to a danfo frame.
import { WhitenError } from '@whiten/core';
import type { Frame, FrameClass, Label } from './input.js';

/** What a DataFrame or Series holds. The arrays are the frame's own and must not be changed. */
export interface Table {
  readonly rows: readonly (readonly unknown[])[];
  readonly index: readonly Label[];
  /** As the frame has them: despite danfo's types, these can be numbers. */
  readonly columns: readonly string[];
  /** The columns as text. */
  readonly names: readonly string[];
  readonly dtypes: readonly string[];
  readonly series: boolean;
}

/** The new content of a frame. */
export interface Content {
  rows: unknown[][];
  columns: string[];
  dtypes: string[];
}

interface Members extends Frame {
  readonly constructor: FrameClass;
  readonly config: object;
  $setValues(values: unknown[], checkLength: boolean, checkColumnLength: boolean): void;
}

/** Reads through the prototype: a column called `index` or `values` turns that property into a Series. */
function member<K extends keyof Members>(frame: Frame, key: K): Members[K] {
  return Reflect.get(Object.getPrototypeOf(frame), key, frame);
}

export function classOf(frame: Frame): FrameClass {
  return member(frame, 'constructor');
}

/** Reads `values`, the only store that danfo's own edits never leave stale. */
export function readTable(frame: Frame): Table {
  const values = member(frame, 'values');
  const series = member(frame, 'ndim') === 1;
  // A Series accepts its name as a bare string.
  const columns = series ? [member(frame, 'columns')].flat() : member(frame, 'columns');
  if (columns.length === 0) {
    throw new WhitenError('columns', 'The frame has no columns. For a flat list of values, use a Series.');
  }
  return {
    rows: series ? values.map((value) => [value]) : (values as unknown[][]),
    index: member(frame, 'index'),
    columns,
    names: columns.map(String),
    dtypes: member(frame, 'dtypes'),
    series,
  };
}

/** Whether this is a Series that was given no name, which danfo calls "0". */
export function isUnnamed(table: Table): boolean {
  return table.series && table.names[0] === '0';
}

export function rowName(label: Label): string {
  return `row ${typeof label === 'string' ? JSON.stringify(label) : label}`;
}

/** Runs `action`, naming rows in its errors by the table's labels. */
export function withLabels<T>(table: Table, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof WhitenError ? error.reword({ row: (i) => rowName(table.index[i]) }) : error;
  }
}

function valuesOf(table: Table, content: Content): unknown[] {
  return table.series ? content.rows.map((row) => row[0]) : content.rows;
}

/** A new frame of the same class, with the same index and configuration. */
export function buildFrame(frame: Frame, table: Table, content: Content, lowMemoryMode?: boolean): Frame {
  const config = member(frame, 'config');
  return new (classOf(frame))(valuesOf(table, content), {
    // danfo checks a given index for duplicates, which costs far more than making 0, 1, 2, ... itself.
    index: table.index.every((label, i) => label === i) ? undefined : [...table.index],
    columns: content.columns,
    dtypes: content.dtypes,
    config: lowMemoryMode === undefined ? { ...config } : { ...config, lowMemoryMode },
  });
}

/** Swaps in new rows. The old ones stay as they are, since copies of the frame share them. */
export function overwriteFrame(frame: Frame, table: Table, content: Content): void {
  member(frame, '$setValues').call(frame, valuesOf(table, content), false, false);
  // That made a fresh list of guessed dtypes. `$setDtypes` would throw beside a column called `shape`.
  Object.assign(member(frame, 'dtypes'), content.dtypes);
}
