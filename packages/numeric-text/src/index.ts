export { DELIMITERS } from './delimited/delimiter.js';
export { TextError } from './errors.js';
export { LIMITS } from './limits.js';
export { readTable } from './read.js';
export { findTable } from './selection/find.js';
export { type Input, type Prepared, prepareText, type StreamOptions } from './stream/prepare.js';
export { transformTable } from './transform.js';
export type {
  Ambiguity,
  Column,
  Edit,
  Place,
  ReadOptions,
  Result,
  Span,
  Table,
  WriteOptions,
} from './types.js';
export { writeTable } from './write/edits.js';
