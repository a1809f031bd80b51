import { checkCells } from '../data/cells.js';
import type { Data, FlatInput, Output } from '../data/forms.js';
import { Table } from '../data/table.js';
import { WhitenError } from '../errors.js';
import { releaseMemory } from '../kernels/workspace.js';
import { symmetricEigen } from '../linalg/eigen.js';
import { largestMagnitude, listOf, type Matrix, rowOf, toRows, zeros } from '../linalg/matrix.js';
import { product } from '../linalg/product.js';
import { MAX_FEATURES } from '../options.js';

function toMatrix(table: Table): Matrix {
  const matrix = zeros(table.rows, table.columns);
  const values = table.read(0, table.rows, matrix.data);
  if (values !== matrix.data) matrix.data.set(values);
  return matrix;
}

/** Rounding in float32 or in print leaves a symmetric matrix about this far from it, relative to its diagonal. */
const ASYMMETRY = 1e-6;

/** A finite, square and symmetric matrix, with its two halves averaged. */
export function readSymmetric(data: Data, noun: string): Matrix {
  const table = new Table(data);
  const size = table.rows;
  if (size === 0 || table.columns !== size) {
    throw new WhitenError(
      'shape',
      `The ${noun} must be square and not empty, but is ${size} x ${size && table.columns}.`,
    );
  }
  if (size > MAX_FEATURES)
    throw new WhitenError('limit', `The ${noun} may have up to ${MAX_FEATURES} rows, but has ${size}.`);
  const matrix = toMatrix(table);
  const entries = matrix.data;
  if (checkCells(table, entries, 0, size, { allowGaps: true, limit: Number.MAX_VALUE })) {
    const at = entries.findIndex(Number.isNaN);
    throw new WhitenError(
      'missing',
      { row: Math.floor(at / size) },
      ', ',
      { column: at % size },
      ` of the ${noun} is missing. Fill in every entry.`,
    );
  }
  const largest = listOf(size, (i) => largestMagnitude(rowOf(matrix, i)));
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < i; j++) {
      const [lower, upper] = [entries[i * size + j], entries[j * size + i]];
      if (lower === upper) continue;
      const scale = Math.max(
        Math.abs(lower),
        Math.sqrt(Math.abs(entries[i * size + i])) * Math.sqrt(Math.abs(entries[j * size + j])),
      );
      if (
        Math.abs(lower - upper) >
        Math.max(ASYMMETRY * scale, 64 * Number.EPSILON * Math.min(largest[i], largest[j]))
      ) {
        throw new WhitenError(
          'value',
          `The ${noun} must be symmetric, but `,
          { row: i },
          ', ',
          { column: j },
          ` is ${lower} and its mirror image is ${upper}.`,
        );
      }
      entries[i * size + j] = entries[j * size + i] = lower / 2 + upper / 2;
    }
  }
  return matrix;
}

/** The eigenvalues of a symmetric matrix, descending, and its eigenvectors, one row each. */
export function eigh(symmetric: Data): { values: number[]; vectors: number[][] } {
  const { values, vectors } = symmetricEigen(readSymmetric(symmetric, 'matrix'));
  releaseMemory();
  if (!values.every(Number.isFinite))
    throw new WhitenError('limit', 'An eigenvalue is too large for a double. Scale the matrix down.');
  return { values, vectors: toRows(vectors) };
}

/** The matrix product a b, summed in float64 on the whitening kernel. NaN and Infinity pass through. */
export function multiply<A extends FlatInput>(a: A, b: FlatInput): Output<A> {
  const [left, right] = [new Table(a), new Table(b)];
  if (left.columns !== right.rows) {
    throw new WhitenError(
      'shape',
      `A ${left.rows} x ${left.columns} matrix cannot multiply a ${right.rows} x ${right.columns} one.`,
    );
  }
  const { rows, columns, data } = product('ab', toMatrix(left), toMatrix(right));
  releaseMemory();
  return { data: left.single ? new Float32Array(data) : data, shape: [rows, columns] } as Output<A>;
}
