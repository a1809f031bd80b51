import { loadModel, type Model, multiply, WhitenError } from '@whiten/core';

/** The map y = (x - centre) kernel + bias in float32, as tfjs operations apply it. */
export interface Operands {
  centre: Float32Array;
  /** Inputs by outputs if `dense`, otherwise one factor per feature. */
  kernel: Float32Array;
  bias: Float32Array;
  dense: boolean;
  /** What the outputs are clipped to. */
  range?: readonly number[];
}

const NEGLIGIBLE = 2 ** -20;
/** Beyond this many spreads from zero, float32 keeps only about three digits of a value's deviation. */
const COARSE_OFFSET = 1e4;
/** Beyond this many, the spread is the rounding of a constant in float64. */
const CONSTANT_OFFSET = 1e14;

/** The model for float32 input, where a constant feature arrives rounded and must still be centred to 0. */
export function forTensors(model: Model): Model {
  const { centre, sd, constantFeatures } = model;
  const inexact = constantFeatures.filter((j) => !sd?.[j] && centre[j] !== Math.fround(centre[j]));
  if (inexact.length === 0) return model;
  const rounded = [...centre];
  for (const j of inexact) rounded[j] = Math.fround(centre[j]);
  return loadModel({ ...model.toJSON(), centre: rounded });
}

/** What rounding takes from the centre goes into the bias, so that a large mean adds no error. */
export function operandsOf(model: Model, invert: boolean): Operands {
  const { centre, offset, diagonal, matrix } = forTensors(model).affine(invert ? 'inverse' : 'forward');
  const rounded = Float32Array.from(centre);
  const lost = Float64Array.from(centre, (value, j) => rounded[j] - value);
  const shift = matrix
    ? multiply(matrix, { data: lost, shape: [lost.length, 1] }).data
    : diagonal.map((factor, j) => factor * lost[j]);
  return {
    centre: rounded,
    kernel: matrix ? transpose(matrix.data, matrix.shape[0]) : Float32Array.from(diagonal),
    bias: Float32Array.from(offset, (value, i) => value + shift[i]),
    dense: matrix !== undefined,
    range: clipRange(model, invert),
  };
}

export function clipRange({ options }: Model, invert: boolean): Operands['range'] {
  return options.clip && !invert ? (options.range ?? [0, 1]) : undefined;
}

/** False where the bias is within a few roundings of an output of ordinary size, as it is for a modest mean. */
export function needsBias(model: Model, invert: boolean, { centre, kernel, bias, dense }: Operands): boolean {
  if (invert) return true;
  const limits = (model.sd ?? model.scale ?? []).map((spread) => NEGLIGIBLE * spread);
  if (!dense) return bias.some((value, j) => Math.abs(value) > limits[j] * kernel[j]);
  return (
    bias.some((value) => Math.abs(value) > NEGLIGIBLE) ||
    centre.some((rounded, j) => Math.abs(rounded - model.centre[j]) > limits[j])
  );
}

export function transpose(values: ArrayLike<number>, rows: number): Float32Array {
  const columns = values.length / rows;
  const result = new Float32Array(values.length);
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < columns; j++) result[j * rows + i] = values[i * columns + j];
  }
  return result;
}

/** The layer cannot restore digits that the input tensor has already lost. */
export function warnOfCoarseInput(name: string, model: Model): void {
  const constant = new Set(model.sd ? [] : model.constantFeatures);
  const spreads = model.sd ?? model.scale ?? [];
  const offsets = spreads.map((spread, j) => (constant.has(j) ? 0 : Math.abs(model.centre[j] / spread)));
  const column = offsets.findIndex((offset) => offset > COARSE_OFFSET && offset < CONSTANT_OFFSET);
  if (column < 0) return;
  const { message } = new WhitenError(
    'value',
    `Layer "${name}": `,
    { column, name: model.featureNames?.[column] },
    ` lies ${offsets[column].toPrecision(2)} times its spread from zero, so a float32 tensor holds it coarsely. `,
    'To keep its digits, transform it with @whiten/core before making the tensor.',
  );
  console.warn(message);
}
