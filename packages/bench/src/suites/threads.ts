import { createFitter, fit, fitTransform } from '@whiten/core';
import { fitAsync, transformAsync } from '@whiten/core/async';
import { isWhite, type Result } from '../core/checks.js';
import { correlated, flat, shapeName } from '../data.js';
import { race } from '../race.js';

const [rows, columns] = [100_000, 384];
const data = flat(new Float32Array(correlated(rows, columns)), rows, columns);
const model = fit(data);
const check = isWhite(columns, 1e-7);

/** The fit's pass over the rows, stopped where the eigensolver would start. */
async function rowPass(): Promise<void> {
  const controller = new AbortController();
  const stop = ({ fraction }: { fraction: number }): void => {
    if (fraction === 1) controller.abort();
  };
  await fitAsync(data, { signal: controller.signal, onProgress: stop }).catch((error) => {
    if (!controller.signal.aborted) throw error;
  });
}

await race<Result>(`Both row passes, Float32, ${shapeName(rows, columns)}`, [
  {
    name: 'workers, started for each call',
    run: () => rowPass().then(() => transformAsync(model, data)),
    check,
  },
  { name: 'one thread', run: () => createFitter().add(data) && model.transform(data), check },
]);
await race<Result>('The whole fit and transform', [
  {
    name: 'workers, started for each call',
    run: async () => transformAsync(await fitAsync(data), data),
    check,
  },
  { name: 'one thread', run: () => fitTransform(data), check },
]);
