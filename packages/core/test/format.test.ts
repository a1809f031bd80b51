import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createFitter, fit, loadFitter, loadModel, METHODS, WhitenError } from '../src/index.js';
import { A, dot, errorOf, expectClose, flatten, sample } from './support.js';

const rows = sample(9, 3);

describe('format 1', () => {
  // This fixture is what users have stored. Never write it again: every release must open it as it is.
  const { probes, models, fitters } = JSON.parse(
    readFileSync(new URL('fixtures/format-1.json', import.meta.url), 'utf8'),
  );

  test.each(models)('a saved $saved.method model opens whole', ({ saved, transformed, restored }) => {
    const model = loadModel(saved);
    expectClose(model.transform(probes), transformed);
    expectClose(model.inverseTransform(transformed), restored);
    expect(model.toJSON()).toEqual(saved);
  });

  test.each(fitters)('a saved $saved.method fitter goes on where it stopped', ({ saved, transformed }) => {
    expectClose(loadFitter(saved).add(probes).finish().transform(probes), transformed, 1e-12);
  });
});

test.each(METHODS)('the documented formula applies a saved %s model', (method) => {
  const model = fit(rows, { method });
  const { centre, offset, matrix, scale, gain } = JSON.parse(JSON.stringify(model));
  const deviation = rows[0].map((x, j) => x - centre[j]);
  expectClose(
    offset.map((shift, i) => shift + (matrix ? dot(matrix[i], deviation) : (deviation[i] / scale[i]) * gain)),
    model.transform(rows[0]),
  );
});

test('a model shares nothing that a caller can change', () => {
  const model = fit(A);
  const before = JSON.stringify(model);
  for (const exposed of [
    model.mean,
    model.sd,
    model.matrix[0],
    model.axes[0],
    model.toJSON().centre,
    model.affine().matrix.data,
  ])
    exposed[0] = 99;
  expect(JSON.stringify(model)).toBe(before);
});

test('a damaged, truncated or newer file gets a clear error', () => {
  const saved = fit(A).toJSON();
  const messageOf = (json) => errorOf(() => loadModel(json)).message;
  expect(messageOf(JSON.stringify(saved).slice(0, -20))).toContain('cut short');
  expect(messageOf({ ...saved, version: 2 })).toContain('Upgrade');
  expect(
    messageOf({
      ...saved,
      matrix: [
        [1, 2],
        [3, null],
      ],
    }),
  ).toContain('"matrix"[1][1] is null');
  expect(messageOf({ ...saved, matrix: [[1, 2]] })).toContain('"matrix" must have 2 rows');
  expect(messageOf(createFitter())).toContain('not a saved Whiten model');
  expect(
    errorOf(() => loadFitter({ ...createFitter().add(A).toJSON(), products: [1, 50, 50, 1] })).message,
  ).toContain('"products"[1]');
  expect(messageOf(null)).toContain('not a saved Whiten model');
});

test('a mutated file gives a working object or a WhitenError', () => {
  const saved = [
    ...METHODS.map((method) => fit(rows, { method, featureNames: ['a', '__proto__', 'c'] })),
    ...[{}, { method: 'minmax' }, { method: 'standard' }, { missing: 'mean' }].map((options) =>
      createFitter(options).add(options.missing ? [...rows, [1, null, 2]] : rows),
    ),
  ].map((each) => JSON.stringify(each));
  const odd = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(undefined, 0, -1, 1e308, 5e-324, 2 ** 32, [], {}, 'pca', 'minmax'),
  );
  const mutate = fc.property(
    fc.constantFrom(...saved),
    fc.array(fc.nat(), { minLength: 1, maxLength: 3 }),
    odd,
    (text, path, value) => {
      const json = JSON.parse(text);
      const isFitter = json.format === 'whiten-fitter';
      let parent = json;
      for (const [depth, step] of path.entries()) {
        const key = Object.keys(parent)[step % Object.keys(parent).length] ?? 'extra';
        if (depth < path.length - 1 && typeof parent[key] === 'object') parent = parent[key];
        else parent[key] = value;
        if (parent[key] === value) break;
      }
      try {
        const model = isFitter ? loadFitter(json).finish() : loadModel(json);
        expect(flatten(model.inverseTransform(model.transform(rows))).every(Number.isFinite)).toBe(true);
      } catch (error) {
        if (!(error instanceof WhitenError)) throw error;
      }
    },
  );
  fc.assert(mutate, { seed: 1, numRuns: 6000 });
});

test('without WebAssembly the scalers work, and whitening names the fix', () => {
  const script = `const { fitTransform } = require('@whiten/core');
    console.log(fitTransform([1, 3], { method: 'standard' }).join());
    try { fitTransform([1, 3]); } catch (error) { console.log(error.code, error.message); }`;
  const output = execFileSync(process.execPath, ['--jitless', '-e', script], {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  expect(output).toMatch(/^-1,1\nenvironment .*wasm-unsafe-eval/);
});
