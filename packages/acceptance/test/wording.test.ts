// An option or an error reads the same in every package, but for how it names a setting or a place.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { fit } from '@whiten/core';
import { Whitener } from '@whiten/danfo-adapter';
import { whitening } from '@whiten/tfjs-layer';
import dfd from 'danfojs-node';
import { expect, test } from 'vitest';

const cli = fileURLToPath(import.meta.resolve('@whiten/cli'));
const featureNames = ['a', 'b'];
const rowsWith = (cell) => [
  [13, 23],
  [7, cell],
  [11, 19],
  [9, 21],
];
const messageOf = (run) =>
  Promise.resolve()
    .then(run)
    .then(
      () => 'Nothing was thrown.',
      (error) => error.message,
    );

test.each([
  [{}, Number.NaN, 'column "b" is missing. Whitening needs complete rows', '--missing skip'],
  [{}, Infinity, 'column "b" is Infinity. Replace it with a finite number', 'Line 3'],
  [{ epsilon: -1 }, 17, 'must be', '--epsilon'],
  [{ method: 'minmax', ddof: 1 }, 17, 'ddof is not used by minmax', '--ddof'],
  [{ method: 'pca', components: 3 }, 17, 'components', '--components'],
])('%j on a cell of %d', async (options, cell, shared, inCommand) => {
  const rows = rowsWith(cell);
  const frame = new dfd.DataFrame(rows, { columns: featureNames });
  const messages = await Promise.all([
    messageOf(() => fit(rows, { ...options, featureNames })),
    messageOf(() => whitening({ ...options, featureNames, inputShape: [2] }).adapt(rows)),
    messageOf(() => new Whitener({ ...options, columns: featureNames }).fit(frame)),
  ]);
  expect(messages[0]).toContain(shared);
  expect(messages).toEqual([messages[0], messages[0], messages[0]]);

  const flags = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
  const input = [featureNames, ...rows].join('\n');
  const { stderr } = spawnSync(process.execPath, [cli, ...flags], { input, encoding: 'utf8' });
  expect(stderr).toContain(shared);
  expect(stderr).toContain(inCommand);
});
