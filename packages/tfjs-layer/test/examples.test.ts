import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';

function runExample(name, ...args) {
  const options = { cwd: new URL('../examples', import.meta.url), encoding: 'utf8', stdio: 'pipe' };
  return execFileSync(process.execPath, ['--import', 'tsx', name, ...args], options);
}

it('compares three inputs', { timeout: 120_000 }, () => {
  const output = runExample('compare-inputs.ts');
  expect(output).toMatch(/raw +standardized +whitened/);
  expect(output.match(/^ +30( +\d+\.\d{3}){3}$/gm)).toHaveLength(2);
});

it('saves a regression that takes and returns raw units', { timeout: 120_000 }, () => {
  const folder = mkdtempSync(join(tmpdir(), 'whiten-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const output = runExample('scale-target.ts', folder);
  expect(readdirSync(folder)).toEqual(['model.json', 'weights.bin']);
  const [error, baseline] = [/Mean error: (\d+)/, /training mean: (\d+)/].map((pattern) =>
    Number(pattern.exec(output)[1]),
  );
  expect(error).toBeLessThan(baseline / 2);
});
