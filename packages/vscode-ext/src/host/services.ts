import type { TextDocument } from 'vscode';
import type { Request } from '../shared/jobs.js';
import type { Engine } from './engine.js';
import type { Marks } from './marks.js';

/** What the commands and the preview share. */
export interface Services {
  engine: Engine;
  marks: Marks;
  /** The last fit that was written to a document. The numbers that it came from are no longer there. */
  lastFit?: { request: Request; document: TextDocument };
}
