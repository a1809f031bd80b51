import * as tf from '@tensorflow/tfjs';
import { fit, WhitenError } from '@whiten/core';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { standardization, whitening } from '../src/index.js';
import { A, expectClose, iris, random, run, sequential, Z } from './support.js';

afterEach(() => vi.restoreAllMocks());

describe('adapt', () => {
  it.each([
    ['a tensor', () => tf.tensor(A)],
    ['an int32 tensor', () => tf.tensor(A, undefined, 'int32')],
    ['rows', () => A],
    ['typed rows', () => A.map((row) => Float32Array.from(row))],
    ['flat data', () => ({ data: Float64Array.from(A.flat()), shape: [4, 2] })],
    ['a dataset of rows', () => tf.data.array(A)],
    ['a dataset of tensors', () => tf.data.array(A.map((row) => tf.tensor(row)))],
    ['a dataset with a short last batch', () => tf.data.array(A).batch(3)],
    ['a dataset of { xs, ys }', () => tf.data.array(A.map((xs) => ({ xs, ys: 1 })))],
    ['a dataset of batched { xs, ys }', () => tf.data.array(A.map((xs) => ({ xs, ys: 1 }))).batch(2)],
  ])('takes %s, with or without inputShape', async (_, data) => {
    for (const layer of [whitening(), whitening({ inputShape: [2] })]) {
      await layer.adapt(data());
      expectClose(run(sequential(layer), A), Z);
    }
  });

  it('takes a bare list as one feature', async () => {
    for (const data of [[1, 3], tf.tensor([1, 3]), tf.data.array([1, 3]), tf.data.array([1, 3]).batch(2)]) {
      const layer = standardization({ inputShape: [1] });
      await layer.adapt(data);
      expect(run(layer, [1, 3, 5]).arraySync()).toEqual([-1, 1, 3]);
    }
  });

  it('fits in float64', async () => {
    const layer = standardization();
    await layer.adapt([0.1, 0.2, 0.4]);
    expect(layer.fitted.mean[0]).toBeCloseTo(0.7 / 3, 15);
  });

  it('does not take float32 rounding for a direction, however the values arrive', async () => {
    const rows = iris.map(([a, b]) => [a + 1000, b, a + b + 1000].map(Math.fround));
    expect(fit(rows).rank).toBe(3);
    for (const data of [tf.tensor(rows), tf.data.array(rows).batch(32), rows, tf.data.array(rows)]) {
      const layer = whitening();
      await layer.adapt(data);
      expect(layer.fitted.rank).toBe(2);
    }
  });

  it('works after the layer joins a model, and again later', async () => {
    const layer = whitening({ inputShape: [2] });
    const model = sequential(layer);
    await layer.adapt(random([20, 2]));
    run(model, A);
    await layer.adapt(A);
    expectClose(run(model, A), Z);
  });

  it('takes sample weights', async () => {
    for (const data of [
      [[0], [4], [100]],
      tf.data.array([[0], [4], [100]]).batch(2),
      [
        [[0], [0]],
        [[4], [4]],
        [[9], [9]],
      ],
    ]) {
      const layer = standardization();
      for (const weights of [[3, 1, 0], tf.tensor([3, 1, 0])]) {
        await layer.adapt(data, { weights });
        expectClose([layer.fitted.mean, layer.fitted.sd], [1, Math.sqrt(3)], 1e-12);
      }
      for (const weights of [[1], [1, 1, 1, 1]]) {
        await expect(layer.adapt(data, { weights })).rejects.toThrow(/one number per sample/);
      }
    }
  });

  it('leaves gaps out of a scaler, null included', async () => {
    const layer = standardization();
    await layer.adapt([
      [[1], [null]],
      [[Number.NaN], [3]],
    ]);
    expect(layer.fitted.mean).toEqual([2]);
  });

  it('holds one batch of a dataset at a time', async () => {
    const start = tf.memory().numTensors;
    const held = [];
    const layer = whitening();
    await layer.adapt(
      tf.data.generator(function* () {
        for (let i = 0; i < 200; i++) {
          held.push(tf.memory().numTensors - start);
          yield { xs: tf.tensor(A), ys: tf.zeros([4]) };
        }
      }),
    );
    expect(Math.max(...held)).toBe(0);
    expect(layer.fitted.count).toBe(800);
  });

  it('refuses a method that cannot stream before it reads the dataset', async () => {
    const read = vi.fn();
    await expect(standardization({ method: 'robust' }).adapt(tf.data.generator(read))).rejects.toThrow(
      /robust/,
    );
    expect(read).not.toHaveBeenCalled();
  });

  it.each([
    [
      'too many features',
      () => [
        [1, 2, 3],
        [4, 5, 7],
      ],
      /takes 2 features, but samples of shape \[3\] have 3/,
    ],
    ['one feature', () => tf.ones([4, 1]), /takes 2 features/],
    ['a batch of another width', () => tf.data.array([A, [[1, 2, 3]]]), /takes 2 features/],
    ['a ragged row', () => [[1, 2], [3]], /Row 1/],
    ['Infinity', () => tf.tensor([...A, [1, Infinity]]), /Row 4, column 1/],
    ['NaN', () => [...A, [Number.NaN, 1]], /Row 4, column 0 is missing/],
    ['Infinity late in a dataset', () => tf.data.array([...A, [Infinity, 1]]).batch(3), /Row 4, column 0/],
    ['text', () => [...A, ['1', 2]], /Row 4, column 0/],
    ['a string tensor', () => tf.tensor([['a', 'b']]), /type string/],
    ['an empty dataset', () => tf.data.array([]), /no samples/],
    ['an empty tensor', () => tf.zeros([0, 2]), /no samples/],
    ['an empty array', () => [], /no samples/],
    ['an endless dataset', () => tf.data.array(A).repeat(), /never ends/],
    ['named columns', () => tf.data.array([{ xs: { a: 1, b: 2 }, ys: 0 }]), /keys a, b.*Map named columns/],
    ['nothing', () => undefined, /got undefined/],
    ['values beyond float32', () => A.map((row) => row.map((value) => value * 1e60)), /float32/],
    ['values below float32', () => A.map((row) => row.map((value) => value * 1e-60)), /float32/],
  ])('refuses %s and keeps the earlier statistics', async (_, make, message) => {
    for (const built of [false, true]) {
      const layer = whitening();
      await layer.adapt(A);
      if (built) run(layer, A);
      const data = make();
      const tensors = tf.memory().numTensors;
      const error = await layer.adapt(data).catch((thrown) => thrown);
      expect(error).toBeInstanceOf(WhitenError);
      expect(error.message).toMatch(message);
      expect(tf.memory().numTensors).toBe(tensors);
      expectClose(run(layer, A), Z);
    }
  });

  it('warns when float32 input cannot resolve a feature, and only then', async () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    await standardization().adapt([
      [1e9, 1],
      [1e9, 2],
    ]);
    expect(warn).not.toHaveBeenCalled();
    for (const method of ['standard', 'minmax']) {
      await standardization({ method, featureNames: ['time'] }).adapt([1.7e9, 1.7e9 + 1, 1.7e9 + 2]);
      expect(warn.mock.calls.pop()[0]).toMatch(/column "time".*float32.*@whiten\/core/);
    }
  });
});

describe('keepVariance', () => {
  const options = { method: 'pca', keepVariance: 0.95, inputShape: [4] };

  it('sets the width, after which the layer refuses to adapt', async () => {
    const layer = whitening(options);
    await layer.adapt(random([50, 4]));
    await layer.adapt(iris);
    expect(sequential(layer).outputShape).toEqual([null, 2]);
    await expect(layer.adapt(iris)).rejects.toThrow(/keepVariance.*already built/);
  });

  it('needs adapt before the layer joins a model', () => {
    expect(() => sequential(whitening(options))).toThrow(/keepVariance.*Call adapt before/);
  });

  it('is no obstacle for zca, which keeps its width', async () => {
    const layer = whitening({ ...options, method: 'zca' });
    const model = sequential(layer);
    await layer.adapt(iris);
    expectClose(run(model, iris), fit(iris, { method: 'zca', keepVariance: 0.95 }).transform(iris));
  });
});

it('takes batches of plain numbers as one feature, with no inputShape', async () => {
  const targets = tf.data.array([1, 2, 3, 4, 5, 6, 7, 8]);
  for (const dataset of [
    targets.batch(4),
    targets.batch(3).prefetch(1),
    targets.map((xs) => ({ xs })).batch(4),
  ]) {
    const layer = standardization();
    await layer.adapt(dataset);
    expect([layer.fitted.mean, layer.fitted.count]).toEqual([[4.5], 8]);
  }
});
