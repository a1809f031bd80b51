import type { Data, Output } from '../data/forms.js';
import { Table } from '../data/table.js';
import { checkWeights } from '../data/weights.js';
import type { JacobiSettings } from '../linalg/jacobi.js';
import type { Parameters } from '../methods/parameters.js';
import { solve } from '../methods/solve.js';
import { Model, type ModelOf } from '../model/model.js';
import { type CheckedOptions, checkOptions, checkWidth, type Method, type Options } from '../options.js';
import { summarizeQuartiles } from '../statistics/quartiles.js';
import { summarize } from '../statistics/summarize.js';

/** The data as a table, checked against the options. */
export function tableFor(data: Data, options: CheckedOptions): Table {
  const table = new Table(data, options);
  if (table.rows > 0 || table.form !== 'list') checkWidth(options, table.columns);
  checkWeights(options.weights, table.rows);
  return table;
}

export function fitParameters(data: Data, options: CheckedOptions, settings?: JacobiSettings): Parameters {
  const { method, weights, missing } = options;
  const table = tableFor(data, options);
  const summary =
    method === 'robust' ? summarizeQuartiles(table, weights) : summarize(table, weights, options, false);
  return solve(summary, options, { ...settings, sample: { table, weights, skipGaps: missing === 'skip' } });
}

/** Fits a scaler or a whitening; ZCA by default. */
export function fit<M extends Method = 'zca'>(data: Data, options?: Options & { method?: M }): ModelOf<M>;
export function fit(data: Data, options?: Options): Model {
  const checked = checkOptions(options);
  return new Model(fitParameters(data, checked), checked);
}

export function fitTransform<D extends Data>(data: D, options?: Options): Output<D> {
  return fit(data, options).transform(data, { featuresIn: options?.featuresIn });
}
