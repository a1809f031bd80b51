import { fit, fitTransform } from '@whiten/core';
import { isScaled, type Result } from '../core/checks.js';
import { startScikit } from '../core/scikit.js';
import { correlated, flat, shapeName, toRows } from '../data.js';
import { race } from '../race.js';

const SHAPES = [
  [1_000_000, 16],
  [10_007, 783],
  [3_000_001, 1],
];
const METHODS = ['standard', 'minmax'] as const;

const scikit = startScikit();
for (const [rows, columns] of SHAPES) {
  const data = flat(correlated(rows, columns), rows, columns);
  const out = new Float64Array(rows * columns);
  for (const method of METHODS) {
    const check = isScaled(method, columns);
    await scikit?.load(data);
    await race<Result>(`${method} fit and transform, Float64, ${shapeName(rows, columns)}`, [
      { name: 'whiten', run: () => fitTransform(data, { method }), check },
      { name: 'data.slice()', run: () => flat(data.data.slice(), rows, columns) },
      { name: 'whiten, with out', run: () => fit(data, { method }).transform(data, { out }), check },
      ...(scikit
        ? [
            scikit.contender('default', method, check),
            scikit.contender('copy=False', `${method}-in-place`, check),
          ]
        : []),
    ]);
  }

  const expected = fitTransform(data, { method: 'robust' }).data;
  const check = (result: Result): void => {
    if (!('shape' in result) || expected.some((x, i) => !(Math.abs(x - result.data[i]) < 1e-9)))
      throw new Error('The results differ.');
  };
  await scikit?.load(data);
  await race<Result>(`robust fit and transform, Float64, ${shapeName(rows, columns)}`, [
    { name: 'whiten', run: () => fitTransform(data, { method: 'robust' }) },
    ...(scikit ? [scikit.contender('default', 'robust', check)] : []),
  ]);
}
scikit?.close();

// These come last: once a process has scaled both Float32 and Float64, V8 runs the loops slower for either.
for (const [rows, columns] of SHAPES) {
  const values = correlated(rows, columns);
  const forms = {
    Float64: flat(values, rows, columns),
    Float32: flat(new Float32Array(values), rows, columns),
    'row arrays': toRows(values, columns),
  };
  for (const method of METHODS) {
    await race<Result>(
      `${method} fit and transform, forms mixed in one process, ${shapeName(rows, columns)}`,
      Object.entries(forms).map(([name, data]) => ({
        name,
        run: () => fitTransform(data, { method }),
        check: isScaled(method, columns),
      })),
    );
  }
}
