import { fitTransform } from '@whiten/core';
import { isWhite, type Result } from '../core/checks.js';
import { mlPca, tfjsStack } from '../core/rivals.js';
import { startScikit } from '../core/scikit.js';
import { correlated, flat, shapeName, toRows } from '../data.js';
import { race } from '../race.js';

const SHAPES = [
  [1_000_000, 16],
  [100_000, 64],
  [20_000, 384],
  [10_000, 784],
  [700_001, 3],
  [33_333, 101],
  [1_999, 257],
];

const scikit = startScikit();
for (const [rows, columns] of SHAPES) {
  const doubles = flat(correlated(rows, columns), rows, columns);
  const singles = flat(new Float32Array(doubles.data), rows, columns);
  await scikit?.load(singles);
  await race<Result>(`ZCA fit and transform, Float32, ${shapeName(rows, columns)}`, [
    { name: 'whiten', run: () => fitTransform(singles), check: isWhite(columns, 1e-7) },
    { name: 'tfjs wasm + ml-matrix', run: () => tfjsStack(singles), check: isWhite(columns, 1e-2) },
    ...(scikit ? [scikit.contender('PCA', 'pca', isWhite(columns, 1e-1, 1))] : []),
  ]);

  const arrays = toRows(doubles.data, columns);
  await scikit?.load(doubles);
  await race<Result>(`ZCA fit and transform, Float64, ${shapeName(rows, columns)}`, [
    { name: 'whiten', run: () => fitTransform(doubles), check: isWhite(columns, 1e-12) },
    { name: 'whiten, row arrays', run: () => fitTransform(arrays), check: isWhite(columns, 1e-12) },
    { name: 'ml-pca, covariance route', run: () => mlPca(arrays), check: isWhite(columns, 1e-8, 1) },
    { name: 'ml-pca, default (SVD)', run: () => mlPca(arrays, 'SVD'), check: isWhite(columns, 1e-8, 1) },
    ...(scikit ? [scikit.contender('PCA', 'pca', isWhite(columns, 1e-8, 1))] : []),
  ]);
}
scikit?.close();
