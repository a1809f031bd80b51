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
  /** The same values again, one array per column, if they were asked for. */
  byColumn?: unknown[][];
  columns: string[];
  dtypes: string[];
}

type MakeContent = (byColumn: boolean) => Content;

interface Members extends Frame {
  readonly constructor: FrameClass;
  readonly config: { readonly isLowMemoryMode: boolean; setIsLowMemoryMode(on: boolean): void };
  readonly getColumnData: unknown[];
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
  // A Series accepts its name as a bare string, and an empty one may have none.
  const columns = series ? [[member(frame, 'columns')].flat()[0] ?? '0'] : member(frame, 'columns');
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

function valuesOf(table: Table, content: Content): unknown[] {
  return table.series ? content.rows.map((row) => row[0]) : content.rows;
}

/**
 * Outside low-memory mode a DataFrame keeps a second copy of its values, by column. danfo's transposition takes
 * longer than all the rest of a transform, so rows go in under low-memory mode and this supplies the copy.
 */
function leaveLowMemoryMode(frame: Frame, content: Content): void {
  member(frame, 'config').setIsLowMemoryMode(false);
  Object.assign(member(frame, 'getColumnData'), content.byColumn);
}

function keepsColumnCopy(table: Table, lowMemoryMode: boolean): boolean {
  return !lowMemoryMode && !table.series && table.rows.length > 0;
}

/** A new frame of the same class, with the same index and configuration. */
export function buildFrame(frame: Frame, table: Table, make: MakeContent, lowMemory?: boolean): Frame {
  const config = member(frame, 'config');
  const lowMemoryMode = lowMemory ?? config.isLowMemoryMode;
  const copied = keepsColumnCopy(table, lowMemoryMode);
  const content = make(copied);
  const result = new (classOf(frame))(valuesOf(table, content), {
    // danfo checks a given index for duplicates, which costs far more than making 0, 1, 2, ... itself.
    index: table.index.every((label, i) => label === i) ? undefined : [...table.index],
    columns: content.columns,
    dtypes: content.dtypes,
    config: { ...config, lowMemoryMode: lowMemoryMode || copied },
  });
  if (copied) leaveLowMemoryMode(result, content);
  return result;
}

/** Swaps in new rows. The old ones stay as they are, since copies of the frame share them. */
export function overwriteFrame(frame: Frame, table: Table, make: MakeContent): void {
  const config = member(frame, 'config');
  const copied = keepsColumnCopy(table, config.isLowMemoryMode);
  const content = make(copied);
  if (copied) config.setIsLowMemoryMode(true);
  member(frame, '$setValues').call(frame, valuesOf(table, content), false, false);
  if (copied) leaveLowMemoryMode(frame, content);
  // `$setValues` made a fresh list of guessed dtypes. `$setDtypes` would throw beside a column called `shape`.
  Object.assign(member(frame, 'dtypes'), content.dtypes);
}
