import { readFileSync } from 'node:fs';
import { fit, fitTransform, METHODS } from '@whiten/core';
import { describe, expect, test } from 'vitest';
import { MAX_NUMBERS } from '../src/shared/limits.js';
import { createServer } from '../src/worker/server.js';
import { A, ask, csv, largestGap, modelFile, sampleRows, Z } from './ask.js';

const notes = (text, settings?) =>
  ask('preview', text, settings)
    .notes.map((note) => note.text)
    .join(' ');
const stage = (preview, step) => preview.scatter.stages.find((each) => each.step === step);

describe('the steps', () => {
  test('of ZCA centre, rotate, scale and rotate back', () => {
    const rows = sampleRows(30, 4);
    const preview = ask('preview', csv(rows), { axes: [2, 0] });
    const methods = { Centre: 'center', Rotate: 'rotate', Scale: 'pca', 'Rotate back': 'zca' };
    expect(preview.scatter.stages.map(({ step }) => step)).toEqual(['Original', ...Object.keys(methods)]);
    for (const [step, method] of Object.entries(methods)) {
      const expected = fitTransform(rows, { method }).map((row) => [row[2], row[0]]);
      expect(largestGap(stage(preview, step).points, expected), step).toBeLessThan(1e-12);
    }
  });

  test('on correlations begin by standardizing', () => {
    const rows = sampleRows(30, 2);
    const preview = ask('preview', csv(rows), { method: 'zca-cor', ddof: 1 });
    const standard = fitTransform(rows, { method: 'standard', ddof: 1 });
    expect(largestGap(stage(preview, 'Standardize').points, standard)).toBeLessThan(1e-12);
    expect(
      largestGap(stage(preview, 'Scale').points, fitTransform(rows, { method: 'pca-cor', ddof: 1 })),
    ).toBeLessThan(1e-12);
  });

  test('rotate about the mean that filled gaps count towards', () => {
    const rows = sampleRows(8, 3);
    const gappy = [...rows, [50, NaN, -20]];
    const { points } = stage(ask('preview', csv(gappy), { missing: 'mean' }), 'Rotate');
    const expected = fit(gappy, { method: 'rotate', missing: 'mean' }).transform(rows);
    expect(
      largestGap(
        points,
        expected.map(([x, y]) => [x, y]),
      ),
    ).toBeLessThan(1e-12);
  });

  test('end on a line when one component is kept', () => {
    const { points } = stage(ask('preview', csv(A), { method: 'pca', components: 1 }), 'Scale');
    expect(
      largestGap(points, [
        [Math.SQRT2, 0],
        [-Math.SQRT2, 0],
        [0, 0],
        [0, 0],
      ]),
    ).toBeLessThan(1e-12);
  });
});

test('the ellipse has half axes of two standard deviations, and whitening makes it a circle', () => {
  const preview = ask('preview', csv(A));
  const before = stage(preview, 'Original').ellipse.map(([x, y]) => Math.hypot(x - 10, y - 20));
  expect(largestGap([Math.max(...before), Math.min(...before)], [6, 2])).toBeLessThan(1e-12);
  for (const point of stage(preview, 'Rotate back').ellipse) expect(Math.hypot(...point)).toBeCloseTo(2, 12);
});

test('statistics describe the data before and after', () => {
  const { before, after, rank, spectrum } = ask('preview', csv(A, ['a', 'b'])).statistics;
  expect(rank).toBe(2);
  expect(
    largestGap(
      [spectrum.eigenvalues, before.mean, before.sd],
      [
        [9, 1],
        [10, 20],
        [5 ** 0.5, 5 ** 0.5],
      ],
    ),
  ).toBeLessThan(1e-12);
  expect(
    largestGap(
      [...before.correlation, ...after.correlation],
      [
        [1, 0.8],
        [0.8, 1],
        [1, 0],
        [0, 1],
      ],
    ),
  ).toBeLessThan(1e-12);
  expect(before.distance).toBeCloseTo(36, 10);
  expect(after.distance).toBeLessThan(1e-12);
});

test.each(METHODS)(
  '%s previews one column, constants and two samples, whatever other controls hold',
  (method) => {
    const settings = {
      method,
      epsilon: 0,
      ddof: 0,
      range: [-1, 1],
      missing: 'skip',
      digits: 5,
      header: true,
    };
    for (const text of [
      'a\n1\n2\n4\n',
      'a,b\n1,1\n1,1\n',
      'a,b,c\n1,2,5\n3,4,5\n',
      'a,b\n1,\n2,5\n4,3\n7,8\n',
      'a,b\n1e200,1\n-1e200,2\n0,4\n',
    ]) {
      const preview = ask('preview', text, settings);
      expect(preview.message).toBeUndefined();
      for (const { points } of preview.scatter.stages)
        expect(points.flat().every(Number.isFinite), text).toBe(true);
      expect(preview.text).toEqual({ head: ask('replacement', text, settings).edits[0].text, whole: true });
    }
  },
);

test('plots take a sample of many rows, each linked to its line, and the result has them all', () => {
  const rows = sampleRows(5000, 3);
  const text = csv(rows, ['a', 'b', 'c']);
  const { scatter, samples, text: shown } = ask('preview', text);
  expect([samples, new Set(scatter.origins.map(({ line }) => line)).size, shown.whole]).toEqual([
    5000,
    1000,
    false,
  ]);
  scatter.origins.forEach(({ line, cells }, i) => {
    expect(scatter.stages[0].points[i]).toEqual(rows[line - 1].slice(0, 2));
    expect(cells.map(({ start, end }) => Number(text.slice(start, end)))).toEqual(rows[line - 1].slice(0, 2));
  });
  const written = ask('text', text).text;
  expect(written.startsWith(shown.head)).toBe(true);
  expect(written).toBe(csv(fitTransform(rows), ['a', 'b', 'c']));
});

test('the tutorial data opens with its features in rows, and five embeddings do not', () => {
  const tutorial = ask(
    'preview',
    readFileSync(new URL('fixtures/tutorial-2x45.txt', import.meta.url), 'utf8'),
  );
  expect([tutorial.detected.featuresIn, tutorial.samples, tutorial.ambiguities[0].option]).toEqual([
    'rows',
    45,
    'featuresIn',
  ]);
  const embeddings = ask('preview', JSON.stringify(sampleRows(5, 384)));
  expect([embeddings.detected.featuresIn, embeddings.samples, embeddings.statistics.rank]).toEqual([
    'columns',
    5,
    4,
  ]);
  expect(embeddings.notes[0].text).toMatch(/^5 samples are too few for 384 features/);
});

describe('notes', () => {
  test('name constant, dependent and text columns', () => {
    const rows = sampleRows(12, 2)
      .map(([a, b]) => [Math.round(100 * a), Math.round(100 * b)])
      .map(([a, b]) => ['x', a, 7, b, a + b]);
    const text = notes(csv(rows, ['id', 'a', 'seven', 'b', 'total']));
    expect(text).toContain('“seven” is constant');
    expect(text).toContain('“total” is a combination');
    expect(text).toContain('“id” is not numeric');
  });

  test('name a line that is not taken as data, also for a direct replace', () => {
    const text = csv([...A.map((row, i) => [`p${i}`, ...row]), ['Total', 40, 80]], ['id', 'a', 'b']);
    for (const task of ['preview', 'replacement'])
      expect(ask(task, text).notes[0]).toEqual({ level: 'warning', text: expect.stringMatching(/^Line 6 /) });
  });

  test('say what becomes of gaps', () => {
    const text = csv([...A, [5, '']], ['a', 'b']);
    expect(notes(text, { missing: 'skip' })).toMatch(/on line 6\. Such a sample is left out/);
    expect(notes(text, { missing: 'mean' })).toContain('filled with the mean');
    expect(notes(text, { method: 'standard' })).toContain('A gap stays a gap');
  });
});

describe('problems', () => {
  test('name the control that mends them', () => {
    expect(ask('preview', csv([...A, [5, '']], ['a', 'b'])).message).toContain(
      '“Missing values: Skip sample”',
    );
    expect(ask('preview', csv(A), { epsilon: -1 }).message).toContain('“Epsilon');
  });

  test('keep the columns, so that a bad one can be left out', () => {
    const text = csv(
      A.map((row, i) => [...row, i === 2 ? '1l' : i]),
      ['a', 'b', 'c'],
    );
    const problem = ask('preview', text);
    expect([text.slice(problem.place.start, problem.place.end), problem.columns.length]).toEqual(['1l', 3]);
    expect(ask('text', text, { exclude: ['c'], digits: 6 }).text).toBe(
      csv(
        Z.map((row, i) => [...row, i === 2 ? '1l' : i]),
        ['a', 'b', 'c'],
      ),
    );
  });

  test('cover a cursor in prose, a file that is no model, and too many numbers', () => {
    expect(ask('preview', 'Only words.', {}, { target: { kind: 'cursor', offset: 2 } }).message).toContain(
      'no table',
    );
    expect(ask('preview', csv(A), {}, { model: '{"name":"app"}' }).message).toMatch(/^saved\.json: .*model/);
    expect(ask('preview', '1,2,3,4,5,6,7,8,9,0\n'.repeat(MAX_NUMBERS / 10 + 1)).message).toContain(
      'command line',
    );
  });
});

test('a column stays left out when an edit moves it, and is forgotten when an edit removes it', () => {
  const settings = { exclude: ['id'], digits: 6 };
  const moved = (rows) =>
    csv(
      rows.map(([a, b], i) => [a, i * i, b]),
      ['a', 'id', 'b'],
    );
  expect(ask('text', moved(A), settings).text).toBe(moved(Z));
  expect(ask('text', csv(A, ['a', 'b']), settings).text).toBe(csv(Z, ['a', 'b']));
});

describe('a saved model', () => {
  const model = JSON.stringify(fit(A));
  const defaults = { epsilon: 0, ddof: 0, range: [0, 1], missing: 'error' };

  test.each(METHODS)(
    'of %s is the one that the core saves, with no option that was not asked for',
    (method) => {
      expect(ask('model', csv(A), { ...defaults, method }).text).toBe(
        `${JSON.stringify(fit(A, { method }))}\n`,
      );
    },
  );

  test('keeps the options that were asked for', () => {
    const options = { method: 'pca', epsilon: 0.1, ddof: 1, missing: 'mean' };
    expect(ask('model', csv(A), { ...defaults, ...options }).text).toBe(
      `${JSON.stringify(fit(A, options))}\n`,
    );
  });

  test('with no names takes the columns that are ticked', () => {
    const numbered = (rows) =>
      csv(
        rows.map((row, i) => [i, ...row]),
        ['id', 'a', 'b'],
      );
    expect(ask('preview', numbered(A), {}, { model }).message).toContain('“Columns”');
    expect(ask('text', numbered(A), { exclude: ['id'], digits: 6 }, { model }).text).toBe(numbered(Z));
  });

  test('that refuses gaps says that the control belongs to the fit', () => {
    expect(ask('preview', csv([...A, [5, '']]), {}, { model }).message).toContain(
      'a model fitted with “Missing values: Use mean”',
    );
  });
});

test('one worker never answers from an earlier text, model or setting', () => {
  let answer = {};
  const serve = createServer((message) => {
    answer = message;
  });
  const job = { task: 'text', target: { kind: 'file' }, guess: true };
  const [first, second] = [csv(A, ['a', 'b']), csv(sampleRows(4, 2), ['a', 'b'])];
  const model = JSON.stringify(fit(A, { method: 'minmax' }));
  let now = {};
  for (const step of [
    { text: first, settings: { method: 'zca' } },
    { text: second },
    { settings: { method: 'zca', digits: 2 } },
    { settings: { method: 'zca', digits: 2, ddof: 1 } },
    { settings: { method: 'zca', exclude: ['a'] } },
    { model, settings: { method: 'zca' } },
    { settings: { method: 'zca', inverse: true } },
    { model: null },
  ]) {
    const last = answer;
    now = { ...now, ...step };
    serve({ ...job, settings: now.settings, ...step, model: step.model && modelFile(step.model) });
    expect(answer).toEqual(ask('text', now.text, now.settings, { model: now.model }));
    expect(answer).not.toEqual(last);
  }
});
