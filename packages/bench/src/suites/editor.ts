// The packaged extension in a real VS Code: from choosing "Whiten: Preview" to the painted plots.
// The clocks run in the browser, so that the time it takes to drive it does not count.
import { execSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fitTransform } from '@whiten/core';
import { startEditor, type Workbench } from 'whiten-vscode/harness';
import { correlated, toRows } from '../data.js';
import { PROBE_ID, packageProbe, probeReader } from '../editor/probe.js';
import { formatTime } from '../race.js';

const COLUMNS = 10;
const SIZES = [
  { count: 1000, rounds: 7, target: 300 },
  { count: 100_000, rounds: 3, target: 2000 },
].map((size) => ({ ...size, tables: [0, 1].map((shift) => makeTable(size.count, shift)) }));

interface Table {
  name: string;
  text: string;
  expected: number[][];
}

function makeTable(count: number, shift: number): Table {
  const rows = toRows(correlated(count + shift, COLUMNS), COLUMNS)
    .slice(shift)
    .map((row) => row.map((value) => Number(value.toFixed(4))));
  const header = rows[0].map((_, j) => `x${j + 1}`);
  return {
    name: `rows-${count}-${shift}.csv`,
    text: `${[header, ...rows].join('\n')}\n`,
    expected: fitTransform(rows),
  };
}

function check(text: string, { expected }: Table, rows: number): void {
  const lines = text.split('\n', rows + 1).slice(1);
  const right =
    lines.length === rows &&
    lines.every((line, i) =>
      line.split(',').every((cell, j) => Math.abs(Number(cell) - expected[i][j]) < 1e-9),
    );
  if (!right) throw new Error("The editor's numbers are not the core's.");
}

/** Selects the whole file and previews it. */
async function timePreview(vs: Workbench, table: Table): Promise<number> {
  await vs.open(table.name);
  await vs.press('ControlOrMeta+A');
  await vs.menuItem(['Whiten: Preview']);
  await vs.page.evaluate(
    `addEventListener('keydown', () => { window.chosenAt = Date.now(); }, { capture: true, once: true })`,
  );
  const loaded = (await vs.page.locator('iframe.webview').count()) > 0;
  const body = vs.preview.locator('body');
  if (loaded) await body.evaluate(() => performance.clearMarks());
  await vs.press('Enter');
  const painted = await body.evaluate(`new Promise((resolve) => {
    new PerformanceObserver((list) => resolve(performance.timeOrigin + list.getEntries()[0].startTime)).observe({ type: 'mark', buffered: true });
  })`);
  check(await vs.preview.locator('textarea').inputValue(), table, 100);
  return Number(painted) - Number(await vs.page.evaluate('window.chosenAt'));
}

function report(name: string, ms: number, target?: number): void {
  console.log(
    `  ${name.padEnd(52)}${formatTime(ms).padStart(10)}${target ? `   target ${formatTime(target)}` : ''}`,
  );
}

execSync('npm run package -w whiten-vscode', { cwd: new URL('../../../..', import.meta.url), stdio: 'pipe' });
const scratch = mkdtempSync(join(tmpdir(), 'whiten-bench-'));
const extensions = { [PROBE_ID]: await packageProbe(scratch) };
for (const host of ['node', 'web'] as const) {
  const vs = await startEditor({
    host,
    extensions,
    files: {
      'empty.json': '{}',
      ...Object.fromEntries(SIZES.flatMap(({ tables }) => tables.map(({ name, text }) => [name, text]))),
    },
  });
  try {
    console.log(`ZCA preview, ${host} extension host`);
    const longestPause = probeReader(vs);
    // VS Code's own extensions, JSON support among them, pause the host while they load. They must be done first.
    await vs.open('empty.json');
    for (let calm = 0, tries = 0; calm < 8 && tries < 40; tries++)
      calm = (await longestPause()) < 50 ? calm + 1 : 0;
    for (const { count, rounds, target, tables } of SIZES) {
      const size = `${count.toLocaleString('en')} x ${COLUMNS}`;
      // Opening a file pauses the host with or without Whiten.
      for (const { name } of tables) await vs.open(name);
      await longestPause();
      if (count === SIZES[0].count) {
        report(`${size}, first use`, await timePreview(vs, tables[1]));
        report(`${size}, host's longest pause in first use`, await longestPause(), 100);
      }
      // The worker keeps its last result, so two tables take turns.
      const times = [];
      for (let round = 0; round < rounds; round++) times.push(await timePreview(vs, tables[round % 2]));
      report(`${size}, warm (median)`, times.sort((a, b) => a - b)[rounds >> 1], target);
      report(`${size}, host's longest pause in previews`, await longestPause(), 100);
      const last = tables[(rounds - 1) % 2];
      await vs.preview.getByRole('button', { name: 'Apply', exact: true }).click();
      await vs.previewed(last.name, 'applied');
      report(`${size}, host's longest pause in Apply`, await longestPause(), 100);
      if (count === SIZES.at(-1)?.count) {
        // With the preview closed, Whiten has no part in an undo or a redo.
        await vs.focus(last.name);
        await vs.command('View: Close Editors in Other Groups');
        await vs.focus(last.name);
        await vs.press('ControlOrMeta+Z', 'ControlOrMeta+Home');
        await vs.editor(last.name).getByText(last.text.split('\n', 2)[1]).waitFor();
        await longestPause();
        await vs.press('ControlOrMeta+Shift+Z', 'ControlOrMeta+Home');
        await vs.editor(last.name).getByText(last.text.split('\n', 2)[1]).waitFor({ state: 'detached' });
        report(`${size}, VS Code's own pause in a redo`, await longestPause());
      }
      check(await vs.saveChanged(last.name), last, count);
    }
  } finally {
    await vs.stop();
  }
}
rmSync(scratch, { recursive: true });
