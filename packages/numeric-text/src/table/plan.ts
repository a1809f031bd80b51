import { type Model, matchColumns, WhitenError } from '@whiten/core';
import { plural, quote, TextError } from '../errors.js';
import type { Column, ColumnKey, Decimal } from '../types.js';
import type { Census } from './census.js';
import type { View } from './view.js';

/** Which columns are transformed, and how their numbers are read. */
export interface Plan {
  columns: Column[];
  used: number[];
  weights?: number;
  decimal: Decimal;
}

export function makePlan(view: View, census: Census): Plan {
  const { source, indexed } = view.grid;
  const { options } = source;
  const columns = namesOf(view).map((name, i) => ({
    name,
    numeric: census.isNumeric(i) && !(indexed && i === 0 && view.featuresIn === 'columns'),
    used: false,
  }));
  const refuse = (message: string, option?: string): never => {
    const place = view.grid.height > 0 ? source.place(view.grid.rowMember(0).start) : source.place(0);
    throw new TextError('columns', message, { columns, option, place });
  };
  const positions = new Map(columns.map(({ name }, i) => [name, i]));
  const find = (keys: readonly ColumnKey[], option: string): number[] =>
    keys.flatMap((key) => {
      const found = lookUp(columns, positions, key);
      if (found.length > 0) return found;
      const names =
        columns
          .slice(0, 12)
          .map(({ name }) => quote(name))
          .join(', ') + (columns.length > 12 ? ', …' : '');
      const which = typeof key === 'number' ? `column ${key + 1}` : quote(key);
      return refuse(
        `${source.setting(option)} names ${which}, but the text has ${plural(columns.length, 'column')}: ${names}.`,
        option,
      );
    });

  const all = columns.map((_, i) => i);
  const numeric = all.filter((i) => columns[i].numeric);
  const [weights] = find(options.weights === undefined ? [] : [options.weights], 'weights');
  const excluded = new Set([...find(options.exclude ?? [], 'exclude'), weights]);
  const byName = options.model?.featureNames !== undefined && view.names !== undefined;
  let used = [...new Set(options.columns ? find(options.columns, 'columns') : byName ? all : numeric)].filter(
    (i) => !excluded.has(i),
  );
  if (used.length === 0) {
    const left =
      numeric.length > 0
        ? 'No column is left to transform.'
        : 'No column is numeric: none has numbers in more than half of its filled cells.';
    refuse(left);
  }
  if (options.model) {
    try {
      used = matchModel(view, options.model, columns, used, byName);
    } catch (error) {
      if (!(error instanceof WhitenError)) throw error;
      refuse(error.reword(options.wording ?? {}).message);
    }
  } else used.sort((a, b) => a - b);
  for (const i of used) columns[i].used = true;
  return { columns, used, weights, decimal: census.decimal(view, used, numeric) };
}

/** Names that are filled in and distinct, so that a model can find its columns by them. */
function namesOf({ names, features, featuresIn }: View): string[] {
  const times = new Map<string, number>();
  return Array.from({ length: features }, (_, i) => {
    const name = names?.[i]?.trim().normalize() || `${featuresIn === 'rows' ? 'row' : 'column'} ${i + 1}`;
    const time = (times.get(name) ?? 0) + 1;
    times.set(name, time);
    return time === 1 ? name : `${name} (${time})`;
  });
}

/** A name that no column has may stand for a nested value (`vector` for `vector[0]`, …) or be a position from 1. */
function lookUp(columns: Column[], positions: Map<string, number>, key: ColumnKey): number[] {
  if (typeof key === 'number') return columns[key] ? [key] : [];
  const wanted = key.trim().normalize();
  const exact = positions.get(wanted);
  if (exact !== undefined) return [exact];
  const nested = columns.flatMap(({ name }, i) =>
    name.startsWith(`${wanted}[`) || name.startsWith(`${wanted}.`) ? [i] : [],
  );
  return nested.length === 0 && /^\d+$/.test(wanted)
    ? lookUp(columns, positions, Number(wanted) - 1)
    : nested;
}

function matchModel(
  { grid }: View,
  model: Model,
  columns: Column[],
  candidates: number[],
  byName: boolean,
): number[] {
  const { inverse } = grid.source.options;
  const width = inverse ? model.outputs : model.inputs;
  // The entries of a nested list have no keys that could have been renamed to PC1, PC2, …
  const listed = candidates.filter((i) => columns[i].numeric && /\[\d+\]$/.test(columns[i].name));
  if (inverse && listed.length === width && !columns.some(({ name }) => name === model.outputNames?.[0]))
    return listed;
  if (byName) {
    return matchColumns(
      model,
      candidates.map((i) => columns[i].name),
      { inverse },
    ).map((position) => candidates[position]);
  }
  if (candidates.length === width) return candidates;
  const fix = candidates.length > width ? ` Choose them with ${grid.source.setting('columns')}.` : '';
  throw new WhitenError(
    'columns',
    `The model takes ${plural(width, 'column')}, but the text has ${plural(candidates.length, 'numeric column')}.${fix}`,
  );
}
