import { readFileSync } from 'node:fs';
import { fit, fitTransform, loadModel } from '@whiten/core';
import { describe, expect, test } from 'vitest';
import { A, csv, largestGap, sampleRows, Z } from '../test/ask.js';
import {
  button,
  control,
  numbersOf,
  previewAll,
  previewMenu,
  resultText,
  SLOW,
  savedModel,
  selectAllAnd,
  times,
  useEditor,
  vs,
} from './editor.js';

useEditor({ settings: { 'whiten.digits': 12 } });

const HEADER = ['height', 'weight'];
const TABLE = csv(A, HEADER);
const TUTORIAL = readFileSync(new URL('../test/fixtures/tutorial-2x45.txt', import.meta.url), 'utf8');
const REPLACE = 'Whiten: Replace';
const title = () => vs.preview.locator('.title').innerText();

test('the extension runs in the host under test, and previews a file from the explorer', async () => {
  await vs.create('explorer.csv', TABLE);
  await vs.contextMenu(['Whiten: Preview'], vs.file('explorer.csv'));
  await vs.previewed('explorer.csv');
  expect(await resultText()).toBe(csv(Z, HEADER));
  expect(vs.requests.some((address) => address.includes('host-web.js'))).toBe(
    process.env.HOST_KIND === 'web',
  );
});

describe('the preview', () => {
  test('select, right-click, preview, change the method, apply, undo', async () => {
    await previewAll('main.csv', TABLE);
    expect(await resultText()).toBe(csv(Z, HEADER));
    await control('Method').selectOption('PCA');
    await expect.poll(resultText).toContain('PC1,PC2');
    const shown = await resultText();
    expect(await vs.save('main.csv')).toBe(TABLE);

    await button('Apply').click();
    const written = await vs.saveChanged('main.csv');
    expect(written).toBe(shown);
    expect(largestGap(numbersOf(written), fitTransform(A, { method: 'pca' }))).toBeLessThan(1e-11);
    await vs.previewed('main.csv', 'applied');

    await vs.press('ControlOrMeta+Z');
    expect(await vs.saveChanged('main.csv')).toBe(TABLE);
    await vs.previewed('main.csv');
    expect(await resultText()).toBe(shown);
  });

  test('a box selection changes only the box, in one undo step', async () => {
    const text = '1 | 13 23 | 500\n2 | 07 17 | 600\n3 | 11 19 | 700\n4 | 09 21 | 800\n'.replaceAll(
      ' 0',
      '  ',
    );
    await vs.open('box.txt', text);
    await vs.press(
      ...times(4, 'ArrowRight'),
      ...times(3, 'Shift+Alt+ArrowDown'),
      ...times(5, 'Shift+ArrowRight'),
    );
    await vs.contextMenu(['Whiten: Preview']);
    await vs.previewed('box.txt');
    expect(await title()).toContain('4 selections on lines 1–4 · 4 samples × 2 features');
    await button('Apply').click();
    expect(await vs.saveChanged('box.txt')).toBe(
      '1 |  1  1 | 500\n2 | -1 -1 | 600\n3 |  1 -1 | 700\n4 | -1  1 | 800\n',
    );
    await button('Undo').click();
    expect(await vs.saveChanged('box.txt')).toBe(text);
  });

  test('rows under a header get its names, and Apply follows edits to the source', async () => {
    await vs.open('moving.csv', csv([[1, 2], ...A.slice(0, 3), [9, 2], [5, 6]], HEADER));
    await vs.press(...times(2, 'ArrowDown'), ...times(3, 'Shift+ArrowDown'), 'Shift+End');
    await vs.contextMenu(['Whiten: Preview']);
    await vs.previewed('moving.csv');
    await vs.preview.getByRole('checkbox', { name: 'weight' }).waitFor();

    await vs.focus('moving.csv');
    await vs.press('End', '1', 'ControlOrMeta+Home', 'End', 'Enter', '3', ',', '4');
    await expect.poll(title).toContain('lines 4–7');
    await button('Apply').click();
    expect(await vs.saveChanged('moving.csv')).toBe(csv([[3, 4], [1, 2], ...Z, [5, 6]], HEADER));
  });

  test('a stale source is never written to', async () => {
    await vs.open('stale.csv', TABLE);
    await vs.press('ArrowDown', ...times(3, 'Shift+ArrowDown'));
    await vs.contextMenu(['Whiten: Preview']);
    await vs.previewed('stale.csv');
    await vs.focus('stale.csv');
    await vs.press('ControlOrMeta+A', 'x');
    await vs.previewed('stale.csv', 'detached');
    expect(await button('Apply').isDisabled()).toBe(true);
    expect(await vs.save('stale.csv')).toBe('x');
  });

  test('a bad cell is underlined and explained, and its column can be left out', async () => {
    const withAges = (rows) =>
      csv(
        rows.map((row, i) => [...row, i === 2 ? '1l' : 30 + i]),
        [...HEADER, 'age'],
      );
    await previewAll('typo.csv', withAges(A));
    expect(await vs.preview.getByRole('alert').innerText()).toMatch(
      /line 4, column "age".*"1l" is not a number/i,
    );
    expect(await button('Apply').isDisabled()).toBe(true);
    const squiggle = vs.editor('typo.csv').locator('.squiggly-error');
    await squiggle.waitFor();
    await button('Go to line 4').click();
    await vs.page.getByText('Ln 4, Col 9 (2 selected)').waitFor();

    await vs.preview.getByRole('checkbox', { name: 'age' }).uncheck();
    expect(await resultText()).toBe(withAges(Z));
    await squiggle.waitFor({ state: 'detached' });
  });

  test('a header that holds HTML stays text, and nothing is fetched', async () => {
    const header = [
      '<img src=missing.png onerror=document.body.remove()>',
      '</textarea><script>document.body.remove()</script>',
    ];
    const before = vs.requests.length;
    await previewAll('html.csv', csv(A, header));
    await vs.preview.getByRole('checkbox', { name: header[0] }).waitFor();
    await vs.preview.locator('.before .chart').getByText('<img src=').waitFor();
    expect(await resultText()).toBe(csv(Z, header));
    expect(await vs.preview.locator('.page').locator('img, script').count()).toBe(0);
    expect(await vs.preview.locator('meta[http-equiv]').getAttribute('content')).toMatch(
      /^default-src 'none';(?!.*unsafe)/,
    );
    // VS Code answers requests to vscode-resource addresses itself, from the extension's files.
    const local = /^(blob:|data:|http:\/\/127\.0\.0\.1:|https:\/\/[^/]*\.vscode-resource\.vscode-cdn\.net\/)/;
    expect(
      vs.requests.slice(before).filter((address) => !local.test(address) || address.includes('missing.png')),
    ).toEqual([]);
  });

  test('the tutorial data opens with its features in rows, and a switch turns it', async () => {
    await previewAll('tutorial.txt', TUTORIAL);
    expect(await title()).toContain('45 samples × 2 features');
    const turn = vs.preview.locator('.banner .switch [aria-pressed="false"]');
    await turn.click();
    await expect.poll(title).toContain('2 samples × 45 features');
    await turn.click();
    await expect.poll(title).toContain('45 samples × 2 features');
  });

  test('every control changes the result', async () => {
    const rows = [...sampleRows(9, 3), [1, NaN, 2]];
    await previewAll('controls.csv', csv(rows, ['a', 'b', 'c']));
    const shows = (options) =>
      expect
        .poll(async () => largestGap(numbersOf(await resultText()), fitTransform(rows, options)))
        .toBeLessThan(1e-10);
    await control('Missing values').selectOption('Use mean');
    await control('Epsilon').fill('0.1');
    await control('Components').fill('2');
    await control('ddof').selectOption('1 (n − 1)');
    await shows({ method: 'zca', missing: 'mean', epsilon: 0.1, components: 2, ddof: 1 });
    await control('Method').selectOption('Min-max');
    await control('Range from').fill('-1');
    await shows({ method: 'minmax', range: [-1, 1] });
    await control('Digits').fill('2');
    await expect.poll(resultText).not.toMatch(/[1-9]\d\d/);
    await vs.preview.locator('summary').click();
    await control('Header').selectOption('No');
    await vs.preview.getByRole('alert').getByText('"a" is not a number').waitFor();
  });

  test('of many columns, all can be unticked and a few ticked again', async () => {
    const rows = sampleRows(12, 8);
    await previewAll('wide.csv', csv(rows, [...'abcdefgh']));
    await button('Untick all').click();
    await vs.preview.getByRole('alert').getByText('No column is left').waitFor();
    for (const name of 'bg') await vs.preview.getByRole('checkbox', { name, exact: true }).check();
    await expect.poll(title).toContain('12 samples × 2 features');
    const white = fitTransform(rows.map((row) => [row[1], row[6]]));
    const expected = rows.map((row, i) => row.with(1, white[i][0]).with(6, white[i][1]));
    expect(largestGap(numbersOf(await resultText()), expected)).toBeLessThan(1e-10);
  });

  test('plots have equal axes, step through ZCA, and link a point to its twin and its line', async () => {
    await previewAll('plots.csv', TABLE);
    const centres = (side) =>
      vs.preview
        .locator(`.${side} .points circle`)
        .evaluateAll((dots) => dots.map((dot) => [dot.cx.baseVal.value, dot.cy.baseVal.value]));
    const slope = async (side) => {
      const [[x0, y0], [x1, y1]] = await centres(side);
      return (y1 - y0) / (x0 - x1);
    };
    expect(await slope('before')).toBeCloseTo(1, 3);
    await button('Rotate').click();
    await expect.poll(() => slope('after')).toBeCloseTo(0, 3);
    await button('Rotate back').click();
    await expect.poll(() => slope('after')).toBeCloseTo(1, 3);

    await vs.preview.locator('.before .points circle').nth(2).hover();
    await expect
      .poll(() => vs.preview.locator('.readout').innerText())
      .toBe('Line 4 (11, 19) → (1, −1) 11,19');
    const ring = await vs.preview
      .locator('.after .ring')
      .evaluate((mark) => [mark.style.left, mark.style.top].map(parseFloat));
    expect(largestGap(ring, (await centres('after'))[2])).toBeLessThan(1);
    await vs
      .editor('plots.csv')
      .locator('.view-overlays [class*="TextEditorDecorationType"]')
      .nth(6)
      .waitFor();

    await vs.preview.locator('.before .scatter').focus();
    await vs.press('Home', 'ArrowRight', 'Enter');
    await vs.page.getByText('Ln 3, Col 2 (1 selected)').waitFor();
  });

  test('Copy, Copy as code and Open as new leave the source alone', async () => {
    await previewAll('copy.csv', TABLE);
    await button('Copy').click();
    await expect.poll(() => vs.clipboard()).toBe(csv(Z, HEADER));
    await button('Code').press('Enter');
    await vs.preview.getByRole('menu').waitFor();
    await vs.press('ArrowDown', 'Enter');
    await expect.poll(() => vs.clipboard()).toContain("from '@whiten/tfjs-layer'");
    await button('Open as new').click();
    await vs.page.locator('.monaco-editor[data-uri^="untitled:"] .view-line', { hasText: '-1,-1' }).waitFor();
    await vs.open('copy.csv');
    expect(await vs.save('copy.csv')).toBe(TABLE);
  });

  test('long work shows progress and can be cancelled', async () => {
    await vs.create('long.csv', SLOW);
    await vs.contextMenu(['Whiten: Preview'], vs.file('long.csv'));
    await button('Cancel').click();
    await vs.previewed('long.csv', 'cancelled');
    await previewAll('after-cancel.csv', TABLE);
    expect(await resultText()).toBe(csv(Z, HEADER));
  });

  test('a file past the limit is refused', async () => {
    await vs.create('huge.csv', '1,2\n'.repeat(6_500_000));
    await vs.contextMenu(['Whiten: Preview'], vs.file('huge.csv'));
    await vs.notifications.getByText(/26 MB.*25 MB.*command line/).waitFor();
  });
});

describe('a direct replace', () => {
  test.each([
    ['ZCA', 'zca'],
    ['PCA', 'pca'],
    ['Standardized', 'standard'],
    ['Min-Max', 'minmax'],
  ])('writes %s values', async (label, method) => {
    await selectAllAnd([REPLACE, label], `${method}.csv`, TABLE);
    expect(
      largestGap(numbersOf(await vs.saveChanged(`${method}.csv`)), fitTransform(A, { method })),
    ).toBeLessThan(1e-11);
  });

  test('from the palette takes the array around the cursor, and keeps the code around it', async () => {
    const code = (rows) =>
      `const n = [5, 6];\r\nconst x2 = [\r\n${rows.map((row, i) => `\t[${row.join(',')}], // trial ${i}\r\n`).join('')}];\r\n`;
    await vs.open('code.txt', code(A));
    await vs.press(...times(3, 'ArrowDown'), ...times(3, 'ArrowRight'));
    await vs.command('Whiten: Replace with ZCA');
    expect(await vs.saveChanged('code.txt')).toBe(code(Z));
  });

  test('asks about an ambiguous orientation', async () => {
    await selectAllAnd([REPLACE, 'ZCA'], 'ask.txt', TUTORIAL);
    await vs.quickInput.getByRole('option', { name: /features in rows/ }).click();
    const parse = (text) =>
      text
        .trim()
        .split('\n')
        .map((line) => line.trim().split(/ +/).map(Number));
    expect(
      largestGap(
        parse(await vs.saveChanged('ask.txt')),
        fitTransform(parse(TUTORIAL), { featuresIn: 'rows' }),
      ),
    ).toBeLessThan(1e-10);
  });

  test('writes nothing if the text changed while it asked', async () => {
    await selectAllAnd([REPLACE, 'ZCA'], 'late.txt', TUTORIAL);
    const answer = vs.quickInput.getByRole('option', { name: /features in rows/ });
    await answer.waitFor();
    await vs.focus('late.txt');
    await vs.press('ControlOrMeta+End', 'x');
    await answer.click();
    await vs.notifications.getByText('nothing was written').waitFor();
    expect(await vs.save('late.txt')).toBe(`${TUTORIAL}x`);
  });

  test('shows a bad cell as text, and offers the preview', async () => {
    const text = csv([...A, ['[a](command:b)', 3]], HEADER);
    await selectAllAnd([REPLACE, 'ZCA'], 'link.csv', text);
    await vs.notifications.getByText('(command:b)').waitFor();
    await vs.editor('link.csv').locator('.squiggly-error').waitFor();
    expect(await vs.notifications.locator('.notification-list-item-message a').count()).toBe(0);
    await vs.notifications.getByRole('button', { name: 'Open Preview' }).click();
    await vs.previewed('link.csv');
    expect(await vs.save('link.csv')).toBe(text);
  });
});

describe('models', () => {
  const names = ['a', 'b', 'c'];
  const training = sampleRows(50, 3);
  const model = fit(training, { method: 'pca', epsilon: 0.01, featureNames: names });
  const fresh = [
    [1, 2, 3],
    [-4, 0.5, 6],
  ];

  test("a model saved by the core gives the core's values, and its inverse takes them back", async () => {
    await vs.create('core.json', JSON.stringify(model));
    await selectAllAnd([REPLACE, 'Apply a Saved Model'], 'fresh.csv', csv(fresh, names));
    await vs.chooseFile('core.json');
    const written = await vs.saveChanged('fresh.csv');
    expect(written).toMatch(/^PC1,PC2,PC3\n/);
    expect(largestGap(numbersOf(written), model.transform(fresh))).toBeLessThan(1e-10);

    await vs.command('Whiten: Apply the Inverse');
    await vs.chooseFile('core.json');
    const restored = await vs.saveChanged('fresh.csv');
    expect(restored).toMatch(/^a,b,c\n/);
    expect(largestGap(numbersOf(restored), fresh)).toBeLessThan(1e-10);
  });

  test('the preview shows a saved model, matching columns by name', async () => {
    await vs.create('shown.json', `\ufeff${JSON.stringify(model, null, 2)}`);
    await previewAll(
      'turned.csv',
      csv(
        fresh.map((row) => row.toReversed()),
        names.toReversed(),
      ),
    );
    await previewMenu('Model', 'Apply a saved model');
    await vs.chooseFile('shown.json');
    await expect
      .poll(async () => largestGap(numbersOf(await resultText()), model.transform(fresh)))
      .toBeLessThan(1e-10);
  });

  test('a model saved after Apply, or after a direct replace, is that of the original numbers', async () => {
    await previewAll('train.csv', csv(training, names));
    await button('Apply').click();
    await vs.previewed('train.csv', 'applied');
    await previewMenu('Model', 'Save model');
    expect(loadModel(await savedModel('applied.json')).transform(fresh)).toEqual(
      fit(training).transform(fresh),
    );

    await selectAllAnd([REPLACE, 'Standardized'], 'direct.csv', TABLE);
    await vs.saveChanged('direct.csv');
    await vs.command('Whiten: Save the Model');
    expect(loadModel(await savedModel('direct.json')).mean).toEqual([10, 20]);
  });
});
