import { WhitenError } from '../errors.js';
import { type Cholesky, cholesky, type Noise } from '../linalg/cholesky.js';
import { largestMagnitude, type Matrix, rowOf } from '../linalg/matrix.js';
import { remainder } from '../linalg/scaled.js';
import type { CheckedOptions } from '../options.js';
import type { Standardized } from './standardized.js';

/** Rounding noise of the sums and the factorization. 16 in place of 1024 misjudges the rank of the MNIST digits. */
export const ARITHMETIC_NOISE = 1024 * Number.EPSILON;
/** Under a ridge, taking noise for variance is harmless, while variance taken for noise is magnified. */
const RIDGED_NOISE = 32 * Number.EPSILON;

/**
 * Decides which directions have variance. `external` moments carry the rounding of their own entries, and may not
 * be a covariance at all.
 */
export function factorize(
  { correlation, scales, rounding, precision }: Standardized,
  options: CheckedOptions,
  ridged: boolean,
  external: boolean,
): { factored: Cholesky; rank: number } {
  const noise = { arithmetic: Math.max(ARITHMETIC_NOISE, external ? 4 * precision : 0), rounding };
  const inOrder = options.method === 'cholesky' && !ridged;
  const factored = inOrder ? factorInOrder(correlation, noise) : cholesky(correlation, noise, scales);
  if (external) checkSemidefinite(correlation, factored, options);
  const again = ridged && !external && factored.dependents.some((j) => scales[j] > 0);
  return {
    factored: again ? cholesky(correlation, { arithmetic: RIDGED_NOISE }, scales) : factored,
    rank: factored.pivots.length,
  };
}

/**
 * Taken in order, a run of nearly dependent columns (a smooth spectrum, say) blurs the later ones so much that they
 * pass for noise, whatever they add. Passing over the weakest of the run loses far less.
 */
function factorInOrder(correlation: Matrix, noise: Noise): Cholesky {
  let best = cholesky(correlation, noise);
  for (const floor of [1e-7, 1e-6, 1e-5, 1e-4, 1e-3]) {
    if (best.lost <= 10 * floor) break;
    const tried = cholesky(correlation, { ...noise, floor });
    if (tried.lost < best.lost) best = tried;
  }
  return best;
}

/** What a dependent column leaves over must be a variance, with no covariance larger than that allows. */
function checkSemidefinite(correlation: Matrix, factored: Cholesky, { featureNames }: CheckedOptions): void {
  const slack = 1e-4;
  const left = remainder(correlation, factored);
  for (const [i, column] of factored.dependents.entries()) {
    const row = rowOf(left, i);
    if (largestMagnitude(row) <= Math.sqrt(Math.max(0, row[column])) + slack) continue;
    throw new WhitenError(
      'value',
      'No data has this covariance: it gives ',
      { column, name: featureNames?.[column] },
      ' a negative variance beside the others. Compute every entry from the same rows, in full precision.',
    );
  }
}
