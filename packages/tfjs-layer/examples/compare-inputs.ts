// Trains one small classifier of penguin species on raw, standardized and whitened measurements,
// and prints the validation curves. Each input starts from the same weights and sees the same batches.
// A flat curve means a saturated softmax, for which tfjs's clipped cross-entropy has no gradient.
import * as tf from '@tensorflow/tfjs';
import { standardization, type WhitenLayer, whitening } from '@whiten/tfjs-layer';
import { loadTable, numbers } from './data.js';

const FEATURES = ['Beak Length (mm)', 'Beak Depth (mm)', 'Flipper Length (mm)', 'Body Mass (g)'];
const SPECIES = ['Adelie', 'Chinstrap', 'Gentoo'];
const SEEDS = [1, 2, 3];
const EPOCHS = 30;

const { training, validation } = loadTable('penguins.json', FEATURES);
// The table is sorted by species; stepping through it by a prime mixes them.
const mixed = training.map((_, i) => training[(i * 97) % training.length]);
const [[xs, ys], validationData] = [mixed, validation].map((rows): [tf.Tensor, tf.Tensor] => [
  tf.tensor(numbers(rows, FEATURES)),
  tf.tensor(rows.map((row) => SPECIES.map((name) => Number(row.Species === name)))),
]);

async function train(scaler: WhitenLayer | undefined, seed: number): Promise<tf.History['history']> {
  await scaler?.adapt(xs);
  const kernelInitializer = tf.initializers.glorotUniform({ seed });
  const model = tf.sequential({
    layers: [
      scaler ?? tf.layers.inputLayer({ inputShape: [FEATURES.length] }),
      tf.layers.dense({ units: 8, activation: 'relu', kernelInitializer }),
      tf.layers.dense({ units: SPECIES.length, activation: 'softmax', kernelInitializer }),
    ],
  });
  model.compile({ optimizer: tf.train.adam(0.01), loss: 'categoricalCrossentropy', metrics: ['accuracy'] });
  const { history } = await model.fit(xs, ys, { epochs: EPOCHS, validationData, shuffle: false, verbose: 0 });
  return history;
}

const inputs: Record<string, () => WhitenLayer | undefined> = {
  raw: () => undefined,
  standardized: () => standardization(),
  // The features have different units, so their correlations are whitened.
  whitened: () => whitening({ method: 'zca-cor' }),
};

const runs: Record<string, tf.History['history'][]> = {};
for (const [name, makeLayer] of Object.entries(inputs)) {
  runs[name] = [];
  for (const seed of SEEDS) runs[name].push(await train(makeLayer(), seed));
}

console.log(
  `${training.length} penguins for training, ${validation.length} for validation; means of ${SEEDS.length} seeds`,
);
for (const [title, key] of Object.entries({ loss: 'val_loss', accuracy: 'val_acc' })) {
  console.log(
    `\nValidation ${title}\n${['epoch', ...Object.keys(runs)].map((cell) => cell.padStart(14)).join('')}`,
  );
  for (const epoch of [1, 2, 3, 5, 10, 15, 20, 25, EPOCHS]) {
    const means = Object.values(runs).map(
      (histories) =>
        histories.reduce((sum, history) => sum + Number(history[key][epoch - 1]), 0) / SEEDS.length,
    );
    console.log(
      [String(epoch), ...means.map((mean) => mean.toFixed(3))].map((cell) => cell.padStart(14)).join(''),
    );
  }
}
