import { readFileSync } from 'node:fs';
import * as tf from '@tensorflow/tfjs';
import { fit, loadModel, METHODS } from '@whiten/core';
import { describe, expect, it } from 'vitest';
import { standardization, whitening } from '../src/index.js';
import { A, expectClose, iris, random, reload, run, save, sequential, Z } from './support.js';

const trainable = () => sequential(whitening({ fitted: fit(A) }), tf.layers.dense({ units: 1 }));

describe('the fitted model of a loaded layer', () => {
  const degenerate = iris.map(([a, b]) => [a, 7, b, 2 * a]);

  it.each([
    ...METHODS.map((method) => ({ method })),
    { method: 'pca', components: 2 },
    { method: 'pca-cor', keepVariance: 0.9 },
    { method: 'zca', components: 1 },
    { method: 'zca', shrinkage: 'ledoit-wolf', missing: 'skip' },
    { method: 'zca-cor', epsilon: 0.1 },
    { method: 'cholesky', epsilon: 0.1, ddof: 1 },
    { method: 'minmax', range: [-1, 1], clip: true },
  ])('is the one that was saved, to float32 precision: %j', async (options) => {
    for (const data of [iris, degenerate]) {
      for (const invert of [false, true]) {
        const original = fit(data, options);
        const { fitted } = (await reload(sequential(whitening({ fitted: original, invert })))).layers[0];
        const [actual, expected] = [fitted.toJSON(), original.toJSON()];
        expect(Object.keys(actual).sort()).toEqual(Object.keys(expected).sort());
        for (const [key, value] of Object.entries(expected)) {
          if (Array.isArray(value)) expectClose(actual[key], value, 1e-7);
          else if (typeof value === 'number') expectClose([actual[key]], [value], 1e-7);
          else expect(actual[key]).toEqual(value);
        }
        expectClose(loadModel(JSON.stringify(fitted)).transform(data), original.transform(data));
      }
    }
  });

  it('keeps names that tfjs would rewrite', async () => {
    const featureNames = ['Sepal_Length', 'BMI', '_id', '__proto__'];
    const layer = whitening({ method: 'zca-cor', featureNames, inputShape: [4], name: 'My_Layer' });
    await layer.adapt(iris);
    const loaded = (await reload(await reload(sequential(layer)))).getLayer('My_Layer');
    expect(loaded.fitted.featureNames).toEqual(featureNames);
    expect(loaded.fitted.method).toBe('zca-cor');
  });

  it('keeps a count that float32 cannot hold', async () => {
    const fitted = fit([1, 2], { method: 'standard', weights: [1e8, 1e8 + 1] });
    expect((await reload(sequential(standardization({ fitted })))).layers[0].fitted.count).toBe(fitted.count);
  });
});

describe('a saved model', () => {
  it('holds the statistics as non-trainable weights, and none in its config', async () => {
    const layer = whitening({ fitted: fit(random([200, 50]).arraySync()), name: 'white' });
    const model = sequential(layer);
    const { modelTopology, weightSpecs } = await save(model);
    expect(weightSpecs.map(({ name }) => name)).toEqual([
      'white/centre',
      'white/kernel',
      'white/bias',
      'white/statistics',
    ]);
    expect(model.nonTrainableWeights).toHaveLength(4);
    expect(JSON.stringify(modelTopology).length).toBeLessThan(600);
  });

  it('can be adapted after it is loaded, fitted before or not', async () => {
    for (const layer of [whitening({ inputShape: [2] }), whitening({ fitted: fit(Z) })]) {
      const loaded = await reload(sequential(layer));
      await loaded.layers[0].adapt(A);
      expectClose(run(await reload(loaded), A), Z);
    }
  });

  it('goes on training with its optimizer', async () => {
    const model = trainable();
    model.compile({ optimizer: 'adam', loss: 'meanSquaredError' });
    const train = (each) => each.fit(tf.tensor(A), tf.ones([4, 1]), { shuffle: false, verbose: 0 });
    await train(model);
    const loaded = await reload(model, { includeOptimizer: true });
    await train(model);
    await train(loaded);
    expectClose(run(loaded, A), run(model, A));
  });

  it('returns raw units once the inverse is appended, as it did before the save', async () => {
    const model = sequential(
      whitening({ fitted: fit(A) }),
      tf.layers.dense({ units: 2, kernelInitializer: 'identity' }),
    );
    model.compile({ optimizer: 'sgd', loss: 'meanSquaredError' });
    model.add(whitening({ fitted: fit(A), invert: true }));
    model.build();
    expectClose(run(model, A), A);
    expectClose(run(await reload(model), A), A);
  });

  it('may nest the layer, share it or distribute it over time', async () => {
    const fitted = fit(A);
    const shared = whitening({ fitted });
    const input = tf.input({ shape: [2] });
    const twice = tf.model({
      inputs: input,
      outputs: tf.layers.average().apply([shared.apply(input), shared.apply(input)]),
    });
    const nested = sequential(
      sequential(whitening({ fitted })),
      tf.layers.activation({ activation: 'linear' }),
    );
    const distributed = sequential(
      tf.layers.timeDistributed({ layer: whitening({ fitted }), inputShape: [4, 2] }),
    );
    expectClose(run(await reload(twice), A), Z);
    expectClose(run(await reload(nested), A), Z);
    expectClose(run(await reload(distributed), [A]), Z);
  });

  it('does not lend its layer names to new layers', async () => {
    const number = Number(whitening().name.split('_')[1]);
    const saved = await save(sequential(whitening({ fitted: fit(A), name: 'NAME' })));
    const text = JSON.stringify({ ...saved, weightData: undefined }).replaceAll(
      'NAME',
      `whitening_${number + 1}`,
    );
    const loaded = await tf.loadLayersModel(
      tf.io.fromMemory({ ...JSON.parse(text), weightData: saved.weightData }),
    );
    loaded.add(whitening({ fitted: fit(A), invert: true }));
    expectClose(run(await reload(loaded), A), A);
  });

  it('is refused if its format is newer or its config damaged', async () => {
    const saved = await save(trainable());
    const { whiten } = saved.modelTopology.config.layers[0].config;
    whiten.name = whiten.name.replace('"version":1', '"version":2');
    await expect(tf.loadLayersModel(tf.io.fromMemory(saved))).rejects.toThrow(/format 2.*Update/);
    whiten.name = '{';
    await expect(tf.loadLayersModel(tf.io.fromMemory(saved))).rejects.toThrow(/damaged config/);
  });

  it("does not claim the name of Keras's layer", () => {
    expect(tf.serialization.SerializationMap.getMap().classNameMap.Normalization).toBeUndefined();
  });
});

describe('weights written behind the back of the layer', () => {
  it('take effect, also after a prediction', () => {
    const model = sequential(whitening({ fitted: fit(Z) }));
    run(model, A);
    model.setWeights(sequential(whitening({ fitted: fit(A) })).getWeights());
    expectClose(run(model, A), Z);
    expect(model.layers[0].fitted.mean).toEqual([10, 20]);
  });

  it('are missed in a model made from its topology alone', async () => {
    const model = await tf.models.modelFromJSON({ modelTopology: (await save(trainable())).modelTopology });
    expect(() => run(model, A)).toThrow(/no statistics/);
  });

  it('are missed after a save of the trainable weights alone', async () => {
    const saved = tf.io.fromMemory(await save(trainable(), { trainableOnly: true }));
    await expect(tf.loadLayersModel(saved)).rejects.toThrow(/not set/);
    const model = await tf.loadLayersModel(saved, { strict: false });
    expect(() => run(model, A)).toThrow(/no statistics/);
  });

  it('are missed if only some arrive', async () => {
    const source = sequential(whitening({ fitted: fit(A), name: 'part' }));
    const model = sequential(whitening({ inputShape: [2], name: 'part' }));
    model.loadWeights({ 'part/statistics': source.getWeights()[3] }, false);
    expect(() => run(model, A)).toThrow(/no statistics/);
  });

  it('are not taken for statistics when they are zeros', () => {
    const model = trainable();
    model.setWeights(model.getWeights().map((weight) => tf.zerosLike(weight)));
    expect(() => run(model, A)).toThrow(/no statistics/);
  });
});

it('loads the model saved in format 1', async () => {
  const file = (name) => readFileSync(new URL(`fixtures/format-1/${name}`, import.meta.url));
  const { modelTopology, weightsManifest } = JSON.parse(file('model.json'));
  const weightData = new Uint8Array(file('weights.bin')).buffer;
  const model = await tf.loadLayersModel(
    tf.io.fromMemory({ modelTopology, weightSpecs: weightsManifest[0].weights, weightData }),
  );
  const { inputs, predictions, fitted } = JSON.parse(file('expected.json'));
  expectClose(run(model, inputs), predictions);
  for (const [name, json] of Object.entries(fitted)) {
    const [actual, expected] = [model.getLayer(name).fitted, loadModel(json)];
    expect(actual.featureNames).toEqual(expected.featureNames);
    for (const key of ['centre', 'constantFeatures', 'sd', 'eigenvalues', 'matrix', 'axes']) {
      expectClose(actual[key] ?? [], expected[key] ?? []);
    }
  }
});
