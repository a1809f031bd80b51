import { TextError } from './errors.js';
import { LIMITS } from './limits.js';
import { scannerFor } from './scan.js';
import { headerAbove } from './selection/header.js';
import { checkedSpans } from './selection/spans.js';
import { Source } from './source.js';
import { Census } from './table/census.js';
import { makePlan } from './table/plan.js';
import { ParsedTable } from './table/table.js';
import { orient, viewOf } from './table/view.js';
import type { ReadOptions, Table } from './types.js';

/** Reads the table in a text, or in the selected part of it, and chooses its columns. */
export function readTable(text: string, options: ReadOptions = {}): Table {
  const selection = options.selection && checkedSpans(text, options.selection);
  const length = selection?.reduce((sum, { start, end }) => sum + end - start, 0) ?? text.length;
  if (length > LIMITS.textLength) {
    const [size, limit] = [length, LIMITS.textLength].map((count) => count.toLocaleString('en'));
    throw new TextError(
      'limit',
      `The text has ${size} characters, and at most ${limit} can be read at once.`,
    );
  }
  const above = selection && headerAbove(text, selection, options);
  const source = new Source(text, { ...options, ...above?.settings, selection });
  const { grid } = scannerFor(source).scan(source, { first: true, final: true });
  if (above?.names.length === grid.width) Object.assign(grid, { names: above.names, indexed: above.indexed });

  const view = viewOf(grid, orient(grid));
  const census = new Census();
  census.add(view);
  return new ParsedTable(view, makePlan(view, census));
}
