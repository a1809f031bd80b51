import { type Model, matchColumns, methodInfo } from '@whiten/core';
import { candidates } from './selection.js';
import type { Settings } from './settings.js';
import { numericColumns, surveyColumns } from './survey.js';
import { isUnnamed, type Table } from './table.js';

/** The model to apply to a table, and the position in the table of each column that it takes. */
export interface Match {
  model: Model;
  positions: number[];
}

/** For a model without names: the columns that a fit would choose, unless there are just enough anyway. */
function byPosition(model: Model, table: Table, settings: Settings): number[] {
  let positions = candidates(table, settings);
  if (positions.length > model.inputs) {
    const numeric = new Set(numericColumns(surveyColumns(table, positions)));
    positions = positions.filter((position) => numeric.has(table.names[position]));
  }
  const names = positions.map((position) => table.names[position]);
  return matchColumns(model, names).map((column) => positions[column]);
}

/** The part of a scaler that the table has columns for: the whole, if it has none, so that the error names one. */
function narrow(model: Model, features: readonly string[], table: Table): Model {
  const present = new Set(table.names);
  const kept = [...features.keys()].filter((feature) => present.has(features[feature]));
  return kept.length > 0 && kept.length < features.length ? model.select(kept) : model;
}

export function matchTable(whole: Model, table: Table, settings: Settings, inverse: boolean): Match {
  const { whitening, principal } = methodInfo(whole.method);
  const features = whole.featureNames;
  if (isUnnamed(table) && whole.inputs === 1) return { model: whole, positions: [0] };
  if (!features && !(inverse && principal))
    return { model: whole, positions: byPosition(whole, table, settings) };
  const model = features && inverse && !whitening ? narrow(whole, features, table) : whole;
  return { model, positions: matchColumns(model, table.names, { inverse }) };
}
