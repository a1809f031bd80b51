// The tfjs layer against the stock layers that compute the same, through model.predict, model.fit and adapt.
import assert from 'node:assert/strict';
import * as tf from '@tensorflow/tfjs';
import '@tensorflow/tfjs-backend-wasm';
import { fit, type Method, type Model } from '@whiten/core';
import { whitening } from '@whiten/tfjs-layer';
import { correlated } from '../data.js';
import { type Contender, race } from '../race.js';

// Skips tfjs's own argument checks, for every contender.
tf.enableProdMode();

function sample(rows: number, columns: number, mean = 0): Float32Array {
  return Float32Array.from(correlated(rows, columns), (value) => value + mean);
}

/** What people write by hand: x scale + offset, with the mean folded in. It loses digits to a large mean. */
function foldedLayer(fitted: Model): tf.layers.Layer {
  const { diagonal, matrix } = fitted.affine();
  const inputShape = [fitted.inputs];
  const offset = fitted.transform([new Array<number>(fitted.inputs).fill(0)])[0];
  if (!matrix) {
    return tf.layers.rescaling({
      inputShape,
      scale: diagonal as unknown as number,
      offset: offset as unknown as number,
    });
  }
  const kernel = tf.transpose(tf.tensor(Float32Array.from(matrix.data), [...matrix.shape]));
  return tf.layers.dense({
    inputShape,
    units: fitted.outputs,
    trainable: false,
    weights: [kernel, tf.tensor(offset)],
  });
}

/** The stock operations on resident tensors. With `exact`, a bias restores what rounding takes from a large mean. */
class StockOps extends tf.layers.Layer {
  static readonly className = 'StockOps';
  private readonly centre: tf.Tensor;
  private readonly factor: tf.Tensor;
  private readonly bias?: tf.Tensor;

  constructor(fitted: Model, exact: boolean) {
    super({ inputShape: [fitted.inputs] });
    const { centre, diagonal, matrix } = fitted.affine();
    this.centre = tf.tensor(centre);
    this.factor = matrix
      ? tf.transpose(tf.tensor(Float32Array.from(matrix.data), [...matrix.shape]))
      : tf.tensor(diagonal);
    if (exact) this.bias = tf.tensor(fitted.transform([centre.map(Math.fround)])[0]);
  }

  override call([x]: tf.Tensor[]): tf.Tensor {
    const { centre, factor, bias } = this;
    return tf.tidy(() => {
      const centred = tf.sub(x, centre);
      if (factor.rank === 1) return bias ? tf.add(tf.mul(centred, factor), bias) : tf.mul(centred, factor);
      return bias ? tf.fused.matMul({ a: centred, b: factor, bias }) : tf.matMul(centred, factor);
    });
  }
}

/** A large mean leaves only the rivals that keep their digits. */
function entrants(fitted: Model, mean = 0): [string, tf.layers.Layer[]][] {
  const dense = fitted.matrix !== undefined;
  const list: [string, tf.layers.Layer[]][] = [
    ['@whiten/tfjs-layer', [whitening({ fitted })]],
    [`sub, ${dense ? 'matMul' : 'mul'}${mean ? ', bias' : ''}`, [new StockOps(fitted, mean !== 0)]],
    ['the export to stock layers', whitening({ fitted }).toStockLayers()],
  ];
  if (!mean) list.push([`${dense ? 'frozen Dense' : 'Rescaling'}, mean folded in`, [foldedLayer(fitted)]]);
  return list;
}

async function racePredict(fitted: Model, rows: number, { batchSize = rows, mean = 0 } = {}): Promise<void> {
  const shape: [number, number] = [rows, fitted.inputs];
  const data = sample(...shape, mean);
  const expected = fitted.transform({ data, shape }).data;
  const x = tf.tensor(data, shape);
  const contenders = entrants(fitted, mean).map(([name, layers]): Contender<Float32Array> => {
    const model = tf.sequential({ layers });
    return {
      name,
      run: () => {
        const y = model.predict(x, { batchSize }) as tf.Tensor;
        const values = y.dataSync<'float32'>();
        y.dispose();
        return values;
      },
      check: (values) => assert(expected.every((value, i) => Math.abs(value - values[i]) < 1e-3)),
    };
  });
  const batches = batchSize === rows ? '' : ` in batches of ${batchSize}`;
  await race(
    `${tf.getBackend()}: predict, ${fitted.method}, ${shape.join(' x ')}${batches}${mean ? `, mean ${mean}` : ''}`,
    contenders,
  );
}

/** With a trainable layer in front, so that the gradient passes through. */
async function raceTraining(fitted: Model): Promise<void> {
  const shape = [128, fitted.inputs];
  const [x, y] = [tf.randomNormal([shape[0], 4], 0, 1, 'float32', 1), tf.zeros(shape)];
  const contenders = entrants(fitted).map(([name, layers]): Contender<number> => {
    const model = tf.sequential({
      layers: [tf.layers.dense({ inputShape: [4], units: fitted.inputs }), ...layers],
    });
    model.compile({ optimizer: 'sgd', loss: 'meanSquaredError' });
    const run = (): Promise<number> => model.trainOnBatch(x, y) as Promise<number>;
    return { name, run, check: async (loss) => assert((await run()) < loss) };
  });
  await race(
    `${tf.getBackend()}: training step, ${fitted.method} in mid-model, ${shape.join(' x ')}`,
    contenders,
  );
}

async function raceAdapt(rows: number, columns: number): Promise<void> {
  const x = tf.tensor(sample(rows, columns), [rows, columns]);
  const adapt = async (): Promise<ArrayLike<number>> => {
    const layer = whitening({ method: 'standard' });
    await layer.adapt(x);
    return layer.fitted.centre;
  };
  const moments = (): ArrayLike<number> => {
    const { mean, variance } = tf.tidy(() => tf.moments(x, 0));
    const values = mean.dataSync();
    tf.dispose([mean, variance]);
    return values;
  };
  const expected = moments()[0];
  const check = (mean: ArrayLike<number>): void => assert(Math.abs(mean[0] - expected) < 1e-2);
  await race(`${tf.getBackend()}: mean and variance of ${rows} x ${columns}`, [
    { name: 'adapt', run: adapt, check },
    { name: 'tf.moments', run: moments, check },
  ]);
}

/** Memory is read after a collection, as the last batch is made, while the fit still holds all that it needs. */
async function measureStreaming(batches: number): Promise<void> {
  const [rows, columns] = [1000, 32];
  const data = sample(rows, columns);
  let held = 0;
  function* stream(): Generator<{ xs: tf.Tensor }> {
    for (let i = 0; i < batches; i++) yield { xs: tf.tensor(data.slice(), [rows, columns]) };
    // Array buffers are released by the collection after the one that finds them dead.
    globalThis.gc?.();
    globalThis.gc?.();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    held = heapUsed + arrayBuffers;
  }
  const layer = whitening();
  const start = performance.now();
  await layer.adapt(tf.data.generator(stream));
  const seconds = (performance.now() - start) / 1000;
  assert.equal(layer.fitted.count, batches * rows);
  const label = `${(batches * rows).toLocaleString('en')} rows`;
  console.log(
    `  ${label.padEnd(20)}${(held / 1e6).toFixed(1).padStart(8)} MB${seconds.toFixed(2).padStart(8)} s`,
  );
}

function fitSample(method: Method, columns: number, mean = 0): Model {
  return fit({ data: sample(3000, columns, mean), shape: [3000, columns] }, { method });
}

await tf.setBackend('cpu');
console.log('cpu: memory of the process during adapt, zca, on a Dataset of 32 features');
for (const batches of [100, 1000, 10_000]) await measureStreaming(batches);

const images = fitSample('zca', 784);
for (const backend of ['cpu', 'wasm']) {
  assert(await tf.setBackend(backend));
  await racePredict(images, 256);
  await racePredict(images, 256, { batchSize: 32 });
  await racePredict(images, 1);
  await racePredict(fitSample('zca', 20), 10_000);
  await racePredict(fitSample('zca', 4), 32);
  await racePredict(fitSample('standard', 784), 256);
  await racePredict(fitSample('standard', 20), 10_000);
  await racePredict(fitSample('standard', 4), 32);
  if (backend === 'wasm') {
    for (const method of ['zca', 'standard'] as const) {
      await racePredict(fitSample(method, 784, 1000), 256, { mean: 1000 });
      await racePredict(fitSample(method, 20, 1000), 10_000, { mean: 1000 });
      await racePredict(fitSample(method, 3), 50_000);
      await racePredict(fitSample(method, 64), 1024, { batchSize: 32 });
    }
  }
  await raceTraining(fitSample('zca', 256));
  await raceAdapt(100_000, 20);
}
