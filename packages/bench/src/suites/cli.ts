// The whiten command from file to file, each run in a new process.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, readSync, rmSync, statSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { performance } from 'node:perf_hooks';
import { fileURLToPath } from 'node:url';
import { correlated, toRows } from '../data.js';
import { formatTime, race } from '../race.js';

const WHITEN = fileURLToPath(import.meta.resolve('@whiten/cli'));
const RIVAL = fileURLToPath(new URL('../cli/rival.mjs', import.meta.url));
const REPORT_MEMORY = `--import=data:text/javascript,process.on('exit', () => console.log(process.resourceUsage().maxRSS))`;
const COLUMNS = 10;

const folder = mkdtempSync(join(tmpdir(), 'whiten-bench-'));
const [input, output] = ['input.csv', 'output.csv'].map((name) => join(folder, name));
const rows = toRows(correlated(50_000, COLUMNS), COLUMNS);

/** Repeats the rows, so that a file of any size has the same covariance. Returns the size in MB. */
function writeInput(megabytes: number, format: (value: number) => string, labelled = false): number {
  const block = rows
    .map((row, i) => `${row.map(format).join(',')}${labelled ? `,class${i % 7}` : ''}\n`)
    .join('');
  const file = openSync(input, 'w');
  writeSync(file, `${rows[0].map((_, j) => `x${j}`).join(',')}${labelled ? ',label' : ''}\n`);
  for (let i = Math.round((megabytes * 1e6) / block.length); i > 0; i--) writeSync(file, block);
  closeSync(file);
  return statSync(input).size / 1e6;
}

/** Returns the peak memory in MB. */
function node(...args: string[]): number {
  rmSync(output, { force: true });
  return Number(execFileSync(process.execPath, [REPORT_MEMORY, ...args], { encoding: 'utf8' })) / 1024;
}

const whiten = (): number => node(WHITEN, input, '--method', 'pca', '--ddof', '1', '-q', '-o', output);

/** The output's first repeat of the rows must have identity covariance. */
function checkWhite(): void {
  const bytes = Buffer.alloc(rows.length * COLUMNS * 26);
  const file = openSync(output, 'r');
  readSync(file, bytes);
  closeSync(file);
  const white = bytes
    .toString()
    .split('\n')
    .slice(1, rows.length + 1)
    .map((line) => line.split(',').map(Number));
  for (let i = 0; i < COLUMNS; i++) {
    for (let j = 0; j <= i; j++) {
      const covariance = white.reduce((sum, row) => sum + row[i] * row[j], 0) / white.length;
      assert(Math.abs(covariance - (i === j ? 1 : 0)) < 1e-5, `Covariance ${i}, ${j} is ${covariance}.`);
    }
  }
}

async function againstRival(
  title: string,
  format: (value: number) => string,
  labelled = false,
): Promise<number> {
  const size = writeInput(100, format, labelled);
  const peaks: number[] = [];
  const check = (peak: number): void => {
    peaks.push(Math.round(peak));
    checkWhite();
  };
  const [time] = await race(`PCA whitening of a ${Math.round(size)} MB CSV, ${COLUMNS} columns ${title}`, [
    { name: 'whiten', run: whiten, check },
    {
      name: 'papaparse + ml-pca',
      run: () => node('--max-old-space-size=8000', RIVAL, input, output, labelled ? 'labelled' : ''),
      check,
    },
  ]);
  console.log(`  peak memory: ${peaks[0]} MB against ${peaks[1]} MB`);
  return time / size;
}

try {
  await againstRival('with 4 decimals', (value) => value.toFixed(4));
  await againstRival('with 4 decimals, and a label', (value) => value.toFixed(4), true);
  const perMegabyte = await againstRival('with all digits', String);

  const size = writeInput(1000, String);
  const start = performance.now();
  const peak = whiten();
  const time = performance.now() - start;
  checkWhite();
  console.log(
    `whiten on ${Math.round(size)} MB with all digits: ${formatTime(time)}, peak memory ${Math.round(peak)} MB`,
  );
  console.log(`  time per MB: ${(time / size / perMegabyte).toFixed(2)}x that at 100 MB`);
} finally {
  rmSync(folder, { recursive: true });
}
