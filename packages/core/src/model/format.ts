import { toList, toRows } from '../linalg/matrix.js';
import type { Parameters } from '../methods/parameters.js';
import { type CheckedOptions, methodInfo } from '../options.js';
import { type Header, header, Stored } from './stored.js';

/** Format 1; see docs/model-format.md. */
export interface ModelJSON extends Header<'whiten-model'> {
  count: number;
  constantFeatures: number[];
  centre: number[];
  offset: number[];
  sd?: number[];
  scale?: number[];
  gain?: number;
  rank?: number;
  shrinkage?: number;
  components?: number;
  axisSd?: number[];
  matrix?: number[][];
  axes?: number[][];
  factor?: number[][];
}

/** The order of the fields in a file: the short ones first. */
const FIELDS = [
  'count',
  'rank',
  'shrinkage',
  'components',
  'constantFeatures',
  'centre',
  'sd',
  'scale',
  'gain',
  'offset',
  'axisSd',
  'matrix',
  'axes',
  'factor',
] as const;

export function writeModel(
  parameters: Parameters,
  options: CheckedOptions,
  featureNames?: readonly string[],
): ModelJSON {
  const fields: Record<string, unknown> = {};
  for (const field of FIELDS) {
    const value = Reflect.get(parameters, field);
    if (Array.isArray(value)) fields[field] = toList(value);
    else if (value !== undefined) fields[field] = typeof value === 'number' ? value : toRows(value);
  }
  return { ...header('whiten-model', { ...options, featureNames }), ...fields } as ModelJSON;
}

export function readModel(json: unknown): { parameters: Parameters; options: CheckedOptions } {
  const stored = new Stored(json, 'model');
  const inputs = stored.lengthOf('centre');
  const options = stored.options(inputs);
  const { whitening, principal } = methodInfo(options.method);
  const hasAxes = whitening && options.method !== 'cholesky';
  const components = hasAxes ? stored.whole('components', 1, inputs) : inputs;
  const outputs = principal ? components : inputs;
  const constantFeatures = stored.list(
    'constantFeatures',
    stored.lengthOf('constantFeatures'),
    0,
    inputs - 1,
  );
  if (!constantFeatures.every(Number.isInteger))
    throw stored.damaged('"constantFeatures" must hold whole numbers.');
  const shared = {
    count: stored.number('count', 0),
    constantFeatures,
    centre: stored.list('centre', inputs),
    offset: stored.list('offset', outputs),
  };
  if (!whitening) {
    const scale = stored.list('scale', inputs, Number.MIN_VALUE);
    const sd = stored.has('sd') ? stored.list('sd', inputs, 0) : undefined;
    return { options, parameters: { ...shared, scale, gain: stored.number('gain', Number.MIN_VALUE), sd } };
  }

  const rank = stored.whole('rank', 0, inputs);
  const dense = {
    ...shared,
    sd: stored.list('sd', inputs, 0),
    rank,
    shrinkage: stored.number('shrinkage', 0, 1),
    matrix: stored.matrix('matrix', outputs, inputs),
  };
  if (!hasAxes) return { options, parameters: { ...dense, factor: stored.matrix('factor', inputs, inputs) } };
  const listed = Math.min(components, Math.max(rank, stored.lengthOf('axes')));
  const axes = stored.matrix('axes', listed, inputs);
  return { options, parameters: { ...dense, components, axes, axisSd: stored.list('axisSd', inputs, 0) } };
}
