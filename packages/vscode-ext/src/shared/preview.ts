// What the worker computes for the preview page. It crosses as JSON, so it holds no NaN and no typed array.
import type { Ambiguity, Column, Place, Span, Table } from '@whiten/numeric-text';

export type Point = [x: number, y: number];

/** The plotted samples at one step of the transformation. */
export interface Stage {
  step: 'Original' | 'Centre' | 'Standardize' | 'Rotate' | 'Scale' | 'Rotate back' | 'Result';
  labels: [x: string, y: string];
  points: Point[];
  /** The outline at two standard deviations, of all samples and not only those plotted. */
  ellipse: Point[];
}

export interface Origin {
  sample: number;
  /** Counts from 0. */
  line: number;
  cells: Span[];
  excerpt: string;
}

export interface Scatter {
  axes: [number, number];
  /** The original first and the result last. */
  stages: Stage[];
  origins: Origin[];
  /** A single feature is plotted against its order, so the axes are not equal. */
  single: boolean;
}

/** Statistics of the data before or after. Of wide data, the correlation covers the leading columns. */
export interface Side {
  names: string[];
  mean: (number | null)[];
  sd: (number | null)[];
  correlation?: (number | null)[][];
  distance: number | null;
}

export interface Statistics {
  before: Side;
  after: Side;
  rank?: number;
  spectrum?: { eigenvalues: number[]; explained: number[]; kept: number; of: 'covariance' | 'correlation' };
}

export interface Note {
  level: 'info' | 'warning';
  text: string;
}

export interface Preview {
  kind: 'preview';
  spans: Span[];
  samples: number;
  detected: Table['detected'];
  ambiguities: readonly Ambiguity[];
  columns: readonly Column[];
  notes: Note[];
  scatter: Scatter;
  statistics: Statistics;
  text: { head: string; whole: boolean };
}

export interface Problem {
  kind: 'problem';
  message: string;
  place?: Place;
  /** The question whose answer would let the text be read. */
  ambiguity?: Ambiguity;
  /** As much of the reading as was done, so that the controls can mend it. */
  spans?: Span[];
  detected?: Table['detected'];
  ambiguities?: readonly Ambiguity[];
  columns?: readonly Column[];
}

export type Outcome = Preview | Problem;
