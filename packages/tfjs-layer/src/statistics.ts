// The `statistics` weight of format 1: what `kernel` does not already hold of the core model's JSON.
// Its length depends on the config alone. In order:
//   the SCALARS, then the vectors of `layout`, each number as two float32 values that add up to it;
//   whitening: the rows of `axes` or `factor`, padded with zeros;
//   whitening, inverted: the rows of `matrix`.
import { loadModel, type Model, type ModelJSON, methodInfo } from '@whiten/core';
import { transpose } from './operands.js';
import type { BuiltSettings } from './settings.js';

const SCALARS = ['fitted', 'count', 'rank', 'shrinkage', 'components', 'gain', 'hasSd', 'basisRows'] as const;

type Scalars = Record<(typeof SCALARS)[number], number>;

interface Layout {
  vectors: ['isConstant' | 'centre' | 'offset' | 'sd' | 'scale' | 'axisSd', number][];
  basisAt: number;
  matrixAt: number;
  length: number;
}

function layout({ options, invert, widths: { inputs, outputs } }: BuiltSettings): Layout {
  const { whitening } = methodInfo(options.method);
  const vectors: Layout['vectors'] = [
    ['isConstant', inputs],
    ['centre', inputs],
    ['offset', outputs],
    ['sd', inputs],
    [whitening ? 'axisSd' : 'scale', inputs],
  ];
  const basisAt = 2 * vectors.reduce<number>((sum, [, length]) => sum + length, SCALARS.length);
  const matrixLength = whitening ? outputs * inputs : 0;
  const matrixAt = basisAt + matrixLength;
  return { vectors, basisAt, matrixAt, length: matrixAt + (invert ? matrixLength : 0) };
}

export function statisticsLength(settings: BuiltSettings): number {
  return layout(settings).length;
}

export function packStatistics(settings: BuiltSettings, model: Model): Float32Array {
  const { vectors, basisAt, matrixAt, length } = layout(settings);
  const json = model.toJSON();
  const basis = json.axes ?? json.factor ?? [];
  const isConstant = new Uint8Array(model.inputs);
  for (const j of json.constantFeatures) isConstant[j] = 1;
  const fields = { ...json, isConstant, fitted: 1, hasSd: json.sd ? 1 : 0, basisRows: basis.length };

  const values = new Float32Array(length);
  let at = 0;
  const put = (value = 0): void => {
    values[at++] = value;
    values[at++] = value - Math.fround(value);
  };
  for (const name of SCALARS) put(fields[name]);
  for (const [name, size] of vectors) for (let j = 0; j < size; j++) put(fields[name]?.[j]);
  for (const [i, row] of basis.entries()) values.set(row, basisAt + i * model.inputs);
  if (settings.invert)
    for (const [i, row] of (json.matrix ?? []).entries()) values.set(row, matrixAt + i * model.inputs);
  return values;
}

/** Returns undefined if the values do not come from a fit. */
export function unpackStatistics(
  settings: BuiltSettings,
  values: Float32Array,
  kernel: Float32Array,
): Model | undefined {
  const { vectors, basisAt, matrixAt } = layout(settings);
  const { inputs, outputs } = settings.widths;
  const { method, featureNames, ...options } = settings.options;
  let at = 0;
  const take = (): number => values[at++] + values[at++];
  const { fitted, hasSd, basisRows, ...scalars } = Object.fromEntries(
    SCALARS.map((name) => [name, take()]),
  ) as Scalars;
  if (fitted !== 1) return undefined;
  const { isConstant, sd, ...lists } = Object.fromEntries(
    vectors.map(([name, size]) => [name, Array.from({ length: size }, take)]),
  );
  const rowsOf = (data: Float32Array, rows: number): Float32Array[] =>
    Array.from({ length: rows }, (_, i) => data.subarray(i * inputs, (i + 1) * inputs));
  const dense = methodInfo(method).whitening && {
    matrix: rowsOf(settings.invert ? values.subarray(matrixAt) : transpose(kernel, inputs), outputs),
    [method === 'cholesky' ? 'factor' : 'axes']: rowsOf(
      values.subarray(basisAt),
      Math.min(basisRows, outputs),
    ),
  };
  const header: Partial<ModelJSON> = { format: 'whiten-model', version: 1, method, options };
  const constantFeatures = isConstant.flatMap((flag, j) => (flag ? [j] : []));
  return loadModel({
    ...header,
    featureNames,
    ...scalars,
    ...lists,
    constantFeatures,
    sd: hasSd ? sd : undefined,
    ...dense,
  });
}
