import { releaseMemory } from '../kernels/workspace.js';
import type { CheckedOptions } from '../options.js';
import { checkPresent } from '../statistics/moments.js';
import type { Quartiles } from '../statistics/quartiles.js';
import type { Summary } from '../statistics/summary.js';
import type { Parameters } from './parameters.js';
import { fitExtremes, fitQuartiles, fitVariances } from './scalers.js';
import { checkEnoughRows, type FitContext, fitWhitening } from './whitening.js';

/** From a summary to a map. The summary is not changed. */
export function solve(
  summary: Summary | Quartiles,
  options: CheckedOptions,
  context?: FitContext,
): Parameters {
  if (summary.kind === 'covariances') checkEnoughRows(summary.rows, options);
  checkPresent(summary, options);
  if (summary.kind === 'variances') return fitVariances(summary, options);
  if (summary.kind === 'extremes') return fitExtremes(summary, options);
  if (summary.kind === 'quartiles') return fitQuartiles(summary, options);
  try {
    return fitWhitening(summary, options, context);
  } finally {
    releaseMemory();
  }
}
