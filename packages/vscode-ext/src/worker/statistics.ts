import { describe, distanceFromWhite, fit, type Model, methodInfo } from '@whiten/core';
import type { Result, Table } from '@whiten/numeric-text';
import type { Side, Statistics } from '../shared/preview.js';
import { optional } from './optional.js';
import { indices, type Matrix, slice, usedNames } from './slices.js';

const HEAT_MAP_COLUMNS = 32;
/** The figures that cost the cube of the width are only for display, so they are left out past this. */
const DENSE_COLUMNS = 512;

/** `fitted` says that the result's model was fitted on this table, and is not a saved one. */
export function statistics(
  table: Table,
  result: Result,
  { fitted, ddof }: { fitted: boolean; ddof?: number },
): Statistics {
  const { model } = result;
  const divisor = model.options.ddof ?? (fitted ? ddof : undefined);
  const principal = fitted && model.axes ? model : rotation(table.data, divisor);
  return {
    before: side(table.data, usedNames(table), divisor),
    after: side(result.data, [...result.names], divisor),
    rank: (fitted ? model.rank : undefined) ?? principal?.rank,
    spectrum: principal && optional(() => spectrum(principal)),
  };
}

function rotation(data: Matrix, ddof?: number): Model | undefined {
  if (data.shape[1] > DENSE_COLUMNS) return undefined;
  return optional(() => fit(data, { method: 'rotate', missing: 'skip', ddof }));
}

function spectrum({
  eigenvalues = [],
  explainedVariance = [],
  axes = [],
  method,
}: Model): Statistics['spectrum'] {
  return {
    eigenvalues: [...eigenvalues],
    explained: [...explainedVariance],
    kept: axes.length,
    of: methodInfo(method).correlation ? 'correlation' : 'covariance',
  };
}

function side(data: Matrix, names: string[], ddof?: number): Side {
  const width = data.shape[1];
  const moments = optional(() => fit(data, { method: 'standard', ddof }));
  const leading = width > HEAT_MAP_COLUMNS ? slice(data, indices(HEAT_MAP_COLUMNS)) : data;
  return {
    names,
    mean: names.map((_, j) => finite(moments?.mean?.[j])),
    sd: names.map((_, j) => finite(moments?.sd?.[j])),
    correlation: optional(() => describe(leading, { ddof }).correlation.map((row) => row.map(finite))),
    distance:
      width > DENSE_COLUMNS ? null : finite(optional(() => distanceFromWhite(data, { ddof }).distance)),
  };
}

function finite(value: number | undefined): number | null {
  return value !== undefined && Number.isFinite(value) ? value : null;
}
