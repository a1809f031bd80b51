// What is written, and when nothing must be, with the default settings.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fit, fitTransform } from '@whiten/core';
import { expect, test } from 'vitest';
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
  useEditor,
  vs,
} from './editor.js';

useEditor({ settings: { 'files.readonlyInclude': { 'locked.csv': true } } });

const HEADER = ['a', 'b'];
const TABLE = csv(A, HEADER);
const toasts = () => vs.notifications.locator('.notification-list-item-message').allInnerTexts();

test('a double click on Apply writes once, and CRLF line ends and a byte order mark stay', async () => {
  const windows = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
  await previewAll('windows.csv', windows(TABLE));
  await control('Method').selectOption('Centre');
  const centred = csv(fitTransform(A, { method: 'center' }), HEADER);
  await expect.poll(resultText).toBe(centred);
  await vs.previewed('windows.csv');
  await button('Apply').evaluate((apply) => [apply.click(), apply.click()]);
  await vs.previewed('windows.csv', 'applied');
  expect(await vs.saveChanged('windows.csv')).toBe(windows(centred));
  await vs.press('ControlOrMeta+Z');
  expect(await vs.saveChanged('windows.csv')).toBe(windows(TABLE));
  expect(await toasts()).toEqual([]);
});

test('more than a thousand selections are written, and their model can still be saved', async () => {
  const rows = sampleRows(1200, 2);
  const log = (data) => data.map((row) => `at <${row.join(' ')}> 7\n`).join('');
  await vs.open('many.txt', log(rows));
  await vs.press('ControlOrMeta+F', 'Alt+R');
  await vs.page.keyboard.insertText('(?<=<)[^>]+');
  await vs.editor('many.txt').locator('.matchesCount').getByText('of 1200').waitFor();
  await vs.press('Alt+Enter');
  await vs.page.locator('.statusbar').getByText('1200 selections').waitFor();
  await vs.command('Whiten: Preview');
  await vs.previewed('many.txt');
  await button('Apply').click();
  await vs.previewed('many.txt', 'applied');
  const written = await vs.saveChanged('many.txt');
  const numbers = [...written.matchAll(/^at <(.*)> 7$/gm)].map(([, row]) =>
    row.trim().split(/ +/).map(Number),
  );
  expect(numbers).toEqual(fitTransform(rows));
  await previewMenu('Model', 'Save model');
  expect(await savedModel('many.json')).toBe(`${JSON.stringify(fit(rows))}\n`);
});

test('an Apply that the page sent before it knew of a change is refused', async () => {
  await previewAll('race.csv', TABLE);
  await vs.preview.locator('.page').evaluate((page) => {
    const method = page.querySelector('select');
    method.selectedIndex = 1;
    method.dispatchEvent(new Event('change'));
    page.querySelector('.primary').click();
  });
  await vs.notifications.getByText('nothing was done').waitFor();
  expect(await vs.save('race.csv')).toBe(TABLE);
});

test('the preview follows a file that changes on disk, and a column stays left out when it moves', async () => {
  await vs.create(
    'disk.csv',
    csv(
      A.map((row, i) => [i * i, ...row]),
      ['id', ...HEADER],
    ),
  );
  await vs.contextMenu(['Whiten: Preview'], vs.file('disk.csv'));
  await vs.preview.getByRole('checkbox', { name: 'id' }).uncheck();
  await vs.preview.getByText('4 samples × 2 features').waitFor();
  const moved = (rows) => rows.map((row, i) => [...row, i * i]);
  writeFileSync(join(vs.folder, 'disk.csv'), csv(moved(A), [...HEADER, 'id']));
  await vs.focus('disk.csv');
  await vs.command('File: Revert File');
  await expect.poll(resultText).toMatch(/^a,b,id\n/);
  await button('Apply').click();
  expect(largestGap(numbersOf(await vs.saveChanged('disk.csv')), moved(Z))).toBeLessThan(1e-14);
});

test('a document that was closed is not written to', async () => {
  await vs.command('File: New Untitled Text File');
  await vs.page.locator('.monaco-editor.focused[data-uri^="untitled:"]').waitFor();
  await vs.page.keyboard.insertText('1 2\n3 5\n4 4');
  await vs.command('Whiten: Preview');
  await vs.previewed('Untitled-1');
  await vs.command('View: Revert and Close Editor');
  await vs.previewed('Untitled-1', 'detached');
  expect(await button('Apply').isDisabled()).toBe(true);
});

test('a read-only document is named as such, and its result can be copied', async () => {
  await previewAll('locked.csv', TABLE);
  await button('Apply').click();
  await vs.notifications.getByText('locked.csv is read-only').waitFor();
  await button('Copy').click();
  await expect.poll(() => vs.clipboard()).toBe(csv(fitTransform(A), HEADER));
});

test('a direct replace says that it left a row of totals alone', async () => {
  const table = (rows) =>
    csv([...rows.map((row, i) => [`p${i}`, ...row]), ['Total', 40, 80]], ['id', ...HEADER]);
  await selectAllAnd(['Whiten: Replace', 'ZCA'], 'totals.csv', table(A));
  await vs.notifications.getByText(/Line 6 .* stays as it is/).waitFor();
  expect(await vs.saveChanged('totals.csv')).toBe(table(fitTransform(A)));
});

test('a direct replace that is cancelled writes nothing', async () => {
  await selectAllAnd(['Whiten: Replace', 'ZCA'], 'slow.csv', SLOW);
  await vs.notifications.getByRole('button', { name: 'Cancel' }).click();
  // Jobs take turns, so the cancelled one is over when the next has been written.
  await selectAllAnd(['Whiten: Replace', 'ZCA'], 'next.csv', TABLE);
  expect(await vs.saveChanged('next.csv')).toBe(csv(fitTransform(A), HEADER));
  await vs.open('slow.csv');
  expect((await vs.save('slow.csv')) === SLOW).toBe(true);
});

test('an array in a notebook cell is previewed and replaced in its cell', async () => {
  const cell = (rows) => `x = np.array(${JSON.stringify(rows)})`;
  const cells = [{ cell_type: 'code', source: [cell(A)], metadata: {}, outputs: [], execution_count: null }];
  await vs.create('book.ipynb', JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 2 }));
  await vs.file('book.ipynb').dblclick();
  await vs.page.locator('.cell-editor-part .view-line').getByText('13').click();
  await vs.command('Whiten: Preview');
  await vs.previewed('book.ipynb');
  await control('Digits').fill('6');
  await expect.poll(resultText).toContain(JSON.stringify(Z));
  await button('Apply').click();
  await vs.previewed('book.ipynb', 'applied');
  await expect
    .poll(async () => (await vs.page.locator('.cell-editor-part .view-line').innerText()).replace(/\s/g, ' '))
    .toBe(cell(Z));
});

test('Save model asks before it overwrites a file', async () => {
  await vs.create('precious.json', '[1]');
  await previewAll('overwrite.csv', TABLE);
  await previewMenu('Model', 'Save model');
  await vs.enterFile('precious.json');
  const question = vs.quickInput.getByText('already exists');
  await question.waitFor();
  // Declining goes back to the dialog.
  await vs.press('Escape');
  await question.waitFor({ state: 'hidden' });
  await vs.quickInput.locator('input:focus').waitFor();
  await vs.press('Escape');
  await vs.quickInput.waitFor({ state: 'hidden' });
  expect(readFileSync(join(vs.folder, 'precious.json'), 'utf8')).toBe('[1]');
});

test('a saved model shows which columns it takes, and lets the user choose where it has no names', async () => {
  const numbered = (rows) =>
    csv(
      rows.map((row, i) => [i * i, ...row]),
      ['id', ...HEADER],
    );
  await vs.create('named.json', JSON.stringify(fit(A, { featureNames: HEADER })));
  await vs.create('bare.json', JSON.stringify(fit(A)));
  await previewAll('choose.csv', numbered(A));
  const id = vs.preview.getByRole('checkbox', { name: 'id' });
  await previewMenu('Model', 'Apply a saved model');
  await vs.chooseFile('named.json');
  await expect.poll(resultText).toBe(numbered(fitTransform(A)));
  expect([await id.isChecked(), await id.isDisabled()]).toEqual([false, true]);

  await previewMenu('Model', 'Apply a saved model');
  await vs.chooseFile('bare.json');
  await vs.preview.getByRole('alert').getByText('“Columns”').waitFor();
  await id.uncheck();
  expect(await resultText()).toBe(numbered(fitTransform(A)));
});
