import * as tf from '@tensorflow/tfjs';
import '@tensorflow/tfjs-backend-wasm';
import { fit, METHODS } from '@whiten/core';
import { afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { standardization, whitening } from '../src/index.js';
import { A, expectClose, iris, random, reload, run, sequential, Z } from './support.js';

afterEach(() => vi.restoreAllMocks());

describe.each(['cpu', 'wasm'])('on the %s backend', (backend) => {
  beforeAll(async () => {
    expect(await tf.setBackend(backend)).toBe(true);
  });

  it.each(METHODS)('%s agrees with the core, in both directions, before and after a save', async (method) => {
    const core = fit(iris, { method });
    const layer = whitening({ method, inputShape: [4] });
    await layer.adapt(tf.tensor(iris));
    const model = sequential(layer);
    const output = run(model, iris);
    expectClose(output, core.transform(iris));

    const loaded = await reload(model);
    expect(run(loaded, iris).dataSync()).toEqual(output.dataSync());
    const inverse = sequential(whitening({ fitted: loaded.layers[0].fitted, invert: true }));
    expectClose(run(inverse, output), iris);
    expectClose(run(await reload(inverse), output), iris);
  });

  it('whitens the worked example', async () => {
    const layer = whitening();
    await layer.adapt(A);
    expectClose(run(layer, A), Z, 1e-6);
  });

  it.each([
    ['standard', 1e4, 1.3],
    ['standard', 1e6, 1.3],
    ['standard', 1.7e9, 1000],
    ['zca', 1e6, 1.3],
    ['zca', 1.7e9, 10_000],
  ])('%s adds no error to a mean of %d and a spread of %d', async (method, mean, sd) => {
    vi.spyOn(console, 'warn').mockImplementation(() => {});
    const x = tf.randomNormal([500, 3], mean, sd, 'float32', 2);
    const layer = whitening({ method, inputShape: [3] });
    await layer.adapt(x);
    const exact = fit(x.arraySync(), { method }).transform(x.arraySync());
    expectClose(run(await reload(sequential(layer)), x), exact, 1e-6);
    expectClose(run(sequential(...layer.toStockLayers()), x), exact, 1e-6);
  });

  it('fits a million values that tf.moments gets wrong on wasm', async () => {
    const layer = standardization();
    await layer.adapt(tf.tensor(Float32Array.from({ length: 1e6 }, (_, i) => (i % 2 ? 999.125 : 1001.125))));
    expect(layer.fitted.mean[0]).toBeCloseTo(1000.125, 9);
    expect(layer.fitted.sd[0]).toBeCloseTo(1, 9);
  });

  it('scales values whose squares overflow float32', async () => {
    const layer = standardization({ inputShape: [1] });
    await layer.adapt(tf.tensor([-3e25, 3e25]));
    expectClose(run(await reload(sequential(layer)), [[-3e25], [3e25]]), [-1, 1], 1e-6);
  });

  it('keeps a gap in its own cell when scaling and clipping', () => {
    const probes = [
      [Number.NaN, 100],
      [-100, 20],
    ];
    for (const options of [{ method: 'standard' }, { method: 'minmax', clip: true, range: [-1, 2] }]) {
      const fitted = fit(A, options);
      expectClose(run(whitening({ fitted }), probes), fitted.transform(probes));
    }
  });

  it('refuses Infinity, also where clipping would hide it', () => {
    for (const options of [{ method: 'standard' }, { method: 'minmax', clip: true }, { missing: 'skip' }]) {
      const layer = whitening({ fitted: fit(A, options) });
      expect(() => run(layer, [A[0], [1, Infinity]])).toThrow(/Row 1 .* column 1 is Infinity/);
    }
  });

  it('exports a clip that lets neither a gap nor Infinity pass for a bound', () => {
    const layer = whitening({ fitted: fit(A, { method: 'minmax', clip: true, range: [-1, 2] }) });
    const probes = [
      [Number.NaN, 99],
      [-Infinity, -99],
      [Infinity, 20],
    ];
    expectClose(run(sequential(...layer.toStockLayers()), probes), [
      Number.NaN,
      2,
      Number.NaN,
      -1,
      Number.NaN,
      0.5,
    ]);
  });

  it.each([{ method: 'standard' }, { method: 'minmax' }, { method: 'robust' }, { epsilon: 1e-5 }])(
    'centres a constant that float32 cannot hold to 0: %j',
    async (options) => {
      const rows = A.map((row) => [1_700_000_000_001, ...row]);
      const layer = whitening({ ...options, inputShape: [3] });
      await layer.adapt(rows);
      const loaded = await reload(sequential(layer));
      expect(loaded.layers[0].fitted.centre[0]).toBe(1_700_000_000_001);
      for (const model of [loaded, sequential(...layer.toStockLayers())]) {
        expectClose(run(model, rows), fit(rows, options).transform(rows));
      }
    },
  );

  it('does not clip on the way back, like the core', () => {
    const fitted = fit(A, { method: 'minmax', clip: true });
    expectClose(run(whitening({ fitted, invert: true }), [[2, -1]]), fitted.inverseTransform([[2, -1]]));
  });

  it.each(['skip', 'mean'])('treats a gap as the core does with missing: %s', (missing) => {
    const fitted = fit(A, { missing });
    const probes = [[Number.NaN, 23], ...A];
    expectClose(run(whitening({ fitted }), probes), fitted.transform(probes));
    expectClose(run(whitening({ fitted, invert: true }), probes), fitted.inverseTransform(probes));
  });

  it.each([0, 1000])('spoils only the row of a gap among many features of mean %d', (mean) => {
    const rows = tf.add(random([200, 37]), mean).arraySync();
    const fitted = fit(rows, { missing: 'skip' });
    rows[5][36] = Number.NaN;
    expectClose(run(whitening({ fitted }), rows), fitted.transform(rows));
  });

  it('refuses a gap when whitening, by default', () => {
    const layer = whitening({ fitted: fit(A), name: 'white' });
    expect(() => run(layer, [A[0], [1, Number.NaN]])).toThrow(
      /Row 1 of the batch at layer "white", column 1 is missing/,
    );
  });

  it('takes int32 input and an empty batch', () => {
    const layer = whitening({ fitted: fit(A) });
    expectClose(run(layer, tf.tensor(A, undefined, 'int32')), Z);
    expect(run(layer, tf.zeros([0, 2])).shape).toEqual([0, 2]);
  });

  it('leaves its input and its earlier outputs alone', () => {
    const layer = whitening({ fitted: fit(A) });
    const x = tf.tensor(A);
    const first = run(layer, x);
    run(layer, random([4, 2]));
    expect(x.arraySync()).toEqual(A);
    expectClose(first, Z);
  });

  it.each([
    [{ method: 'standard' }, false],
    [{ method: 'cholesky' }, false],
    [{ method: 'pca', components: 2 }, false],
    [{ method: 'pca', components: 2 }, true],
  ])('has the first and second derivatives of its affine map: %j, invert %s', (options, invert) => {
    const fitted = fit(iris, options);
    const layer = whitening({ fitted, invert, over: 'lastAxis' });
    const { centre, offset, diagonal, matrix } = fitted.affine(invert ? 'inverse' : 'forward');
    const kernel = matrix
      ? tf.transpose(tf.tensor([...matrix.data], [...matrix.shape]))
      : tf.diag(tf.tensor(diagonal));
    const plain = (x) =>
      tf.add(tf.matMul(tf.sub(tf.reshape(x, [-1, centre.length]), centre), kernel), offset);
    const x = random([3, 2, centre.length]);
    const first = (f) => tf.grad((input) => tf.sum(tf.square(f(input))));
    const second = (f) => tf.grad((input) => tf.sum(tf.square(first(f)(input))));
    const ours = (input) => layer.apply(input);
    expectClose(first(ours)(x), first(plain)(x), 1e-4);
    expectClose(second(ours)(x), second(plain)(x), 1e-4);
  });

  it('has no gradient where a value is clipped or filled in', () => {
    const slope = (options, x) =>
      tf.grad((input) => whitening({ fitted: fit(A, options) }).apply(input))(tf.tensor(x));
    expectClose(slope({ method: 'minmax', clip: true }, [[10, 99]]), [1 / 6, 0]);
    expectClose(slope({ missing: 'mean' }, [[Number.NaN, 20]]), [0, 1 / 3]);
  });

  it('lets the layer before it train, and stays frozen itself', async () => {
    const before = tf.layers.dense({ units: 2, inputShape: [2], kernelInitializer: 'zeros' });
    const layer = whitening({ fitted: fit(Z.map(([a, b]) => [2 * a + b, b])) });
    const model = sequential(before, layer);
    layer.trainable = true;
    model.trainable = true;
    const statistics = layer.getWeights().map((weight) => weight.arraySync());
    model.compile({ optimizer: tf.train.sgd(0.5), loss: 'meanSquaredError' });
    const { history } = await model.fit(tf.tensor(Z), tf.tensor(Z), { epochs: 80, verbose: 0 });
    expect(history.loss.at(-1)).toBeLessThan(1e-4);
    expect(layer.trainableWeights).toEqual([]);
    expect(layer.getWeights().map((weight) => weight.arraySync())).toEqual(statistics);
  });

  it.each([
    { method: 'zca', missing: 'mean' },
    { method: 'minmax', clip: true },
  ])('leaks no tensor in adapt, fit, predict or dispose: %j', async (options) => {
    const [xs, ys] = [tf.tensor(iris), random([150, 1])];
    const dataset = tf.data.array(iris.map((row) => ({ xs: row, ys: [row[0]] }))).batch(50);
    const start = tf.memory().numTensors;
    const layer = whitening(options);
    await layer.adapt(xs);
    expect(tf.memory().numTensors).toBe(start);

    const model = sequential(
      tf.layers.dense({ units: 4, inputShape: [4] }),
      layer,
      tf.layers.dense({ units: 1 }),
    );
    model.compile({ optimizer: 'sgd', loss: 'meanSquaredError' });
    model.optimizer.setLearningRate(1e-5);
    const built = tf.memory().numTensors;
    await layer.adapt(dataset);
    await model.fit(xs, ys, { verbose: 0 });
    await model.fitDataset(dataset, { epochs: 1, verbose: 0 });
    model.predict(xs).dispose();
    expect(tf.memory().numTensors).toBe(built);
    model.dispose();
    expect(tf.memory().numTensors).toBe(start);
  });
});

describe('on wasm, a large batch of wide rows', () => {
  const wide = (mean = 0) => tf.add(random([200, 37]), mean).arraySync();

  beforeAll(() => tf.setBackend('wasm'));

  it.each([
    [{ method: 'standard' }, 0, ['Sub', 'Multiply']],
    [{ method: 'standard' }, 1e4, ['Sub', 'Multiply', 'Add']],
    [{ method: 'zca' }, 0, ['Sub', 'BatchMatMul']],
    [{ method: 'zca' }, 1e4, ['Sub', '_FusedMatMul']],
  ])(
    'takes no more operations than by hand, and loses no digit: %j, mean %d',
    async (options, mean, kernels) => {
      const rows = wide(mean);
      const fitted = fit(rows, options);
      const { result, kernelNames } = await tf.profile(() => run(whitening({ fitted }), rows));
      expect(kernelNames.filter((name) => /^[A-Z_]/.test(name) && name !== 'Reshape')).toEqual(kernels);
      expectClose(result, fitted.transform(rows), 2e-6);
    },
  );

  it.each(METHODS)('agrees with the core in both directions: %s', (method) => {
    const rows = wide();
    const fitted = fit(rows, { method });
    const scaled = fitted.transform(rows);
    expectClose(run(whitening({ fitted }), rows), scaled);
    expectClose(run(whitening({ fitted, invert: true }), scaled), rows);
  });

  it.each([{ method: 'standard' }, { method: 'minmax', clip: true }, { missing: 'mean' }])(
    'treats a gap as the core does: %j',
    (options) => {
      const rows = wide();
      const fitted = fit(rows.slice(100), options);
      rows[5][36] = Number.NaN;
      expectClose(run(whitening({ fitted }), rows), fitted.transform(rows));
    },
  );

  it.each([
    [{}, Number.NaN, 'missing'],
    [{}, Infinity, 'Infinity'],
    [{ missing: 'skip' }, Infinity, 'Infinity'],
    [{ missing: 'mean' }, -Infinity, '-Infinity'],
    [{ method: 'minmax', clip: true }, Infinity, 'Infinity'],
  ])('with %j refuses %d', (options, value, name) => {
    const rows = wide();
    const layer = whitening({ fitted: fit(rows, options) });
    rows[150][36] = value;
    expect(() => run(layer, rows)).toThrow(new RegExp(`Row 150 .* column 36 is ${name}`));
  });

  it.each(['standard', 'zca'])(
    'may be int32, gives the same bits once saved, and leaks nothing: %s',
    async (method) => {
      const x = tf.cast(tf.mul(random([200, 37]), 10), 'int32');
      const fitted = fit(x.arraySync(), { method });
      const model = sequential(whitening({ fitted, dtype: 'int32' }));
      const loaded = await reload(model);
      const start = tf.memory().numTensors;
      const [output, again] = [model, loaded].map((each) => each.predict(x, { batchSize: 200 }));
      expect(tf.memory().numTensors).toBe(start + 2);
      expectClose(output, fitted.transform(x.arraySync()));
      expectClose(again, output, 0);
    },
  );

  it.each([2400, 2409, 2411])('may have %d rows, which are joined if they divide evenly', (count) => {
    for (const [options, mean] of [
      [{ method: 'standard' }, 0],
      [{ method: 'minmax' }, 1e4],
      [{ method: 'pca', components: 9, missing: 'mean' }, 1e4],
    ]) {
      const rows = tf.add(random([count, 23]), mean).arraySync();
      const fitted = fit(rows, options);
      rows[count - 2][3] = Number.NaN;
      expectClose(run(whitening({ fitted }), rows), fitted.transform(rows));
    }
  });

  it('is clipped as the core clips it', () => {
    const rows = wide();
    const fitted = fit(rows.slice(0, 5), { method: 'minmax', clip: true, range: [-1, 2] });
    expectClose(run(whitening({ fitted }), rows), fitted.transform(rows));
  });

  it('keeps Infinity infinite in a scaler that does not clip', () => {
    const rows = wide();
    const layer = standardization({ fitted: fit(rows, { method: 'standard' }) });
    rows[150][36] = -Infinity;
    expect(run(layer, rows).arraySync()[150][36]).toBe(-Infinity);
  });
});

it('keeps working when the backend changes, on a tensor that the last one holds', async () => {
  const layer = whitening({ fitted: fit(A) });
  await tf.setBackend('cpu');
  // Large enough that fetching it makes the wasm heap grow.
  const x = tf.tensor(
    Float32Array.from({ length: 8e6 }, (_, i) => A[(i >> 1) & 3][i & 1]),
    [4e6, 2],
  );
  for (const backend of ['cpu', 'wasm', 'cpu']) {
    await tf.setBackend(backend);
    expectClose(tf.slice(layer.apply(x), 4e6 - 4), Z);
  }
});
