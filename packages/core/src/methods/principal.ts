import { complement, completeAxes } from '../linalg/axes.js';
import { type JacobiSettings, orthogonalize } from '../linalg/jacobi.js';
import {
  addMatrix,
  copy,
  firstRows,
  listOf,
  type Matrix,
  scaleRows,
  stack,
  sum,
  zeros,
} from '../linalg/matrix.js';
import { product } from '../linalg/product.js';
import { type CheckedOptions, methodInfo } from '../options.js';
import type { Whitener } from './whitener.js';

/** The covariance S becomes keep^2 S + level^2 I by shrinkage, and then gains epsilonRoot^2 I. */
export interface Regularization {
  keep: number;
  level: number;
  epsilonRoot: number;
}

export interface Principal {
  matrix: Matrix;
  axes: Matrix;
  axisSd: number[];
  components: number;
}

/** `rotate` is U', `pca` is (L + epsilon)^(-1/2) U', and `zca` is U times that. */
export function principalMap(
  whitener: Whitener,
  { keep, level, epsilonRoot }: Regularization,
  options: CheckedOptions,
  settings?: JacobiSettings,
): Principal {
  const size = whitener.factor.columns;
  const rank = whitener.factor.rows;
  const found = orthogonalize(whitener.factor, settings);
  const axisSd = listOf(size, (i) => Math.hypot(keep * (found.lengths[i] ?? 0), level));
  const components =
    options.components ?? (options.keepVariance ? fewestAxes(axisSd, options.keepVariance) : size);
  let axes = firstRows(found.axes, Math.min(components, rank));

  // Jacobi made G = Q'F, so Q' = G P', and Q'P whitens along the axes. The textbook L^(-1/2) U' does not:
  // with scales from 1e-9 to 1e9, the rounding of U leaves it off by 1.
  const rotation = product("ab'", scaleRows(copy(axes), found.lengths), whitener.rows);
  const gains = found.lengths.map((length, i) =>
    options.method === 'rotate' ? length : length / Math.hypot(axisSd[i], epsilonRoot),
  );
  let rows = product('ab', scaleRows(rotation, gains), whitener.rows);

  // A ridge gives the null space a variance too. ZCA with all axes needs no basis for that space.
  const { principal } = methodInfo(options.method);
  const ridge = Math.hypot(level, epsilonRoot);
  let nullSpace =
    ridge > 0 && components > rank && whitener.projector ? complement(whitener.projector()) : undefined;
  if (nullSpace && (principal || components < size)) {
    axes = completeAxes(axes, components, nullSpace);
    rows = stack(rows, {
      ...firstRows(axes, components - rank),
      data: axes.data.subarray(rank * size).map((entry) => entry / ridge),
    });
    nullSpace = undefined;
  }
  const matrix = principal ? stack(rows, zeros(components - rows.rows, size)) : product("a'b", axes, rows);
  if (nullSpace) addMatrix(matrix, nullSpace, 1 / ridge);
  return { matrix, axes, axisSd, components };
}

/** Each axis's share of the total variance. */
export function varianceShares(axisSd: readonly number[]): number[] {
  const variances = axisSd.map((sd) => (sd > 0 ? (sd / axisSd[0]) ** 2 : 0));
  const total = sum(variances) || 1;
  return variances.map((variance) => variance / total);
}

/** Counts from the small end, where a running total of the large shares would hide the rest. */
function fewestAxes(axisSd: readonly number[], fraction: number): number {
  const shares = varianceShares(axisSd);
  const allowed = (1 - fraction) * (1 + 1e-12);
  let kept = shares.length;
  let dropped = 0;
  while (kept > 1 && (axisSd[kept - 1] === 0 || (allowed > 0 && dropped + shares[kept - 1] <= allowed)))
    dropped += shares[--kept];
  return kept;
}
