// The messages between the extension host and its worker.
import type { Edit, Span } from '@whiten/numeric-text';
import type { Note, Preview, Problem } from './preview.js';
import type { Settings } from './settings.js';

/** A text under a key that changes whenever the text does. */
export interface Keyed {
  key: string;
  text: string;
}

export interface ModelFile extends Keyed {
  name: string;
}

export type Target =
  { kind: 'file' } | { kind: 'cursor'; offset: number } | { kind: 'selection'; spans: Span[] };

/** All that a result depends on. The same request always gives the same result. */
export interface Request {
  document: Keyed;
  target: Target;
  settings: Settings;
  model?: ModelFile;
  /** Whether a text with two readings gets the likelier one, or is a problem. */
  guess: boolean;
}

export type CodeTarget = 'core' | 'tfjs' | 'danfo';

interface Replacement {
  kind: 'replacement';
  edits: Edit[];
  samples: number;
  features: number;
  notes: Note[];
}

interface Exported {
  kind: 'text';
  text: string;
}

export type Answers = { preview: Preview; replacement: Replacement } & Record<
  'text' | 'model' | CodeTarget,
  Exported
>;
export type Task = keyof Answers;

export interface ToWorker extends Omit<Request, 'document' | 'model'> {
  task: Task;
  /** Left out when the worker has it from the job before. */
  text?: string;
  /** Likewise; null for no model. */
  model?: ModelFile | null;
}

export type FromWorker = { kind: 'progress'; stage: string } | Answers[Task] | Problem;
