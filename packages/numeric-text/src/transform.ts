import { fit, type Model, methodInfo, type Options, WhitenError } from '@whiten/core';
import { TextError } from './errors.js';
import { ParsedTable } from './table/table.js';
import type { Result, Table } from './types.js';

/**
 * Fits `options` to a table and transforms it. A table that was read with a saved model gets that model, or its
 * inverse. The core's errors come back with lines and column names.
 */
export function transformTable(table: Table, options: Options = {}): Result {
  const parsed = ParsedTable.from(table);
  const model =
    parsed.view.grid.source.options.model ??
    inTextTerms(parsed, () =>
      fit(table.data, { ...withNames(table, options), weights: table.weights ?? options.weights }),
    );
  return applyModel(parsed, model);
}

export function withNames(table: Table, options: Options): Options {
  return { ...options, featureNames: options.featureNames ?? table.names };
}

export function applyModel(table: ParsedTable, model: Model): Result {
  const { inverse } = table.view.grid.source.options;
  const data = inTextTerms(table, () =>
    inverse ? model.inverseTransform(table.data) : model.transform(table.data),
  );
  const numbered = (prefix: string): string[] =>
    Array.from({ length: data.shape[1] }, (_, i) => `${prefix}${i + 1}`);
  if (!methodInfo(model.method).principal)
    return { model, data, names: table.used.map((i) => table.columns[i].name) };
  return {
    model,
    data,
    names: inverse ? (model.featureNames ?? numbered('x')) : (model.outputNames ?? numbered('PC')),
  };
}

/** Runs a call of the core on the table's data, and words its errors with the text's lines and names. */
export function inTextTerms<Value>(table: ParsedTable, call: () => Value): Value {
  try {
    return call();
  } catch (error) {
    if (!(error instanceof WhitenError)) throw error;
    const { code, row, column, option } = error;
    const known = (index?: number): index is number => index !== undefined && index < table.used.length;
    const locate = (sample: number): ReturnType<Table['locate']> =>
      table.locate(sample, known(column) ? column : 0);
    const { message } = error.reword({
      ...table.view.grid.source.options.wording,
      row: (sample) =>
        `line ${locate(sample).line + 1}${table.view.featuresIn === 'rows' ? `, value ${sample + 1}` : ''}`,
      column: (index) => (known(index) ? table.describe(table.used[index]) : `column ${index + 1}`),
    });
    const place =
      table.view.samples > 0 && (row !== undefined || known(column)) ? locate(row ?? 0) : undefined;
    throw new TextError(code, message, { place, row, column, option, columns: table.columns });
  }
}
