import { createFitter, type Data, fit, fitTransform, METHODS, methodInfo, type Options } from '@whiten/core';
import { isWhite, type Result } from '../core/checks.js';
import { correlated, flat, shapeName, toRows } from '../data.js';
import { type Contender, race } from '../race.js';

for (const [rows, columns] of [
  [300_000, 13],
  [20_000, 190],
]) {
  const values = correlated(rows, columns);
  const data = flat(values, rows, columns);
  const arrays = toRows(values, columns);
  const check = isWhite(columns, 1e-7);
  const form = (name: string, input: Data, options?: Options): Contender<Result> => ({
    name,
    run: () => fitTransform(input, options) as Result,
    check,
  });
  const streamed = (size: number): Contender<Result> => ({
    name: `streamed, ${size} at a time`,
    run() {
      const fitter = createFitter();
      for (let start = 0; start < rows; start += size) fitter.add(arrays.slice(start, start + size));
      return fitter.finish().transform(data);
    },
    check,
  });
  const turned = flat(
    values.map((_, at) => values[(at % rows) * columns + Math.floor(at / rows)]),
    columns,
    rows,
  );
  const gappy = flat(
    values.map((x, at) => (at % 9973 === 0 ? Number.NaN : x)),
    rows,
    columns,
  );
  await race<Result>(`ZCA fit and transform by form, ${shapeName(rows, columns)}`, [
    form('flat Float64', data),
    form('flat Float32', flat(new Float32Array(values), rows, columns)),
    form(
      'flat Int32',
      flat(
        Int32Array.from(values, (x) => x * 1000),
        rows,
        columns,
      ),
    ),
    form('row arrays', arrays),
    form(
      'Float32Array rows',
      arrays.map((row) => Float32Array.from(row)),
    ),
    {
      name: 'features in rows',
      run: () => fitTransform(turned, { featuresIn: 'rows' }),
      check: (result) =>
        check(
          'shape' in result
            ? flat(
                values.map((_, at) => result.data[(at % columns) * rows + Math.floor(at / columns)]),
                rows,
                columns,
              )
            : [],
        ),
    },
    form('weights', data, { weights: new Float64Array(rows).fill(2) }),
    ...(['skip', 'mean'] as const).map((missing) => ({
      name: `missing: '${missing}'`,
      run: () => fitTransform(gappy, { missing }),
      check: () => isWhite(columns, 0.05)(fit(gappy, { missing }).transform(data)),
    })),
    streamed(1000),
    streamed(1),
  ]);
  await race<Result>(
    `Fit and transform by method, Float64, ${shapeName(rows, columns)}`,
    METHODS.map((method) => ({
      name: method,
      run: () => fitTransform(data, { method }),
      check: methodInfo(method).whitening && method !== 'rotate' ? check : undefined,
    })),
  );
}
