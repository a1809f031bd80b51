import * as tf from '@tensorflow/tfjs';
import '@tensorflow/tfjs-backend-wasm';
import type { Flat } from '@whiten/core';
import { EigenvalueDecomposition, type Matrix } from 'ml-matrix';
import { PCA } from 'ml-pca';

await tf.setBackend('wasm');

/** PCA whitening by ml-pca, with a divisor of n - 1. Its covariance route is the faster one; SVD is its default. */
export function mlPca(rows: number[][], method: 'covarianceMatrix' | 'SVD' = 'covarianceMatrix'): Matrix {
  const pca = new PCA(rows, { method });
  return pca.predict(rows).divRowVector(pca.getStandardDeviations());
}

export function mlEigen(symmetric: number[][]): EigenvalueDecomposition {
  return new EigenvalueDecomposition(symmetric, { assumeSymmetric: true });
}

/**
 * ZCA from tfjs's wasm backend (float32 products) and ml-matrix (eigenvectors), in the fastest form that we found:
 * the mean is a product with ones, as tf.mean is slower and loses digits, and the transpose is explicit,
 * as matMul's own transposes miss the SIMD path.
 */
export function tfjsStack({ data, shape: [rows, columns] }: Flat<Float32Array>): Flat<Float32Array> {
  const white = tf.tidy(() => {
    const x = tf.tensor2d(data, [rows, columns]);
    const centred = tf.sub(x, tf.div(tf.matMul(tf.ones([1, rows]), x), rows));
    const covariance = tf.div(tf.matMul(tf.transpose(centred), centred), rows);
    const { realEigenvalues, eigenvectorMatrix } = mlEigen(covariance.arraySync() as number[][]);
    const vectors = tf.tensor2d(eigenvectorMatrix.to1DArray(), [columns, columns]);
    const scaled = tf.mul(vectors, tf.tensor1d(realEigenvalues.map((value) => value ** -0.5)));
    return tf.matMul(centred, tf.matMul(scaled, tf.transpose(vectors)));
  });
  const result = white.dataSync<'float32'>();
  white.dispose();
  return { data: result, shape: [rows, columns] };
}
