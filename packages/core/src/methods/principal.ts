import { complement, completeAxes } from '../linalg/axes.js';
import { type JacobiSettings, orthogonalize } from '../linalg/jacobi.js';
import {
  addMatrix,
  copy,
  firstRows,
  largestMagnitude,
  listOf,
  type Matrix,
  rowsFrom,
  scaleRows,
  stack,
  sum,
  zeros,
} from '../linalg/matrix.js';
import { product } from '../linalg/product.js';
import { type CheckedOptions, methodInfo } from '../options.js';
import type { Regularization } from './shrinkage.js';
import type { Standardized } from './standardized.js';
import { squaredLengths, type Whitener } from './whitener.js';

interface Principal {
  matrix: Matrix;
  axes: Matrix;
  axisSd: number[];
  components: number;
}

/** `rotate` is U', `pca` is (L + epsilon)^(-1/2) U', and `zca` is U times that. */
export function principalMap(
  whitener: Whitener,
  { keep, level, ridge }: Regularization,
  { scales, unit }: Standardized,
  options: CheckedOptions,
  settings?: JacobiSettings,
): Principal {
  const size = whitener.factor.columns;
  const rank = whitener.factor.rows;
  const found = orthogonalize(whitener.factor, settings);
  const { lengths } = found;
  const axisSd = listOf(size, (i) => Math.hypot(keep * (lengths[i] ?? 0), level) * unit);
  const components =
    options.components ?? (options.keepVariance ? fewestAxes(axisSd, options.keepVariance) : size);
  let axes = firstRows(found.axes, Math.min(components, rank));

  // A row of U' errs by the ratio of the longest axis to its own, which is harmless for the long axes.
  // The other route errs by the correlation's condition, and by its square for rows unlike those of the fit.
  const condition = largestMagnitude(squaredLengths(whitener, scales));
  const reach = ridge > 0 || options.method === 'rotate' ? condition : Math.sqrt(condition) / 4;
  const long = lengths
    .slice(0, axes.rows)
    .filter((length) => lengths[0] / length <= Math.max(4, reach)).length;
  let rows = stack(
    firstRows(axes, long),
    throughWhitener(rowsFrom(axes, long), lengths.slice(long), whitener),
  );
  if (options.method !== 'rotate')
    scaleRows(
      rows,
      lengths.map((length) => 1 / Math.hypot(keep * length, ridge)),
    );

  // A ridge gives the null space a variance too. ZCA with all axes needs no basis for that space.
  const { principal } = methodInfo(options.method);
  let nullSpace =
    ridge > 0 && components > rank && whitener.projector ? complement(whitener.projector()) : undefined;
  if (nullSpace && (principal || components < size)) {
    axes = completeAxes(axes, components, nullSpace);
    rows = stack(
      rows,
      scaleRows(
        copy(rowsFrom(axes, rank)),
        listOf(size, () => 1 / ridge),
      ),
    );
    nullSpace = undefined;
  }
  const matrix = principal ? stack(rows, zeros(components - rows.rows, size)) : product("a'b", axes, rows);
  if (nullSpace) addMatrix(matrix, nullSpace, 1 / ridge);
  return { matrix, axes, axisSd, components };
}

/**
 * The same axes, made to decorrelate to working precision. Jacobi made G = Q'F, so Q' = G P', and Q'P whitens
 * along them. The axes as they come do not: with scales from 1e-9 to 1e9, their rounding leaves the output off by 1.
 */
function throughWhitener(axes: Matrix, lengths: readonly number[], { rows }: Whitener): Matrix {
  const rotation = product("ab'", scaleRows(copy(axes), lengths), rows);
  return scaleRows(product('ab', rotation, rows), lengths);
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
