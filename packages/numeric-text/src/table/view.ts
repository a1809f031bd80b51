import { MAX_FEATURES } from '@whiten/core';
import { isNumber, TEXT } from '../cells.js';
import { plural } from '../errors.js';
import { type Grid, looksLikeTypo } from '../grid.js';
import type { Orientation } from '../types.js';

/** A grid seen as samples by features: the cell of a pair is `base + sample * sampleStep + feature * featureStep`. */
export interface View {
  grid: Grid;
  featuresIn: Orientation;
  samples: number;
  features: number;
  base: number;
  sampleStep: number;
  featureStep: number;
  /** With features in rows, how many columns of labels come before the first sample. */
  labels: number;
  /** The names that the text gives the features. */
  names?: readonly string[];
}

export function cellOf(view: View, sample: number, feature: number): number {
  return view.base + sample * view.sampleStep + feature * view.featureStep;
}

export function viewOf(grid: Grid, featuresIn: Orientation): View {
  const { width, head, foot } = grid;
  const rows = foot - head;
  if (featuresIn === 'columns') {
    return {
      grid,
      featuresIn,
      samples: rows,
      features: width,
      base: head * width,
      sampleStep: width,
      featureStep: 1,
      labels: 0,
      names: grid.names,
    };
  }
  let labels = 0;
  while (!grid.rowNames && labels < width - 1 && holdsLabels(grid, labels)) labels++;
  const names =
    grid.rowNames ??
    (labels > 0 ? Array.from({ length: rows }, (_, row) => grid.cellText((head + row) * width)) : undefined);
  return {
    grid,
    featuresIn,
    samples: width - labels,
    features: rows,
    base: head * width + labels,
    sampleStep: 1,
    featureStep: width,
    labels,
    names,
  };
}

function holdsLabels(grid: Grid, column: number): boolean {
  if (column === 0 && grid.indexed) return true;
  for (let row = grid.head; row < grid.foot; row++) {
    const cell = row * grid.width + column;
    if (grid.cells.kind[cell] !== TEXT || looksLikeTypo(grid.cellText(cell))) return false;
  }
  return true;
}

/** Decides whether features lie in columns or in rows. `rows` counts those of the whole text. */
export function orient(grid: Grid, rows = grid.foot - grid.head): Orientation {
  const { source } = grid;
  const { featuresIn, model, inverse } = source.options;
  if (grid.form === 'records') return 'columns';
  const given = grid.rowNames ? 'rows' : (featuresIn ?? grid.featuresIn);
  if (given) return given;
  if (grid.names || grid.width <= rows) return 'columns';

  const filled = new Uint8Array(grid.width);
  for (let cell = grid.head * grid.width; cell < grid.foot * grid.width; cell++) {
    if (isNumber(grid.cells.kind[cell])) filled[cell % grid.width] = 1;
  }
  const columns = filled.reduce((sum, flag) => sum + flag, 0);
  if (columns <= rows) return 'columns';
  if (model) return (inverse ? model.outputs : model.inputs) === rows ? 'rows' : 'columns';
  if (rows === 1) return 'rows';

  const inRows = {
    value: 'rows' as const,
    label: `${plural(rows, 'feature')} in rows, ${plural(columns, 'sample')}`,
  };
  const inColumns = {
    value: 'columns' as const,
    label: `${plural(columns, 'feature')} in columns, ${plural(rows, 'sample')}`,
  };
  // Embeddings come in multiples of 64, and a handful of long rows is otherwise likelier to be a handful of signals.
  const embeddings = columns % 64 === 0 && columns <= MAX_FEATURES;
  const likelyRows =
    !embeddings && (rows <= 3 || (rows <= 16 && columns >= 4 * rows) || columns > MAX_FEATURES);
  const cause = `The table has no header and is wider than tall (${plural(rows, 'row')} of ${plural(columns, 'number')}), so its features may be in rows.`;
  return source.choose(
    'featuresIn',
    cause,
    grid.rowMember(grid.head),
    likelyRows ? [inRows, inColumns] : [inColumns, inRows],
  );
}
