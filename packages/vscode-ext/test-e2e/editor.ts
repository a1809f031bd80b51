import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { type EditorOptions, startEditor, type Workbench } from '../harness/index.js';
import { csv, sampleRows } from '../test/ask.js';

/** The VS Code that the tests of one file share. */
export let vs: Workbench;

export function useEditor(options: EditorOptions = {}) {
  beforeAll(async () => {
    vs = await startEditor({ host: process.env.HOST_KIND, ...options });
  });
  afterEach(async ({ task }) => {
    if (task.result?.state === 'fail')
      await vs.page.screenshot({
        path: `out/${process.env.HOST_KIND}-${task.name.replace(/\W+/g, '-').slice(0, 40)}.png`,
      });
    await vs.reset();
    expect(vs.pageErrors.splice(0)).toEqual([]);
  });
  afterAll(() => vs?.stop());
}

/** So wide that whitening it takes long enough to cancel. */
export const SLOW = csv(
  sampleRows(1400, 1400).map((row) => row.map((value) => Math.round(100 * value) % 10)),
);

export const times = (count, key) => Array(count).fill(key);
export const button = (name) => vs.preview.getByRole('button', { name, exact: true });
export const control = (name) => vs.preview.getByLabel(name, { exact: true });
export const resultText = () => vs.preview.locator('textarea').inputValue();
export const numbersOf = (text) =>
  text
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split(',').map(Number));

/** Opens a new file, selects all of it, and right-clicks the item. */
export async function selectAllAnd(path, name, text) {
  await vs.open(name, text);
  await vs.press('ControlOrMeta+A');
  await vs.contextMenu(path);
}

export async function previewAll(name, text) {
  await selectAllAnd(['Whiten: Preview'], name, text);
  await vs.previewed(name);
}

export async function previewMenu(menu, item) {
  await button(menu).click();
  await vs.preview.getByRole('menuitem', { name: item }).click();
}

/** Answers the save dialog, and returns the file's text once it is whole. */
export async function savedModel(name) {
  await vs.chooseFile(name);
  const path = join(vs.folder, name);
  await expect.poll(() => existsSync(path) && readFileSync(path, 'utf8').endsWith('\n')).toBe(true);
  return readFileSync(path, 'utf8');
}
