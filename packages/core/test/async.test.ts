import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { fitAsync, transformAsync } from '../src/async-node.js';
import { distanceFromWhite, fit, WhitenError } from '../src/index.js';
import { A, expectClose, list, sample, transpose, Z } from './support.js';

const rows = sample(36_000, 67);
const flat = { data: Float32Array.from(rows.flat()), shape: [36_000, 67] };
const probes = rows.slice(0, 20);

describe('on workers', { timeout: 60_000 }, () => {
  test.each([
    { method: 'zca', weights: list(36_000, (i) => i % 3) },
    { method: 'pca', components: 5 },
    { method: 'standard' },
    { method: 'minmax' },
    { method: 'robust' },
    { shrinkage: 'ledoit-wolf' },
  ])('a fit equals the synchronous one: $method', async (options) => {
    const model = await fitAsync(rows, { ...options, workers: 2 });
    expectClose(model.transform(probes), fit(rows, options).transform(probes), 1e-11);
  });

  test('a nearly dependent column is whitened as accurately as by fit', async () => {
    const close = rows.map((row) => row.with(1, row[0] + 1e-5 * row[1]));
    expect(distanceFromWhite((await fitAsync(close)).transform(close)).distance).toBeLessThan(1e-9);
  });

  test('a transform and its inverse give the same bits, in the same form', async () => {
    const model = fit(flat, { method: 'pca', components: 40 });
    const same = (a, b) =>
      expect([a.shape, Buffer.compare(Buffer.from(a.data.buffer), Buffer.from(b.data.buffer))]).toEqual([
        b.shape,
        0,
      ]);
    const white = await transformAsync(model, flat);
    same(white, model.transform(flat));
    same(await transformAsync(model, white, { inverse: true }), model.inverseTransform(white));
    const columns = await transformAsync(model, transpose(rows), { featuresIn: 'rows' });
    expect(columns.map((column) => column[35_999])).toEqual(model.transform(rows[35_999]));
  });

  test('progress rises through the rows and then the eigensolver', async () => {
    const seen = [];
    await fitAsync(flat, {
      onProgress: ({ phase, fraction }) => seen.push(fraction + (phase === 'rows' ? 0 : 1)),
    });
    expect(seen).toEqual(seen.toSorted((a, b) => a - b));
    expect(seen.filter((x) => x > 0 && x < 1).length).toBeGreaterThan(0);
    expect(seen.filter((x) => x > 1 && x < 2).length).toBeGreaterThan(2);
    expect(seen.at(-1)).toBe(2);
  });

  test.each(['rows', 'eigensolver'])('an abort during the %s rejects with its reason', async (when) => {
    const controller = new AbortController();
    const onProgress = ({ phase }) => phase === when && controller.abort('enough');
    await expect(fitAsync(flat, { signal: controller.signal, onProgress })).rejects.toBe('enough');
    await expect(fitAsync(A, { signal: controller.signal })).rejects.toBe('enough');
  });

  test('an error names the row in the whole data', async () => {
    const bad = rows.with(35_000, rows[0].with(3, null));
    for (const promise of [() => fitAsync(bad), () => transformAsync(fit(flat), bad)]) {
      const error = await promise().catch((caught) => caught);
      expect(error).toBeInstanceOf(WhitenError);
      expect(error).toMatchObject({ code: 'missing', row: 35_000, column: 3 });
    }
  });

  test('small data gives the same answer', async () => {
    expectClose(await transformAsync(await fitAsync(A), A), Z);
  });

  test('the process exits by itself', () => {
    const script = `import { fitAsync } from '@whiten/core/async';
      const data = Float64Array.from({ length: 3e6 }, (_, i) => Math.sin(i * i));
      console.log((await fitAsync({ data, shape: [1e5, 30] })).rank);`;
    expect(execFileSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8' })).toBe(
      '30\n',
    );
  });
});
