import { MAX_VALUE } from '../data/cells.js';
import { toList } from '../linalg/matrix.js';
import { type Header, header, Stored } from '../model/stored.js';
import type { CheckedOptions } from '../options.js';
import { summaryKind } from '../statistics/summarize.js';
import type { Summary } from '../statistics/summary.js';

/** Format 1. Beside the header stand the fields of the summary, if any row was added. */
export type FitterJSON = Header<'whiten-fitter'> & Record<string, unknown>;

export function writeFitter(options: CheckedOptions, summary?: Summary): FitterJSON {
  const json: FitterJSON = { ...header('whiten-fitter', options) };
  for (const [field, value] of Object.entries(summary ?? {})) {
    if (field !== 'kind' && value !== undefined)
      json[field] = typeof value === 'number' ? value : toList(value);
  }
  return json;
}

export function readFitter(json: unknown): { options: CheckedOptions; summary?: Summary } {
  const stored = new Stored(json, 'fitter');
  if (!stored.has('present') && !stored.has('count')) return { options: stored.options() };
  const size = stored.lengthOf('present');
  const options = stored.options(size);
  const list = (field: string, length: number, least?: number, most?: number): Float64Array =>
    Float64Array.from(stored.list(field, length, least, most));
  const values = (field: string): Float64Array => list(field, size, -MAX_VALUE, MAX_VALUE);
  const tally = {
    rows: stored.whole('rows', 0, Number.MAX_VALUE),
    count: stored.number('count', 0),
    precision: stored.number('precision', 0, 1),
    present: list('present', size, 0),
  };
  const kind = summaryKind(options.method);
  if (kind === 'extremes')
    return { options, summary: { kind, ...tally, min: values('min'), max: values('max') } };
  const means = {
    ...tally,
    mean: values('mean'),
    meanRest: values('meanRest'),
    unit: list('unit', size, Number.MIN_VALUE),
  };
  if (kind === 'variances')
    return { options, summary: { kind, ...means, squares: list('squares', size, 0) } };
  const gaps =
    stored.has('mixed') || stored.has('overlap')
      ? { mixed: list('mixed', size * size), overlap: list('overlap', size * size, 0) }
      : {};
  const products = list('products', size * size);
  const root = (j: number): number => Math.sqrt(products[j * size + j]);
  const impossible = products.findIndex(
    (entry, at) => !(Math.abs(entry) <= 1.001 * root(at % size) * root(Math.floor(at / size)) + 1e-100),
  );
  if (impossible >= 0)
    throw stored.damaged(`"products"[${impossible}] is ${products[impossible]}, which no rows can give.`);
  return { options, summary: { kind, ...means, products, ...gaps } };
}
