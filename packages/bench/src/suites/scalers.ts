import { fit, fitTransform } from '@whiten/core';
import { isScaled, type Result } from '../core/checks.js';
import { startScikit } from '../core/scikit.js';
import { correlated, flat, shapeName, toRows } from '../data.js';
import { race } from '../race.js';

const scikit = startScikit();
for (const [rows, columns] of [
  [1_000_000, 16],
  [10_007, 783],
  [3_000_001, 1],
]) {
  const data = flat(correlated(rows, columns), rows, columns);
  const singles = flat(new Float32Array(data.data), rows, columns);
  const arrays = toRows(data.data, columns);
  const out = new Float64Array(rows * columns);
  for (const method of ['standard', 'minmax'] as const) {
    const check = isScaled(method, columns);
    await scikit?.load(data);
    await race<Result>(`${method} fit and transform, ${shapeName(rows, columns)}`, [
      { name: 'whiten, Float64', run: () => fitTransform(data, { method }), check },
      { name: 'data.slice()', run: () => flat(data.data.slice(), rows, columns) },
      { name: 'whiten, Float64, with out', run: () => fit(data, { method }).transform(data, { out }), check },
      { name: 'whiten, Float32', run: () => fitTransform(singles, { method }), check },
      { name: 'whiten, row arrays', run: () => fitTransform(arrays, { method }), check },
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
  await race<Result>(`robust fit and transform, ${shapeName(rows, columns)}`, [
    { name: 'whiten, Float64', run: () => fitTransform(data, { method: 'robust' }) },
    ...(scikit ? [scikit.contender('default', 'robust', check)] : []),
  ]);
}
scikit?.close();
