import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createFitter, fit, loadFitter, loadModel, METHODS, methodInfo, needsAllRows } from '../src/index.js';
import { expectClose, flatten, list, sample, transpose } from './support.js';

const flat = (Type) => (rows) => ({ data: Type.from(rows.flat()), shape: [rows.length, rows[0].length] });
const FORMS = {
  rows: (rows) => rows.map((row) => [...row]),
  float64Rows: (rows) => rows.map((row) => Float64Array.from(row)),
  float32Rows: (rows) => rows.map((row) => Float32Array.from(row)),
  int32Rows: (rows) => rows.map((row) => Int32Array.from(row)),
  flatFloat64: flat(Float64Array),
  flatFloat32: flat(Float32Array),
  flatInt32: flat(Int32Array),
};

/** Sizes that leave remainders of panels, blocks and the fitter's buffer. The values are exact in every form. */
const cases = (method) =>
  fc
    .record({
      columns: fc.constantFrom(1, 2, 3, 4, 5, 7, 9, 18),
      extra: fc.constantFrom(6, 7, 30, 97, 251, 253, 531, 1100),
      seed: fc.nat(),
      form: fc.constantFrom(...Object.keys(FORMS)),
      featuresIn: fc.constantFrom('columns', 'rows'),
      settings: fc.record(
        {
          epsilon: fc.constantFrom(1e-5, 5e4),
          ddof: fc.constant(1),
          shrinkage: fc.constantFrom(0.3, 'oas'),
          range: fc.constant([-3, 5]),
          missing: fc.constantFrom('skip', 'mean'),
        },
        { requiredKeys: [] },
      ),
    })
    .map(({ columns, extra, seed, form, featuresIn, settings }) => {
      const rows = sample(columns + extra, columns, seed).map((row) =>
        row.map((x) => Math.round(x * 1000) + 0),
      );
      const used = Object.entries(settings).filter(([option]) => methodInfo(method).options.includes(option));
      const shape = (part) => FORMS[form](featuresIn === 'rows' ? transpose(part) : part);
      const options = { method, ...Object.fromEntries(used) };
      return { rows, seed, shape, options, layout: { featuresIn }, single: /float32/i.test(form) };
    });

describe.each(METHODS)('%s', (method) => {
  const property = (name, check) =>
    test(name, { timeout: 60_000 }, () =>
      fc.assert(fc.property(cases(method), check), { seed: 20270102, numRuns: 20 }),
    );

  property(
    'every form gives the result of plain rows, in its own form',
    ({ rows, shape, options, layout, single }) => {
      const data = shape(rows);
      const result = fit(data, { ...options, ...layout }).transform(data, layout);
      const expected = fit(rows, options).transform(rows);
      expectClose(
        result,
        layout.featuresIn === 'rows' ? transpose(expected) : expected,
        single ? 1e-7 : 1e-9,
      );
      const [given, returned] = [data.data ?? data[0], result.data ?? result[0]];
      expect(returned.constructor).toBe(given instanceof Int32Array ? Float64Array : given.constructor);
      expect(result.shape).toEqual(data.shape);
    },
  );

  property(
    'the inverse undoes the transform, and inputs stay untouched',
    ({ rows, shape, options, layout, single }) => {
      const data = shape(rows);
      const model = fit(data, { ...options, ...layout });
      const restored = model.inverseTransform(model.transform(data, layout), layout);
      expectClose(
        flatten(restored).map((x) => x / 1e4),
        flatten(data).map((x) => x / 1e4),
        single ? 1e-6 : 1e-13,
      );
      expect(data).toEqual(shape(rows));
    },
  );

  property('a saved model gives the same bits', ({ rows, options }) => {
    const model = fit(rows, options);
    const loaded = loadModel(JSON.parse(JSON.stringify(model)));
    expect(loaded.toJSON()).toEqual(model.toJSON());
    expect(loaded.transform(rows)).toEqual(model.transform(rows));
    expect(loaded.inverseTransform(rows)).toEqual(model.inverseTransform(rows));
  });

  property('two live models do not disturb each other', ({ rows, seed, options }) => {
    const model = fit(rows, options);
    const before = model.transform(rows);
    const others = sample(40, 1 + (seed % 11), seed);
    const other = fit(others);
    const otherBefore = other.transform(others);
    expect(model.transform(rows)).toEqual(before);
    expect(other.transform(others)).toEqual(otherBefore);
    expect(before).not.toBe(model.transform(rows));
  });

  property('out receives the same result, also in place', ({ rows, shape, options, layout }) => {
    const model = fit(rows, options);
    const expected = model.transform(shape(rows), layout);
    const out = model.inverseTransform(expected, layout);
    expect(model.transform(shape(rows), { ...layout, out })).toBe(out);
    expect(out).toEqual(expected);
    const restored = model.inverseTransform(out, layout);
    expect(model.inverseTransform(out, { ...layout, out })).toEqual(restored);
  });

  property('whole weights equal repeated rows', ({ rows, seed, options }) => {
    const weights = rows.map((_, i) => (i < rows[0].length + 3 ? 1 : (i * i + seed) % 4));
    const repeated = rows.flatMap((row, i) => list(weights[i], () => row));
    expectClose(
      fit(rows, { ...options, weights }).transform(rows),
      fit(repeated, options).transform(rows),
      1e-8,
    );
  });

  if (needsAllRows({ method })) return;

  property('any batching and merge order equals one fit', ({ rows, seed, shape, options, layout }) => {
    const weights = rows.map((_, i) => (seed % 2 ? 1 + ((i + seed) % 3) / 2 : 1));
    const fitters = list(3, () => createFitter(options));
    for (let start = 0, turn = seed; start < rows.length; turn = (turn * 31 + 7) % 1009) {
      const end = start + [1, 2, 5, 60, 600][turn % 5];
      fitters[turn % 3].add(shape(rows.slice(start, end)), {
        ...layout,
        weights: seed % 2 ? weights.slice(start, end) : undefined,
      });
      start = end;
    }
    const merged = loadFitter(JSON.stringify(fitters[2]))
      .merge(fitters[0])
      .merge(loadFitter(JSON.stringify(fitters[1])));
    const whole = fit(rows, { ...options, weights });
    expect(merged.count).toBeCloseTo(whole.count, 9);
    expectClose(merged.finish().transform(rows), whole.transform(rows), 1e-8);
  });
});
