// The messages between the extension host and the preview page.
import type { Span } from '@whiten/numeric-text';
import type { CodeTarget } from './jobs.js';
import type { Outcome } from './preview.js';
import type { Settings } from './settings.js';

export type Status =
  | { kind: 'working'; stage: string }
  | { kind: 'ready' }
  | { kind: 'cancelled' }
  /** The result is in the document; it stays on show, so that its model can still be saved. */
  | { kind: 'applied' }
  /** The source is gone, for the reason given. */
  | { kind: 'detached'; reason: string };

export interface State {
  /** Changes with each new source. */
  source: number;
  /** Changes with the source, its text and the settings. An action names the revision that the user saw. */
  revision: number;
  file: string;
  where: string;
  settings: Settings;
  /** The name of the saved model's file. */
  model?: string;
  status: Status;
}

/** A state without an outcome leaves the last outcome of its source on show. */
export interface ToPage {
  state: State;
  outcome?: Outcome;
  /** Says what was just put on the clipboard. */
  copied?: string;
}

export type Action = 'apply' | 'copy' | 'open' | 'saveModel' | CodeTarget;

export type FromPage =
  | { type: 'ready' }
  | { type: 'settings'; change: Partial<Record<keyof Settings, unknown>> }
  | { type: 'action'; action: Action; revision: number }
  | { type: 'chooseModel'; inverse: boolean }
  | { type: 'dropModel' }
  | { type: 'cancel' }
  | { type: 'refresh' }
  | { type: 'undo' }
  | { type: 'highlight'; cells: Span[] }
  | { type: 'reveal'; span: Span };
