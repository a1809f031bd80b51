import { padded } from '../kernels/blocking.js';
import { layOut } from '../kernels/workspace.js';
import { type Matrix, rowOf, zeros } from './matrix.js';

/**
 * The upper triangle T with T'T = F'F + ridge^2 I, and the inverse of T'. Givens rotations fold the rows of F
 * into ridge * I, because the sum itself loses a small ridge beside a large singular F'F.
 */
export function addRidge(f: Matrix, ridge: number): { factor: Matrix; inverse: Matrix } {
  const size = f.columns;
  const stride = padded(size + 1);
  const { kernels, upper, lower, line } = layOut({
    upper: stride * stride,
    lower: stride * stride,
    line: stride,
  });
  const t = upper.values.fill(0);
  for (let j = 0; j < size; j++) t[j * stride + j] = ridge;
  for (let m = 0; m < f.rows; m++) {
    line.values.fill(0).set(rowOf(f, m));
    for (let j = 0; j < size; j++) {
      if (line.values[j] === 0) continue;
      const corner = j * stride + j;
      const length = Math.hypot(t[corner], line.values[j]);
      const cosine = t[corner] / length;
      const sine = line.values[j] / length;
      kernels.combine(upper.at + 8 * corner, line.at + 8 * j, size - j, cosine, sine, -sine, cosine);
    }
  }

  const factor = zeros(size, size);
  const inverse = zeros(size, size);
  lower.values.fill(0);
  line.values.fill(0);
  for (let j = 0; j < size; j++) {
    const row = j * stride;
    for (let m = 0; m < j; m++) line.values[m] = t[m * stride + j] / t[row + j];
    kernels.subtractRows(lower.at + 8 * row, j, lower.at, stride, line.at, j, true);
    lower.values[row + j] = 1 / t[row + j];
    factor.data.set(t.subarray(row, row + size), j * size);
    inverse.data.set(lower.values.subarray(row, row + size), j * size);
  }
  return { factor, inverse };
}
