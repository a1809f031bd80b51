import type { Table } from '../data/table.js';
import type { Weights } from '../data/weights.js';
import { type CheckedOptions, type Method, methodInfo } from '../options.js';
import { summarizeCovariances } from './covariances.js';
import { summarizeWithGaps } from './deviations.js';
import { mergeExtremes, summarizeExtremes } from './extremes.js';
import { mergeCovariances } from './merge.js';
import type { Covariances, Extremes, Summary, Variances } from './summary.js';
import { mergeVariances, summarizeVariances } from './variances.js';

export function summaryKind(method: Method): Summary['kind'] {
  if (methodInfo(method).whitening) return 'covariances';
  return method === 'minmax' || method === 'maxabs' ? 'extremes' : 'variances';
}

/** The summary that the method needs. One that will never be merged can be cheaper. */
export function summarize(
  table: Table,
  weights: Weights,
  { method, missing }: CheckedOptions,
  mergeable = true,
): Summary {
  const kind = summaryKind(method);
  if (kind === 'extremes') return summarizeExtremes(table, weights);
  if (kind === 'variances') return summarizeVariances(table, weights);
  const filled = missing === 'mean' ? summarizeWithGaps(table, weights, mergeable) : undefined;
  return filled ?? summarizeCovariances(table, weights, missing === 'skip');
}

/** Adds `part` to `target`, which is of the same kind and is changed. With no target, returns a copy of `part`. */
export function mergeSummaries(target: Summary | undefined, part: Summary): Summary {
  if (!target) {
    const fields = Object.entries(part).map(([key, value]) => [
      key,
      value instanceof Float64Array ? value.slice() : value,
    ]);
    return Object.fromEntries(fields);
  }
  if (target.kind === 'extremes') mergeExtremes(target, part as Extremes);
  else if (target.kind === 'variances') mergeVariances(target, part as Variances);
  else mergeCovariances(target, part as Covariances);
  return target;
}
