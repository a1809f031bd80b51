import { ok } from 'node:assert/strict';
import { describe, eigh } from '@whiten/core';
import { mlEigen } from '../core/rivals.js';
import { correlated, flat } from '../data.js';
import { race } from '../race.js';

for (const size of [16, 101, 256, 784]) {
  const { covariance } = describe(flat(correlated(10_000, size), 10_000, size));
  /** The eigenvalues must give the matrix's Frobenius norm. */
  const check = (values: number[]): void => {
    const squares = (list: number[]): number => list.reduce((sum, x) => sum + x * x, 0);
    ok(Math.abs(squares(values) / squares(covariance.flat()) - 1) < 1e-11);
  };
  await race(`Eigenvalues and vectors of a covariance, d = ${size}`, [
    { name: 'whiten', run: () => eigh(covariance).values, check },
    { name: 'ml-matrix', run: () => mlEigen(covariance).realEigenvalues, check },
  ]);
}
