import type { Flat, Model, Wording } from '@whiten/core';

/** UTF-16 offsets in the whole text; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** `line` and `character` count from 0. */
export interface Place extends Span {
  line: number;
  character: number;
}

export interface Edit extends Span {
  text: string;
}

export type Form = 'delimited' | 'markdown' | 'array' | 'records';
export type Decimal = '.' | ',';
export type Orientation = 'columns' | 'rows';
/** A name, or a position from 0 in `Table.columns`. */
export type ColumnKey = string | number;

/** What is left undefined is detected. */
export interface ReadOptions {
  /**
   * One span is an ordinary selection, several are a box selection; the default is the whole text.
   * Rows selected under a header take its names, and that header is never edited.
   */
  selection?: readonly Span[];
  /** One character; `' '` is any run of blanks. */
  delimiter?: string;
  decimal?: Decimal;
  header?: boolean;
  featuresIn?: Orientation;
  /** The default is every numeric column. */
  columns?: readonly ColumnKey[];
  exclude?: readonly ColumnKey[];
  /** A column of frequency weights, which passes through unchanged. */
  weights?: ColumnKey;
  /** A saved model: its names or width choose the columns and the orientation, and `transformTable` applies it. */
  model?: Model;
  inverse?: boolean;
  /** Takes the likelier of two readings and lists it in `Table.ambiguities`, where the default is to throw. */
  guess?: boolean;
  /** How messages name a setting. */
  wording?: Pick<Wording, 'option'>;
}

export interface WriteOptions {
  /** Significant digits, 1 to 17. The default is the shortest text that reads back exactly. */
  digits?: number;
}

export interface Ambiguity {
  /** The key of `ReadOptions` that decides. */
  option: 'featuresIn' | 'decimal' | 'delimiter' | 'header';
  /** The likelier comes first. */
  choices: { value: string | boolean; label: string }[];
  message: string;
}

export interface Column {
  /** From the header, or "column 3" or "row 3" where there is none. */
  name: string;
  /** More than half of its filled cells are numbers. */
  numeric: boolean;
  used: boolean;
}

export interface Table {
  readonly form: Form;
  /** What was detected or given. Arrays and records have no `delimiter`. */
  readonly detected: { delimiter?: string; decimal: Decimal; header: boolean; featuresIn: Orientation };
  readonly ambiguities: readonly Ambiguity[];
  /** Sentences about lines that look like data and were left as they are, such as a row of totals. */
  readonly notes: readonly string[];
  /** Every candidate feature in text order, text too. With features in rows, these are the text's rows. */
  readonly columns: readonly Column[];
  /** For each column of `data`, its position in `columns`. */
  readonly used: readonly number[];
  /** The names of the used columns, if the text gives names. */
  readonly names?: readonly string[];
  /** Samples by used columns, whatever the orientation. NaN is a gap. */
  readonly data: Flat<Float64Array>;
  readonly weights?: Float64Array;
  /** Where an entry of `data` stands in the text. */
  locate(sample: number, feature?: number): Place;
  /** The line of every sample. */
  lines(): Int32Array;
}

export interface Result {
  model: Model;
  /** Samples by outputs. */
  data: Flat<Float64Array>;
  /** Of the outputs, for display. */
  names: readonly string[];
}
