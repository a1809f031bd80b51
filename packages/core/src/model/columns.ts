import { plural, WhitenError } from '../errors.js';
import type { Model } from './model.js';

/**
 * For each of the model's inputs (its outputs, with `inverse`), the position of that column among `columns`.
 * Columns are matched by name where the model has names, and otherwise by position.
 */
export function matchColumns(
  model: Model,
  columns: readonly string[],
  { inverse = false }: { inverse?: boolean } = {},
): number[] {
  const names = inverse ? model.outputNames : model.featureNames;
  if (!names) {
    const width = inverse ? model.outputs : model.inputs;
    if (columns.length === width) return columns.map((_, position) => position);
    throw new WhitenError(
      'columns',
      `The model takes ${plural(width, 'column')} and has no names for them, but there are ${columns.length}. Choose exactly ${width}, in the order of the fit.`,
    );
  }

  const DOUBLED = -1;
  const positions = new Map<string, number>();
  for (const [position, name] of columns.entries())
    positions.set(name, positions.has(name) ? DOUBLED : position);
  return names.map((name, column) => {
    const position = positions.get(name);
    if (position === DOUBLED)
      throw new WhitenError('columns', { column, name }, ' appears twice in the data. Rename or remove one.');
    if (position !== undefined) return position;
    const shown = columns.slice(0, 8).map((other) => JSON.stringify(other));
    if (columns.length > shown.length) shown.push(`and ${columns.length - shown.length} more`);
    throw new WhitenError(
      'columns',
      'The model needs ',
      { column, name },
      `, which the data lacks. It has ${shown.join(', ') || 'no columns'}.`,
    );
  });
}
