import { build } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../../scripts/chromium.js';
import { expectClose, Z } from '../test/frames.js';

const PAGE = `
  import * as dfd from 'danfojs';
  import { MinMaxScaler, StandardScaler, Whitener } from '@whiten/danfo-adapter';

  globalThis.run = async () => {
    await dfd.tensorflow.setBackend('cpu');
    const csv = new File(['name,height,weight\\nann,13,23\\nbob,7,17\\ncy,11,19\\ndi,9,21'], 'people.csv');
    const frame = await dfd.readCSV(csv);
    const whitener = new Whitener({ columns: 'numeric' });
    const white = whitener.fitTransform(frame);
    const series = new MinMaxScaler().fitTransform(new dfd.Series([10, 20, 30, 40, 50]));
    const tensor = new StandardScaler().fitTransform(dfd.tensorflow.tensor([[1], [3]]));
    return {
      classes: [white.constructor === frame.constructor, series instanceof dfd.Series],
      white: white.values,
      variance: whitener.explainedVariance().column('variance').values,
      series: series.values,
      tensor: tensor.mul(2).arraySync(),
    };
  };`;

test("works on the frames and tensors of danfo's browser build", { timeout: 120_000 }, async () => {
  const { outputFiles, metafile } = await build({
    stdin: { contents: PAGE, resolveDir: import.meta.dirname },
    bundle: true,
    platform: 'browser',
    metafile: true,
    write: false,
    logLevel: 'error',
  });
  expect(Object.keys(metafile.inputs)).toContainEqual(expect.stringContaining('danfojs/lib/bundle.esm.js'));
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.addScriptTag({ content: outputFiles[0].text });

  const { classes, white, variance, series, tensor } = await page.evaluate('run()');
  expect(classes).toEqual([true, true]);
  expectClose(
    white,
    ['ann', 'bob', 'cy', 'di'].map((name, i) => [name, ...Z[i]]),
  );
  expectClose(variance, [9, 1]);
  expect(series).toEqual([0, 0.25, 0.5, 0.75, 1]);
  expect(tensor).toEqual([[-2], [2]]);
});
