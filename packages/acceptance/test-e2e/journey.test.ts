// One real data set through every package, with one model file.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as tf from '@tensorflow/tfjs';
import { distanceFromWhite, loadModel } from '@whiten/core';
import { Whitener } from '@whiten/danfo-adapter';
import { whitening } from '@whiten/tfjs-layer';
import dfd from 'danfojs-node';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { startEditor } from 'whiten-vscode/harness';
import { launchChromium } from '../../../scripts/chromium.js';

vi.setConfig({ testTimeout: 900_000, hookTimeout: 120_000 });

const root = fileURLToPath(new URL('../../..', import.meta.url));
const dataFile = join(root, 'node_modules/vega-datasets/data/seattle-weather.csv');
const FEATURES = ['precipitation', 'temp_max', 'temp_min', 'wind'];
const folder = mkdtempSync(join(tmpdir(), 'whiten-journey-'));
const modelFile = join(folder, 'model.json');
afterAll(() => rmSync(folder, { recursive: true }));

const frame = await dfd.readCSV(dataFile);
const rows = frame.loc({ columns: FEATURES }).values;
const whitener = new Whitener({ method: 'zca-cor', columns: FEATURES });
const expected = whitener.fitTransform(frame).loc({ columns: FEATURES }).values;
beforeAll(() => writeFileSync(modelFile, JSON.stringify(whitener)));

function largestGap(actual, wanted) {
  expect(actual.length).toBe(wanted.length);
  return Math.max(...wanted.flatMap((row, i) => row.map((x, j) => Math.abs(actual[i][j] - x))));
}

/** The features must be the DataFrame's, and the dates and labels those of the source. */
function expectWhitenedFile(text, tolerance) {
  const cells = (csv) =>
    csv
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split(','));
  const [written, source] = [cells(text), cells(readFileSync(dataFile, 'utf8'))];
  expect(written[0]).toEqual(source[0]);
  expect(written.map((row) => [row[0], row[5]])).toEqual(source.map((row) => [row[0], row[5]]));
  expect(
    largestGap(
      written.slice(1).map((row) => row.slice(1, 5).map(Number)),
      expected,
    ),
  ).toBeLessThanOrEqual(tolerance);
}

test('the DataFrame is whitened, and the core gives the same from the file', () => {
  expect(distanceFromWhite(expected).distance).toBeLessThan(1e-13);
  expect(loadModel(readFileSync(modelFile, 'utf8')).transform(rows)).toEqual(expected);
});

test('a model trained behind the layer predicts the same in a browser', async () => {
  const rainy = frame.column('weather').values.map((weather) => Number(weather === 'rain'));
  const model = tf.sequential({
    layers: [
      whitening({ fitted: readFileSync(modelFile, 'utf8'), inputShape: [4] }),
      tf.layers.dense({ units: 1, activation: 'sigmoid', kernelInitializer: 'zeros' }),
    ],
  });
  model.compile({ optimizer: tf.train.adam(0.05), loss: 'binaryCrossentropy' });
  const { history } = await model.fit(tf.tensor(rows), tf.tensor(rainy), {
    epochs: 5,
    shuffle: false,
    verbose: 0,
  });
  expect(history.loss.at(-1)).toBeLessThan(0.9 * Math.LN2);
  const files = {};
  await model.save(
    tf.io.withSaveHandler(async (artifacts) => {
      const weightsManifest = [{ paths: ['weights.bin'], weights: artifacts.weightSpecs }];
      files['/model.json'] = JSON.stringify({ modelTopology: artifacts.modelTopology, weightsManifest });
      files['/weights.bin'] = Buffer.from(artifacts.weightData);
    }),
  );

  const contents = `import * as tf from '@tensorflow/tfjs';
    import '@whiten/tfjs-layer';
    globalThis.run = async (rows) => {
      const model = await tf.loadLayersModel('/model.json');
      return Promise.all([model.layers[0].apply(tf.tensor(rows)).array(), model.predict(tf.tensor(rows)).array()]);
    };`;
  const { outputFiles } = await build({ stdin: { contents, resolveDir: root }, bundle: true, write: false });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.route('http://127.0.0.1/**', (route) =>
      route.fulfill({ body: files[new URL(route.request().url()).pathname] ?? '', contentType: 'text/html' }),
    );
    await page.goto('http://127.0.0.1/');
    await page.addScriptTag({ content: outputFiles[0].text });
    const [white, predicted] = await page.evaluate((given) => globalThis.run(given), rows);
    expect(largestGap(white, expected)).toBeLessThan(1e-5);
    expect(largestGap(predicted, model.predict(tf.tensor(rows)).arraySync())).toBeLessThan(1e-5);
  } finally {
    await browser.close();
  }
});

test('the command writes the same values', () => {
  const args = [join(root, 'entry/cli.js'), dataFile, '--model', modelFile];
  expectWhitenedFile(execFileSync(process.execPath, args, { encoding: 'utf8', stdio: 'pipe' }), 0);
});

test('the editor writes the same values', async () => {
  const files = {
    'weather.csv': readFileSync(dataFile, 'utf8'),
    'model.json': readFileSync(modelFile, 'utf8'),
  };
  const vs = await startEditor({ files, settings: { 'whiten.digits': 12 } });
  try {
    await vs.open('weather.csv');
    await vs.command('Whiten: Apply a Saved Model');
    await vs.chooseFile('model.json');
    expectWhitenedFile(await vs.saveChanged('weather.csv'), 1e-10);
  } finally {
    await vs.stop();
  }
});
