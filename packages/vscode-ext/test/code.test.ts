import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fit, fitTransform, METHODS } from '@whiten/core';
import { afterAll, expect, test } from 'vitest';
import { ask, csv, largestGap, sampleRows } from './ask.js';

// Inside the repository, so that the code finds the packages.
const cache = fileURLToPath(new URL('../.cache', import.meta.url));
mkdirSync(cache, { recursive: true });
const folder = mkdtempSync(join(cache, 'code-'));
afterAll(() => rmSync(folder, { recursive: true }));

const rows = sampleRows(20, 3);
const many = sampleRows(4000, 3);
const gappy = [...rows, [1, NaN, 2]];
const names = ['a', 'b', 'c'];
const odd = ["it's", '`x`*/\\', '__proto__'];
const saved = fit(many, { method: 'pca', components: 2, featureNames: names });
const model = JSON.stringify(saved);
const scores = saved.transform(rows);

const CASES = [
  ...METHODS.map((method) => [method, csv(rows, names), { method }, fitTransform(rows, { method })]),
  ...[
    { method: 'pca', components: 2, epsilon: 0.1, ddof: 1 },
    { method: 'minmax', range: [-1, 1] },
  ].map((options) => [JSON.stringify(options), csv(rows), options, fitTransform(rows, options)]),
  ['a gap', csv(gappy, names), { missing: 'mean' }, fitTransform(gappy, { missing: 'mean' })],
  ...[{ missing: 'skip' }, { method: 'standard' }].map((options) => [
    `a gap that stays, ${JSON.stringify(options)}`,
    csv(gappy, names),
    options,
    fitTransform(gappy, options),
  ]),
  ['odd names', csv(rows, odd), {}, fitTransform(rows)],
  ['doubled names', csv(rows, ['a', 'a', 'b']), {}, fitTransform(rows)],
  [
    'features in rows',
    csv([0, 1, 2].map((j) => rows.map((row) => row[j]))),
    { featuresIn: 'rows' },
    fitTransform(rows),
  ],
  ['many rows', csv(many), {}, fitTransform(many).slice(0, 5)],
  [
    'a saved model',
    csv(
      rows.map(([a, b, c]) => [c, a, b]),
      ['c', 'a', 'b'],
    ),
    {},
    scores,
    model,
  ],
  ['a saved model, no header', csv(rows), {}, scores, model],
  ['an inverse', csv(scores, ['PC1', 'PC2']), { inverse: true }, saved.inverseTransform(scores), model],
  [
    'an inverse with no names',
    csv(scores),
    { inverse: true },
    saved.inverseTransform(scores),
    JSON.stringify({ ...saved.toJSON(), featureNames: undefined }),
  ],
  ['an inverse, no header', csv(scores), { inverse: true }, saved.inverseTransform(scores), model],
];

test.each([
  ['core', 'result', 1e-12],
  ['tfjs', 'result.arraySync()', 1e-5],
  ['danfo', 'result.values', 1e-12],
])('code copied for %s runs and gives the previewed numbers', (target, values, tolerance) => {
  const modules = CASES.map(([title, text, settings, , model], i) => {
    const answer = ask(target, text, settings, { model });
    expect(answer.message, title).toBeUndefined();
    writeFileSync(join(folder, `${target}${i}.mjs`), `${answer.text}export default ${values};`);
    return `./${target}${i}.mjs`;
  });
  const runner = `const all = []; for (const m of ${JSON.stringify(modules)}) all.push((await import(m)).default); console.log(JSON.stringify(all));`;
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', runner], {
    cwd: folder,
    encoding: 'utf8',
    stdio: 'pipe',
  });
  const results = JSON.parse(output.trim().split('\n').at(-1), (_, value) => value ?? NaN);
  CASES.forEach(([title, , , expected], i) => {
    expect(largestGap(results[i], expected), title).toBeLessThan(tolerance);
  });
});
