import type { Tensor, Tensor2D } from '@tensorflow/tfjs';
import { type Flat, type Model, WhitenError } from '@whiten/core';
import type { Tf } from './host.js';
import type { Operands } from './operands.js';

/** The statistics in both forms: the core's for the cpu backend, and tensors for the others. */
export interface Program {
  model: Model;
  invert: boolean;
  operands: Operands;
  needsBias: boolean;
  /** Whether the operands are known to fit in float16. */
  fitsHalf?: boolean;
  tensors: { centre: Tensor; kernel: Tensor; bias: Tensor };
}

/** Reading a result back costs little here, whereas on a GPU it stalls every batch. */
const SYNCHRONOUS_BACKENDS = ['wasm', 'tensorflow'];

/** The layer's output, of the given shape. It records no gradient, and must run inside `tidy`. */
export function forward(tf: Tf, program: Program, input: Tensor, shape: number[]): Tensor {
  if (coreIsFaster(tf.getBackend(), program.operands, input.size))
    return tf.tensor(runCore(program, input), shape, 'float32');

  const { dense, range, centre } = program.operands;
  checkHalfPrecision(tf, program);
  const x = asRows(tf, input, centre.length);
  let y = affine(tf, program, x);
  if (dense) checkGaps(tf, program, x, y);
  if (range) y = clip(tf, y, range);
  return shape.length === 2 ? y : tf.reshape(y, shape);
}

/** On wasm, starting two operations takes longer than the core needs for a small batch. */
function coreIsFaster(backend: string, { dense, bias }: Operands, values: number): boolean {
  if (backend !== 'wasm') return backend === 'cpu';
  return values <= 1024 && (!dense || values * bias.length <= 16_384);
}

export function asRows(tf: Tf, x: Tensor, width: number): Tensor {
  const rows = x.rank === 2 && x.shape[1] === width ? x : tf.reshape(x, [x.size / width, width]);
  return rows.dtype === 'float32' ? rows : tf.cast(rows, 'float32');
}

export function readRows(x: Tensor, width: number): Flat<Float32Array> {
  // On cpu, even a tensor that was cast to float32 may hold its former array.
  const values = x.dataSync();
  return {
    data: values instanceof Float32Array ? values : Float32Array.from(values),
    shape: [x.size / width, width],
  };
}

function runCore({ model, invert, operands }: Program, x: Tensor): Float32Array {
  const rows = readRows(x, operands.centre.length);
  return (invert ? model.inverseTransform(rows) : model.transform(rows)).data;
}

/** The map of rows by tfjs operations, before clipping. */
export function affine(tf: Tf, { model, invert, operands, tensors, needsBias }: Program, x: Tensor): Tensor {
  const { centre, kernel, bias } = tensors;
  let centred = tf.sub(x, centre);
  if (model.options.missing === 'mean') {
    const mean = operands.centre.map((rounded, j) => (invert ? 0 : model.centre[j] - rounded));
    centred = tf.where(tf.isNaN(x), tf.broadcastTo(mean, x.shape), centred);
  }
  if (!needsBias) return operands.dense ? tf.matMul(centred, kernel) : tf.mul(centred, kernel);
  if (operands.dense) return tf.fused.matMul({ a: centred as Tensor2D, b: kernel as Tensor2D, bias });
  // A fused depthwise convolution would save a pass, but on wasm it turns NaN into a number.
  return tf.add(tf.mul(centred, kernel), bias);
}

/** Some phones give WebGL only float16, where tfjs overflows without a word. Its floatPrecision() misreports this. */
function checkHalfPrecision(tf: Tf, program: Program): void {
  if (tf.getBackend() !== 'webgl' || tf.env().getBool('WEBGL_RENDER_FLOAT32_ENABLED')) return;
  const { centre, kernel, bias } = program.operands;
  program.fitsHalf ??= [centre, kernel, bias].every((values) =>
    values.every((value) => Math.abs(value) <= 65_504),
  );
  if (program.fitsHalf) return;
  throw new WhitenError(
    'environment',
    "This device computes in float16, and the layer's statistics exceed its largest value, 65504. Use the wasm or cpu backend.",
  );
}

/** A gap spoils its whole row, so one column of the output shows it. The core then words the error. */
function checkGaps(tf: Tf, program: Program, x: Tensor, y: Tensor): void {
  const { missing = SYNCHRONOUS_BACKENDS.includes(tf.getBackend()) ? 'error' : 'skip' } =
    program.model.options;
  if (missing !== 'error') return;
  const backend = tf.backend() as { typedArrayFromHeap?(tensor: Tensor): Float32Array };
  const values = backend.typedArrayFromHeap?.(y) ?? y.dataSync();
  const width = program.operands.bias.length;
  for (let at = 0; at < values.length; at += width) {
    if (!Number.isFinite(values[at])) return void runCore(program, x);
  }
}

/** clipByValue turns NaN into the lower bound on wasm, and leaves NaN's neighbours unclipped on WebGL. */
function clip(tf: Tf, y: Tensor, range: readonly number[]): Tensor {
  const [low, high] = range.map((bound) => tf.fill(y.shape, bound));
  return tf.where(tf.less(y, low), low, tf.where(tf.greater(y, high), high, y));
}
