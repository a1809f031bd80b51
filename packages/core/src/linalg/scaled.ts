import type { Cholesky } from './cholesky.js';
import { addMatrix, type Matrix, pickColumns, pickRows, zeros } from './matrix.js';
import { product } from './product.js';

/** Entry (i, j) over roots i and j, or 0 where either is 0: a covariance becomes a correlation. */
export function normalized(matrix: Matrix, roots: readonly number[]): Matrix {
  const size = matrix.rows;
  const result = zeros(size, size);
  for (let i = 0; i < size; i++) {
    if (roots[i] === 0) continue;
    for (let j = 0; j <= i; j++) {
      if (roots[j] !== 0)
        result.data[i * size + j] = result.data[j * size + i] =
          matrix.data[i * size + j] / roots[i] / roots[j];
    }
  }
  return result;
}

/** The ratio of the largest to the smallest positive scale, and the power of two midway between them. */
export function scaleRange(scales: readonly number[]): { ratio: number; middle: number } {
  let low = Infinity;
  let high = 0;
  for (const scale of scales) {
    if (scale > 0) low = Math.min(low, scale);
    high = Math.max(high, scale);
  }
  if (high === 0) return { ratio: 1, middle: 1 };
  return { ratio: high / low, middle: 2 ** Math.floor((Math.log2(low) + Math.log2(high)) / 2) };
}

/** What the factorization leaves of the matrix: one row per dependent column. */
export function remainder(matrix: Matrix, { factor, dependents }: Cholesky): Matrix {
  return addMatrix(pickRows(matrix, dependents), product("a'b", pickColumns(factor, dependents), factor), -1);
}
