// Trains a regression on a standardized target, appends the inverse layer, and saves a model that
// takes a car's raw figures and returns its weight in pounds. The folder to save in is the argument.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as tf from '@tensorflow/tfjs';
import { standardization, whitening } from '@whiten/tfjs-layer';
import { loadTable, numbers } from './data.js';

const FEATURES = ['Cylinders', 'Displacement', 'Horsepower', 'Acceleration', 'Miles_per_Gallon'];
const TARGET = ['Weight_in_lbs'];
const folder = process.argv[2] ?? 'out/car-weight';

const { training, validation } = loadTable('cars.json', [...FEATURES, ...TARGET]);
const xs = tf.tensor(numbers(training, FEATURES));
const ys = tf.tensor(numbers(training, TARGET));

const input = whitening({ method: 'zca-cor', featureNames: FEATURES });
const target = standardization();
await input.adapt(xs);
await target.adapt(ys);

const kernelInitializer = tf.initializers.glorotUniform({ seed: 1 });
const model = tf.sequential({
  layers: [
    input,
    tf.layers.dense({ units: 16, activation: 'tanh', kernelInitializer }),
    tf.layers.dense({ units: 1, kernelInitializer }),
  ],
});
model.compile({ optimizer: tf.train.adam(0.01), loss: 'meanSquaredError' });
await model.fit(xs, target.apply(ys) as tf.Tensor, { epochs: 40, shuffle: false, verbose: 0 });
model.add(standardization({ fitted: target.fitted, invert: true }));
// Without this, model.predict would go on using the layers that were compiled.
model.build();

// Plain tfjs has no file:// handler. With tfjs-node, model.save(`file://${folder}`) writes the same two files.
await model.save(
  tf.io.withSaveHandler(async (artifacts) => {
    const { weightData, weightSpecs, ...rest } = artifacts;
    const weightsManifest = [{ paths: ['weights.bin'], weights: weightSpecs }];
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'model.json'), JSON.stringify({ ...rest, weightsManifest }));
    writeFileSync(join(folder, 'weights.bin'), new Uint8Array(tf.io.CompositeArrayBuffer.join(weightData)));
    return { modelArtifactsInfo: tf.io.getModelArtifactsInfoForJSON(artifacts) };
  }),
);

const { modelTopology, weightsManifest } = JSON.parse(readFileSync(join(folder, 'model.json'), 'utf8'));
const weightData = new Uint8Array(readFileSync(join(folder, 'weights.bin'))).buffer;
const loaded = await tf.loadLayersModel(
  tf.io.fromMemory({ modelTopology, weightSpecs: weightsManifest[0].weights, weightData }),
);

const predicted = await (loaded.predict(tf.tensor(numbers(validation, FEATURES))) as tf.Tensor).data();
const actual = numbers(validation, TARGET).flat();
const meanError = (guess: (i: number) => number): string =>
  (actual.reduce((sum, weight, i) => sum + Math.abs(weight - guess(i)), 0) / actual.length).toFixed(0);

console.log(`Saved in ${folder} and loaded again. On ${actual.length} cars that training did not see:`);
for (const i of [0, 1, 2])
  console.log(`  ${validation[i].Name}: ${predicted[i].toFixed(0)} lb, really ${actual[i]} lb`);
console.log(`Mean error: ${meanError((i) => predicted[i])} lb`);
console.log(`Always guessing the training mean: ${meanError(() => target.fitted.centre[0])} lb`);
