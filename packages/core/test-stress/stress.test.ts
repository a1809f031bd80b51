import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { expectClose } from '../test/support.js';

/** Runs a script in a process with a small heap, and returns what it reports. `used()` is its resident size in MB. */
function inProcess(body) {
  const script = `import * as whiten from '@whiten/core';
    const used = () => (gc(), gc(), process.memoryUsage.rss() / 1e6);
    const report = (value) => console.log(JSON.stringify(value));
    ${body}`;
  const flags = ['--expose-gc', '--max-old-space-size=96', '--input-type=module'];
  return JSON.parse(execFileSync(process.execPath, [...flags, '-e', script], { encoding: 'utf8' }));
}

test.each(['zca', 'standard'])(
  '%s: 100 million streamed rows give the exact statistics, in flat memory',
  { timeout: 300_000 },
  (method) => {
    // A counter on a large offset, its remainder by 1,000, and their difference in tenths: all have closed forms.
    const { mean, sd, rank, correlation, growth } = inProcess(`
    const fitter = whiten.createFitter({ method: '${method}' });
    const batch = { data: new Float64Array(30_000), shape: [10_000, 3] };
    let early;
    for (let start = 0; start < 1e8; start += 10_000) {
      for (let i = 0; i < 10_000; i++) {
        batch.data[3 * i] = 1.7e12 + start + i;
        batch.data[3 * i + 1] = i % 1000;
        batch.data[3 * i + 2] = (start + i - (i % 1000)) / 10;
      }
      fitter.add(batch);
      if (start === 1e7) early = used();
    }
    const { mean, sd, rank, axes, eigenvalues } = fitter.finish();
    const covariance = axes?.reduce((sum, axis, k) => sum + axis[0] * axis[1] * eigenvalues[k], 0);
    report({ mean, sd, rank, correlation: covariance / sd[0] / sd[1], growth: used() - early });`);
    const uniformSd = (n) => Math.sqrt((n * n - 1) / 12);
    expectClose(mean, [1.7e12 + (1e8 - 1) / 2, 499.5, (100 * (1e5 - 1)) / 2], 1e-10);
    expectClose(sd, [uniformSd(1e8), uniformSd(1000), 100 * uniformSd(1e5)], 1e-10);
    if (method === 'zca') expectClose([rank, correlation], [2, uniformSd(1000) / uniformSd(1e8)], 1e-10);
    expect(growth).toBeLessThan(20);
  },
);

test('100,000 fits and transforms of varying shapes leak nothing', { timeout: 300_000 }, () => {
  const { growth, heap } = inProcess(`
    const values = Float64Array.from({ length: 4000 }, (_, i) => Math.sin(i * i));
    let early;
    for (let call = 0; call < 100_000; call++) {
      const shape = [2 + (call % 97), 1 + (call % 23)];
      whiten.fitTransform({ data: values.subarray(0, shape[0] * shape[1]), shape }, { method: whiten.METHODS[call % 11] });
      if (call === 30_000) early = [used(), process.memoryUsage().heapUsed];
    }
    report({ growth: used() - early[0], heap: (process.memoryUsage().heapUsed - early[1]) / 1e6 });`);
  expect(growth).toBeLessThan(20);
  expect(heap).toBeLessThan(1);
});

test('too many features are refused before anything is allocated', () => {
  const { codes, growth } = inProcess(`
    const row = new Float32Array(8193);
    const square = Array.from(row, () => row);
    const saved = { ...whiten.fit([1, 2]).toJSON(), centre: Array.from(row) };
    const before = used();
    const calls = [
      () => whiten.fit(square),
      () => whiten.createFitter().add([row]),
      () => whiten.fitCovariance({ count: 9, mean: row, covariance: square }),
      () => whiten.eigh(square),
      () => whiten.describe(square),
      () => whiten.loadModel(saved),
    ];
    const codes = calls.map((call) => { try { call(); } catch (error) { return error.code; } });
    report({ codes, growth: process.resourceUsage().maxRSS / 1e3 - before });`);
  expect(codes).toEqual(['limit', 'limit', 'limit', 'limit', 'limit', 'format']);
  expect(growth).toBeLessThan(30);
});
