import * as tf from '@tensorflow/tfjs';
import { fit, METHODS } from '@whiten/core';
import { describe, expect, it, vi } from 'vitest';
import { toStockModel, whitening } from '../src/index.js';
import { A, expectClose, iris, random, reload, run, save, sequential, Z } from './support.js';

// tfjs warns whenever it saves a recurrent layer that has an initial state.
vi.spyOn(console, 'warn').mockImplementation(() => {});

describe('toStockLayers', () => {
  it.each([
    ...METHODS.map((method) => ({ method })),
    { method: 'pca', components: 2 },
    { method: 'minmax', clip: true },
    { method: 'minmax', clip: true, range: [-1, 3] },
  ])('computes the same, in both directions: %j', async (options) => {
    const fitted = fit(iris.slice(0, 100), options);
    const stock = (invert) => reload(sequential(...whitening({ fitted, invert }).toStockLayers()));
    const scaled = fitted.transform(iris);
    expectClose(run(await stock(false), iris), scaled);
    expectClose(run(await stock(true), scaled), fitted.inverseTransform(scaled));
  });

  it.each([
    { over: 'sample' },
    { over: 'sample', method: 'standard' },
    { over: 'sample', method: 'pca', components: 3 },
    { over: 'lastAxis' },
  ])('keeps the shape of images: %j', async (options) => {
    const x = random([40, 3, 2, 2]);
    const layer = whitening(options);
    await layer.adapt(x);
    const output = run(sequential(...layer.toStockLayers()), x);
    expect(output.shape).toEqual(run(layer, x).shape);
    expectClose(output, run(layer, x));
  });

  it('gives layers that training leaves alone and that leak nothing', async () => {
    const [xs, ys] = [tf.tensor(A), tf.ones([4, 1])];
    const start = tf.memory().numTensors;
    const layers = whitening({ fitted: fit(A) }).toStockLayers();
    const model = sequential(...layers, tf.layers.dense({ units: 1 }));
    model.compile({ optimizer: 'sgd', loss: 'meanSquaredError' });
    await model.fit(xs, ys, { epochs: 3, verbose: 0 });
    tf.tidy(() =>
      expectClose(
        layers.reduce((x, layer) => layer.apply(x), xs),
        Z,
      ),
    );
    model.dispose();
    expect(tf.memory().numTensors).toBe(start);
  });

  it('keeps missing: skip, and refuses the policies that stock layers lack', () => {
    const stock = (missing) => whitening({ fitted: fit(A, { missing }) }).toStockLayers();
    expectClose(run(sequential(...stock('skip')), [[Number.NaN, 1], A[0]]), [Number.NaN, Number.NaN, 1, 1]);
    expect(() => stock('mean')).toThrow(/missing: 'mean' has no equivalent/);
    expect(() => stock('error')).toThrow(/missing: 'error' has no equivalent/);
  });
});

describe('toStockModel', () => {
  const fitted = fit(A);
  const dense = () => tf.layers.dense({ units: 2 });
  const functional = (shape, connect) => {
    const inputs = tf.input({ shape });
    return tf.model({ inputs, outputs: connect(inputs) });
  };

  it.each([
    [
      'a sequence of layers',
      () => sequential(whitening({ fitted }), dense(), whitening({ fitted, invert: true })),
      A,
    ],
    ['a nested model', () => sequential(sequential(whitening({ fitted }), dense()), dense()), A],
    [
      'a nested stock model',
      () => sequential(whitening({ fitted }), sequential(tf.layers.dense({ units: 2, inputShape: [2] }))),
      A,
    ],
    [
      'a shared layer',
      () => {
        const layer = whitening({ fitted });
        return functional([2], (x) =>
          tf.layers.concatenate().apply([layer.apply(x), layer.apply(dense().apply(x))]),
        );
      },
      A,
    ],
    [
      'a layer with several outputs',
      () =>
        functional([4, 2], (x) => {
          const white = whitening({ fitted, over: 'lastAxis' }).apply(x);
          return tf.layers.concatenate().apply(tf.layers.lstm({ units: 2, returnState: true }).apply(white));
        }),
      [A],
    ],
    [
      'an initial state',
      () =>
        functional([4, 2], (x) => {
          const white = whitening({ fitted, over: 'lastAxis' }).apply(x);
          const initialState = tf.layers.gru({ units: 2 }).apply(x);
          return tf.layers.gru({ units: 2 }).apply(white, { initialState });
        }),
      [A],
    ],
    [
      'timeDistributed',
      () => sequential(tf.layers.timeDistributed({ layer: whitening({ fitted }), inputShape: [4, 2] })),
      [A],
    ],
  ])('converts %s, and leaves the original as it was', async (_, make, input) => {
    const model = make();
    model.setUserDefinedMetadata({ unit: 'kg' });
    const expected = run(model, input);
    const start = tf.memory().numTensors;
    const stock = await toStockModel(model);
    expect(tf.memory().numTensors).toBe(start + stock.weights.length);
    expect(JSON.stringify((await save(stock)).modelTopology)).not.toContain('"Whiten"');
    expectClose(run(await reload(stock), input), expected);
    expect(stock.getUserDefinedMetadata()).toEqual({ unit: 'kg' });
    expectClose(run(model, input), expected, 0);
  });

  it('refuses a mask, which stock layers would drop, and leaks nothing', async () => {
    const model = sequential(
      tf.layers.masking({ inputShape: [4, 2] }),
      whitening({ fitted, over: 'lastAxis' }),
    );
    const start = tf.memory().numTensors;
    await expect(toStockModel(model)).rejects.toThrow(/mask/);
    expect(tf.memory().numTensors).toBe(start);
  });
});
