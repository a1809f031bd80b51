import * as tf from '@tensorflow/tfjs';
import { fit, WhitenError } from '@whiten/core';
import { expect, it } from 'vitest';
import { createLayers } from '../src/factory.js';
import { standardization, whitening } from '../src/index.js';
import { A, expectClose, run, sequential, Z } from './support.js';

it.each([
  [() => whitening({ epsilom: 1 }), /epsilom/],
  [() => whitening({ inputDim: 2 }), /inputDim is not an option here(?!.*weights).*epsilon.*inputShape/],
  [() => whitening({ fitted: fit(A), inputshape: [2] }), /inputshape is not an option here/],
  [() => whitening({ fitted: fit(A) }).apply(tf.tensor([['13', '']])), /needs real numbers.*string/],
  [() => whitening({ over: 'rows' }), /over: 'rows'.*'lastAxis' or 'sample'/],
  [() => whitening({ invert: 'yes' }), /invert must be true or false/],
  [() => whitening({ components: 2 }), /method/],
  [() => whitening({ weights: [tf.ones([2])] }), /adapt\(data, \{ weights \}\)/],
  [() => whitening({ featuresIn: 'rows' }), /featuresIn does not apply/],
  [() => whitening({ fitted: fit(A), epsilon: 0.1 }), /epsilon: 0.1 cannot change/],
  [() => whitening({ fitted: {} }), /model/i],
  [() => standardization({ method: 'zca' }), /Use whitening\(\)/],
  [() => standardization({ fitted: fit(A) }), /Use whitening\(\)/],
  [() => standardization({ over: 'sample', inputShape: [null, 2] }), /no fixed number of features/],
  [
    () => sequential(whitening({ method: 'pca', components: 3, inputShape: [2] })),
    /components: 3 is more than the layer's 2/,
  ],
  [() => sequential(whitening({ inputShape: [100_000] })), /8,?192/],
  [() => whitening({ fitted: fit(A) }).apply([tf.tensor(A), tf.tensor(A)]), /one input/],
  [() => whitening('zca'), /Options must be an object/],
  [() => createLayers({}), /tf namespace/],
])('refuses %s', (make, message) => {
  expect(make).toThrow(WhitenError);
  expect(make).toThrow(message);
});

it('refuses a misplaced option of adapt', async () => {
  await expect(whitening().adapt(A, tf.ones([4]))).rejects.toThrow(/second tensor is not an option/);
  await expect(whitening().adapt(A, { method: 'pca' })).rejects.toThrow(/method is not an option of adapt/);
});

it('takes a model, its JSON or its text, and gives the model back', () => {
  const model = fit(A);
  for (const fitted of [model, model.toJSON(), JSON.stringify(model)]) {
    const layer = whitening({ fitted, method: 'zca' });
    expectClose(run(layer, A), Z);
    expect(layer.fitted.toJSON()).toEqual(model.toJSON());
  }
});

it('throws until it is fitted', () => {
  const layer = whitening({ inputShape: [2] });
  expect(() => layer.fitted).toThrow(/no statistics/);
  expect(() => layer.toStockLayers()).toThrow(/no statistics/);
  expect(() => run(sequential(layer), A)).toThrow(/no statistics/);
  expect(() => run(standardization(), A)).toThrow(/no statistics/);
});

it('makes no tensor until it is built, and outlives the tidy that builds it', () => {
  const start = tf.memory().numTensors;
  const layer = whitening({ fitted: fit(A) });
  expect(tf.memory().numTensors).toBe(start);
  expect(layer.getWeights()).toEqual([]);
  for (let i = 0; i < 2; i++) tf.tidy(() => expectClose(run(layer, A), Z));
  layer.dispose();
  expect(tf.memory().numTensors).toBe(start);
});

it('is disposed once for its model and once for a first use on a tensor, like any tfjs layer', () => {
  const start = tf.memory().numTensors;
  const layer = whitening({ fitted: fit(A) });
  tf.tidy(() => void run(layer, A));
  sequential(layer).dispose();
  tf.tidy(() => expectClose(run(layer, A), Z));
  layer.dispose();
  expect(tf.memory().numTensors).toBe(start);
});

it('refuses to adapt once disposed', async () => {
  const layer = whitening({ fitted: fit(A) });
  sequential(layer).dispose();
  await expect(layer.adapt(A)).rejects.toThrow(/disposed/);
});
