import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fit, METHODS } from '@whiten/core';
import { buildSync } from 'esbuild';
import type { Browser, BrowserContext, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { launchChromium } from '../../../scripts/chromium.js';
import { A, expectClose, iris, Z } from '../test/support.js';

vi.setConfig({ testTimeout: 120_000, hookTimeout: 120_000 });

const bundle = (contents) =>
  buildSync({
    stdin: { contents, resolveDir: fileURLToPath(new URL('..', import.meta.url)) },
    bundle: true,
    write: false,
  }).outputFiles[0].contents;
const installed = (name, fromMain) =>
  readFileSync(join(createRequire(import.meta.url).resolve(name), fromMain));
const fixture = (name) => readFileSync(new URL(`../test/fixtures/format-1/${name}`, import.meta.url));

const files = {
  '/app.js': bundle(`import * as tf from '@tensorflow/tfjs'; import * as layers from '@whiten/tfjs-layer';
    Object.assign(window, layers, { tf });`),
  '/load-only.js': bundle(
    `import * as tf from '@tensorflow/tfjs'; import '@whiten/tfjs-layer'; window.tf = tf;`,
  ),
  '/factory.js': bundle(
    `import { createLayers } from '@whiten/tfjs-layer/factory'; window.createLayers = createLayers;`,
  ),
  '/tf.js': installed('@tensorflow/tfjs', '../tf.min.js'),
  '/danfo.js': installed('danfojs', '../../../../lib/bundle.js'),
  '/model.json': fixture('model.json'),
  '/weights.bin': fixture('weights.bin'),
};
const server = createServer(({ url }, response) => {
  response.setHeader('content-type', `text/${url.endsWith('.js') ? 'javascript' : 'html'}; charset=utf-8`);
  response.end(files[url] ?? '<!doctype html>');
});
let browser: Browser;
let context: BrowserContext;

async function open(...scripts) {
  const page = await context.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  for (const url of scripts) await page.addScriptTag({ url });
  return page;
}

beforeAll(async () => {
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  browser = await launchChromium(['--use-angle=swiftshader', '--enable-unsafe-swiftshader']);
  context = await browser.newContext();
});

afterAll(async () => {
  await browser?.close();
  server.close();
});

describe('on WebGL', () => {
  let page: Page;
  beforeAll(async () => {
    page = await open('/app.js');
    const ready = await page.evaluate(async () => {
      // Otherwise tfjs computes small tensors on the CPU.
      tf.env().set('WEBGL_CPU_FORWARD', false);
      return tf.setBackend('webgl');
    });
    expect(ready).toBe(true);
  });

  const predict = (options, data, probes = data) =>
    page.evaluate(
      async ([options, data, probes]) => {
        const layer = whitening(options);
        await layer.adapt(tf.add(tf.tensor(data), 0));
        return tf
          .sequential({ layers: [layer] })
          .predict(tf.tensor(probes))
          .array();
      },
      [options, data, probes],
    );

  it.each(METHODS)('%s agrees with the core, in both directions', async (method) => {
    const scaled = fit(iris, { method }).transform(iris);
    expectClose(await predict({ method }, iris), scaled);
    expectClose(await predict({ method, invert: true }, iris, scaled), iris);
  });

  it.each(['standard', 'zca'])('%s adds no error to a large mean', async (method) => {
    const data = iris.map((row) => row.map((value) => Math.fround(1e6 + 100 * value)));
    expectClose(await predict({ method }, data), fit(data, { method }).transform(data), 2e-6);
  });

  it.each([{ missing: 'skip' }, { missing: 'mean' }, { method: 'minmax', clip: true }])(
    'treats a gap as the core does: %j',
    async (options) => {
      const data = iris.map((row) => row.slice(1));
      const probes = [[Number.NaN, 99, 1], [-9, 2, 1], data[0]];
      expectClose(await predict(options, data, probes), fit(data, options).transform(probes));
    },
  );

  it("gives NaN for a row with a gap, or throws if missing: 'error' is asked for", async () => {
    const probes = [[Number.NaN, 1], A[0]];
    expectClose(await predict({}, A, probes), [Number.NaN, Number.NaN, 1, 1]);
    await expect(predict({ missing: 'error' }, A, probes)).rejects.toThrow(/Row 0 .* column 0 is missing/);
  });

  it.each([{}, { missing: 'mean' }, { method: 'standard' }, { method: 'minmax', clip: true }])(
    'never turns Infinity into a number: %j',
    async (options) => {
      const [up, down, good] = await predict(options, A, [[Infinity, 23], [-Infinity, 23], A[0]]);
      expect([up[0], down[0]].some(Number.isFinite)).toBe(false);
      expectClose(good, fit(A, options).transform(A[0]));
    },
  );

  it('exports a clip that lets neither a gap nor Infinity pass for a bound', async () => {
    const output = await page.evaluate(async (A) => {
      const layer = standardization({ method: 'minmax', clip: true });
      await layer.adapt(A);
      const probes = tf.tensor([Number.NaN, 99, -Infinity, -99, Infinity, 20], [3, 2]);
      return tf.sequential({ layers: layer.toStockLayers() }).predict(probes).array();
    }, A);
    expectClose(output, [Number.NaN, 1, Number.NaN, 0, Number.NaN, 0.5]);
  });

  it('runs two kernels, as centring and whitening by hand does, and reads nothing back', async () => {
    const { kernels, reads } = await page.evaluate(async (rows) => {
      const layer = whitening();
      await layer.adapt(rows);
      const x = tf.add(rows, 0);
      layer.apply(x);
      let reads = 0;
      const backend = tf.backend();
      const { readSync } = backend;
      backend.readSync = (id) => {
        reads++;
        return readSync.call(backend, id);
      };
      layer.apply(x);
      delete backend.readSync;
      return { reads, kernels: (await tf.profile(() => layer.apply(x))).kernelNames };
    }, iris);
    expect(kernels.filter((name) => /^[A-Z_]/.test(name) && name !== 'Reshape')).toEqual([
      'Sub',
      expect.stringMatching(/MatMul$/),
    ]);
    expect(reads).toBe(0);
  });

  it('trains through the layer without leaking', async () => {
    const { loss, leaked } = await page.evaluate(async (Z) => {
      const xs = tf.tensor(Z);
      const start = tf.memory().numTensors;
      const layer = whitening();
      await layer.adapt(Z.map(([a, b]) => [2 * a + b, b]));
      const before = tf.layers.dense({ units: 2, inputShape: [2], kernelInitializer: 'zeros' });
      const model = tf.sequential({ layers: [before, layer] });
      model.compile({ optimizer: 'sgd', loss: 'meanSquaredError' });
      model.optimizer.setLearningRate(0.5);
      const { history } = await model.fit(xs, xs, { epochs: 80 });
      model.dispose();
      return { loss: history.loss.at(-1), leaked: tf.memory().numTensors - start };
    }, Z);
    expect(loss).toBeLessThan(1e-4);
    expect(leaked).toBe(0);
  });

  it('saves to IndexedDB, from where a page that only imports the package loads it', async () => {
    const expected = await page.evaluate(async (rows) => {
      const layer = whitening({ featureNames: ['Sepal_Length', 'b', 'c', 'd'] });
      await layer.adapt(rows);
      const model = tf.sequential({ layers: [layer, tf.layers.dense({ units: 3 })] });
      const output = await model.predict(tf.tensor(rows)).array();
      await model.save('indexeddb://iris');
      return output;
    }, iris);
    const [output, { mean, featureNames }] = await (await open('/load-only.js')).evaluate(async (rows) => {
      const model = await tf.loadLayersModel('indexeddb://iris');
      const { mean, featureNames } = model.layers[0].fitted;
      return [await model.predict(tf.tensor(rows)).array(), { mean, featureNames }];
    }, iris);
    expectClose(output, expected);
    expectClose(mean, fit(iris).mean, 1e-12);
    expect(featureNames[0]).toBe('Sepal_Length');
  });
});

it('refuses statistics that a float16 device would overflow', async () => {
  const result = (await open('/app.js')).evaluate(async () => {
    tf.env().set('WEBGL_RENDER_FLOAT32_ENABLED', false);
    await tf.setBackend('webgl');
    const layer = standardization();
    await layer.adapt([1e5, 3e5]);
    layer.apply(tf.tensor([[1e5]]));
  });
  await expect(result).rejects.toThrow(/float16.*wasm or cpu/);
});

describe('the factory', () => {
  const { inputs, predictions } = JSON.parse(fixture('expected.json'));

  it.each([
    ['a script tag', ['/tf.js'], '4.22.0'],
    ['the copy inside danfo', ['/danfo.js'], '3.13.0'],
  ])('takes tfjs from %s', async (_, scripts, version) => {
    const page = await open(...scripts, '/factory.js');
    for (const backend of ['cpu', 'webgl']) {
      const result = await page.evaluate(
        async ([A, inputs, backend]) => {
          const tf = window.dfd?.tensorflow ?? window.tf;
          await tf.setBackend(backend);
          const layer = createLayers(tf).whitening();
          await layer.adapt(tf.data.array(A).batch(3));
          const loaded = await tf.loadLayersModel('/model.json');
          return {
            version: tf.version_core,
            white: await tf
              .sequential({ layers: [layer] })
              .predict(tf.tensor(A))
              .array(),
            slope: await tf
              .grad((x) => layer.apply(x))(tf.tensor([A[0]]))
              .array(),
            loaded: await loaded.predict(tf.tensor(inputs)).array(),
          };
        },
        [A, inputs, backend],
      );
      expect(result.version).toBe(version);
      expectClose(result.white, Z);
      expectClose(result.slope, [1 / 3, 1 / 3]);
      expectClose(result.loaded, predictions);
    }
  });

  it('serves two copies of tfjs in one page, and says which is too old to export', async () => {
    const page = await open('/danfo.js', '/tf.js', '/factory.js');
    const outputs = await page.evaluate(async (A) => {
      const results = [];
      for (const copy of [tf, dfd.tensorflow]) {
        window.layer = createLayers(copy).whitening();
        await layer.adapt(A);
        results.push(
          await copy
            .sequential({ layers: [layer] })
            .predict(copy.tensor(A))
            .array(),
        );
      }
      return results;
    }, A);
    expectClose(outputs, [Z, Z]);
    await expect(page.evaluate(() => layer.toStockLayers())).rejects.toThrow(/Rescaling.*3\.21/);
  });
});
