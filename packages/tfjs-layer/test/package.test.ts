// These run the built package, each in a process of its own.
import { execFileSync, spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import * as tf from '@tensorflow/tfjs';
import { fit } from '@whiten/core';
import { buildSync } from 'esbuild';
import { describe, expect, it } from 'vitest';
import { standardization, toStockModel, whitening } from '../src/index.js';
import { expectClose, iris, run, save, sequential } from './support.js';

const folder = fileURLToPath(new URL('..', import.meta.url));
const model = sequential(
  standardization({ fitted: fit(iris, { method: 'robust' }) }),
  whitening({ fitted: fit(iris) }),
  tf.layers.dense({ units: 3 }),
);
const expected = run(model, iris).arraySync();

const PREDICT = `
  const { weights, rows, ...saved } = JSON.parse(process.env.SAVED);
  tf.loadLayersModel(tf.io.fromMemory({ ...saved, weightData: Uint8Array.from(weights).buffer }))
    .then((model) => console.log(JSON.stringify(model.predict(tf.tensor(rows)).arraySync())));`;

async function predictElsewhere(source, flags, saved = model) {
  const { weightData, ...rest } = await save(saved);
  const SAVED = JSON.stringify({ ...rest, weights: [...new Uint8Array(weightData)], rows: iris });
  const options = {
    cwd: folder,
    input: source,
    env: { ...process.env, SAVED },
    stdio: 'pipe',
    encoding: 'utf8',
  };
  return JSON.parse(execFileSync(process.execPath, flags, options));
}

function bundle(contents, external) {
  return buildSync({
    stdin: { contents, resolveDir: folder },
    bundle: true,
    minify: true,
    format: 'esm',
    external,
    write: false,
  }).outputFiles[0].text;
}

describe('a model with two of the layers predicts the same in a new process', { timeout: 30_000 }, () => {
  const ESM = ['--input-type=module'];

  it('after a bare import in a tree-shaken, minified bundle', async () => {
    const source = `import * as tf from '@tensorflow/tfjs'; import '@whiten/tfjs-layer'; ${PREDICT}`;
    expect(await predictElsewhere(bundle(source, ['@tensorflow/tfjs']), ESM)).toEqual(expected);
  });

  it('after a require of the CommonJS build', async () => {
    const source = `const tf = require('@tensorflow/tfjs'); require('./dist/cjs/index.js'); ${PREDICT}`;
    expect(await predictElsewhere(source, [])).toEqual(expected);
  });

  it('with the factory on the modular packages, which have no chained methods', async () => {
    const source = `
      require('@tensorflow/tfjs-backend-cpu');
      const tf = { ...require('@tensorflow/tfjs-core'), ...require('@tensorflow/tfjs-layers') };
      require('@whiten/tfjs-layer/factory').createLayers(tf); ${PREDICT}`;
    expect(await predictElsewhere(source, [])).toEqual(expected);
  });

  it('without this package, once exported', async () => {
    const source = `import * as tf from '@tensorflow/tfjs'; ${PREDICT}`;
    expectClose(await predictElsewhere(source, ESM, await toStockModel(model)), expected);
  });
});

it('has types that accept its use and refuse a wrong option', { timeout: 60_000 }, () => {
  const result = spawnSync('npx tsc -p test/types', { cwd: folder, shell: true, encoding: 'utf8' });
  expect([result.status, result.stdout]).toEqual([0, '']);
});

it('has a factory entry that imports no tfjs', () => {
  expect(bundle(`export * from '@whiten/tfjs-layer/factory';`, ['@tensorflow/*'])).not.toContain(
    '@tensorflow',
  );
});
