import { describe, expect, test } from 'vitest';
import { eigh, multiply } from '../src/index.js';
import { orthogonalize } from '../src/linalg/jacobi.js';
import { fromRows } from '../src/linalg/matrix.js';
import {
  covariance,
  errorOf,
  expectClose,
  grid,
  identity,
  list,
  normals,
  orthonormal,
  sample,
  times,
  transpose,
} from './support.js';

function expectDecomposition(matrix, expected) {
  const { values, vectors } = eigh(matrix);
  const norm = Math.max(...values.map(Math.abs)) || 1;
  const relative = (numbers) => numbers.flat().map((x) => x / norm);
  expect(values).toEqual(values.toSorted((a, b) => b - a));
  expectClose(times(vectors, transpose(vectors)), identity(matrix.length));
  expectClose(
    relative(
      times(
        transpose(vectors),
        vectors.map((row, i) => row.map((x) => x * values[i])),
      ),
    ),
    relative(matrix),
  );
  if (expected) expectClose(relative(values), relative(expected));
}

function withValues(values, seed) {
  const axes = orthonormal(values.length, values.length, normals(seed));
  return times(
    transpose(axes),
    axes.map((axis, i) => axis.map((x) => x * values[i])),
  );
}

describe('eigh', () => {
  test.each([[5], [0], [-2]])('of [[%s]]', (value) => {
    expect(eigh([[value]])).toEqual({ values: [value], vectors: [[1]] });
  });

  test('of a zero matrix', () => {
    expect(eigh(grid(3, 3, () => 0))).toEqual({ values: [0, 0, 0], vectors: identity(3) });
  });

  test.each([[[2, 0, 3, 7]], [[1e20, -1e-20, 3, 1e-20]], [[1e300, 1e-300, 1]]])(
    'of the diagonal %j is exact',
    (diagonal) => {
      const { values } = eigh(identity(diagonal.length).map((row, i) => row.map((x) => x * diagonal[i])));
      expect(values).toEqual(diagonal.toSorted((a, b) => b - a));
    },
  );

  test.each([2, 3, 8, 33, 70])('of matrices of size %s with chosen spectra', (size) => {
    const spectra = [
      () => 1,
      (i) => (i < size / 2 ? 4 : 1),
      (i) => (i < size / 2 ? 4 : 0),
      (i) => (i < size / 2 ? 1 : -1),
      (i) => size / 3 - i,
      (i) => -1 - i,
      (i) => 10 ** -i,
      (i) => 1 - i * 1e-13,
      (i) => 1e300 / (i + 1) - 3e299,
      (i) => 1e-290 / (i + 1),
    ];
    for (const [seed, spectrum] of spectra.entries())
      expectDecomposition(withValues(list(size, spectrum), seed), list(size, spectrum));
  });

  test('of matrices that only look semidefinite', () => {
    expectDecomposition(
      [
        [0, 1],
        [1, 0],
      ],
      [1, -1],
    );
    expectDecomposition(
      [
        [1, 1, 0],
        [1, 1, 1],
        [0, 1, 1],
      ],
      [1 + Math.SQRT2, 1, 1 - Math.SQRT2],
    );
    expectDecomposition(
      [
        [1e-300, 1e200],
        [1e200, 1e-300],
      ],
      [1e200, -1e200],
    );
  });

  test('of a covariance that spans several cache blocks', () => {
    expectDecomposition(covariance(sample(260, 201)));
  });

  test('keeps tiny eigenvalues accurate relative to their own size', () => {
    // D R D with R = 0.5 off the diagonal: as the scales part, the eigenvalues tend to d^2 times R's pivots.
    const scales = [1e-20, 1e20, 1];
    const { values } = eigh(grid(3, 3, (i, j) => (i === j ? 1 : 0.5) * scales[i] * scales[j]));
    expectClose([values[0] / 1e40, values[1], values[2] / 1e-40], [1, 3 / 4, 2 / 3], 1e-14);
  });

  test('makes the first of the largest entries positive', () => {
    expectClose(
      eigh([
        [2, -1],
        [-1, 2],
      ]).vectors,
      [
        [Math.SQRT1_2, -Math.SQRT1_2],
        [Math.SQRT1_2, Math.SQRT1_2],
      ],
    );
  });

  test('refuses what is not a symmetric matrix', () => {
    expect(
      errorOf(() =>
        eigh([
          [1, 2],
          [3, 4],
        ]),
      ),
    ).toMatchObject({ row: 1, column: 0 });
    expect(
      errorOf(() =>
        eigh([
          [1, null],
          [null, 4],
        ]),
      ),
    ).toMatchObject({ row: 0, column: 1 });
    expect(errorOf(() => eigh([[1, 2]])).code).toBe('shape');
    expect(errorOf(() => eigh([])).code).toBe('shape');
  });

  test('running out of sweeps is an error', () => {
    expect(errorOf(() => orthogonalize(fromRows(sample(12, 12), 12), { maxSweeps: 2 })).code).toBe(
      'convergence',
    );
  });
});

test.each([
  [1, 1, 1],
  [3, 5, 7],
  [9, 2, 6],
  [130, 301, 101],
])('multiply agrees with the naive product at %s x %s x %s', (m, k, n) => {
  const [a, b] = [sample(m, k, 1), sample(k, n, 2)];
  const result = multiply(
    { data: Float64Array.from(a.flat()), shape: [m, k] },
    { data: Float64Array.from(b.flat()), shape: [k, n] },
  );
  expect(result.shape).toEqual([m, n]);
  expectClose(result, times(a, b), 1e-11);
});
