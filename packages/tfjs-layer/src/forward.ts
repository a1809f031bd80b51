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

/** The wasm backend's access to its own memory. A view lasts until the next tensor is made. */
interface Heap {
  getMemoryOffset(dataId: object): number;
  typedArrayFromHeap(tensor: Tensor): Float32Array;
}

/** Reading a result back costs little here, whereas on a GPU it stalls every batch. */
const SYNCHRONOUS_BACKENDS = ['wasm', 'tensorflow'];

/** The layer's output, of the given shape. It records no gradient, and must run inside `tidy`. */
export function forward(tf: Tf, program: Program, input: Tensor, shape: number[]): Tensor {
  const { dense, range, centre } = program.operands;
  const backend = tf.getBackend();
  if (backend === 'cpu')
    return tf.tensor(runCore(program, readRows(input, centre.length).data), shape, 'float32');
  if (
    backend === 'wasm' &&
    (coreIsFaster(program.operands, input.size) || (range && !sumIsFinite(tf, input)))
  ) {
    const x = asFloats(tf, input);
    const y = tf.fill(shape, 0, 'float32');
    runCore(program, valuesOf(tf, x), valuesOf(tf, y));
    return y;
  }

  checkHalfPrecision(tf, program);
  const x = asRows(tf, input, centre.length);
  let y = affine(tf, program, x);
  if (dense) checkRows(tf, program, x, y);
  if (range) y = clip(tf, x, y, range);
  return shape.length === 2 ? y : tf.reshape(y, shape);
}

/**
 * Whether the core, in float64, beats the wasm backend's operations in float32. Each of those takes 5 µs to start and
 * 17 ns for every row, so they win only on large batches of wide rows.
 */
function coreIsFaster({ dense, centre, kernel, bias }: Operands, values: number): boolean {
  if (dense) return kernel.length <= 144 || (kernel.length <= 4096 && values * bias.length <= 131_072);
  return centre.length <= 12 || values <= 2048;
}

/** False if there is a gap or Infinity, which the wasm backend's clipByValue would turn into a bound. */
function sumIsFinite(tf: Tf, x: Tensor): boolean {
  return Number.isFinite(tf.sum(x).dataSync()[0]);
}

function asFloats(tf: Tf, x: Tensor): Tensor {
  return x.dtype === 'float32' ? x : tf.cast(x, 'float32');
}

/** On wasm, the tensor's own memory. */
function valuesOf(tf: Tf, tensor: Tensor): Float32Array {
  if (tf.getBackend() !== 'wasm') return tensor.dataSync<'float32'>();
  const heap = tf.backend() as unknown as Heap;
  // This fetches a tensor that another backend holds, which may move the heap.
  heap.getMemoryOffset(tensor.dataId);
  return heap.typedArrayFromHeap(tensor);
}

export function asRows(tf: Tf, x: Tensor, width: number): Tensor {
  return asFloats(tf, x.rank === 2 && x.shape[1] === width ? x : tf.reshape(x, [x.size / width, width]));
}

export function readRows(x: Tensor, width: number): Flat<Float32Array> {
  // On cpu, even a tensor that was cast to float32 may hold its former array.
  const values = x.dataSync();
  return {
    data: values instanceof Float32Array ? values : Float32Array.from(values),
    shape: [x.size / width, width],
  };
}

function runCore({ model, invert, operands }: Program, data: Float32Array, out?: Float32Array): Float32Array {
  const width = operands.centre.length;
  const rows: Flat<Float32Array> = { data, shape: [data.length / width, width] };
  return (invert ? model.inverseTransform(rows, { out }) : model.transform(rows, { out })).data;
}

/** The map of rows by tfjs operations, before clipping. */
export function affine(tf: Tf, { model, invert, operands, tensors, needsBias }: Program, x: Tensor): Tensor {
  const { centre, kernel, bias } = tensors;
  const joined = rowsToJoin(tf, x);
  const split = (rows: Tensor): Tensor => (joined > 1 ? tf.reshape(rows, x.shape) : rows);
  const repeat = (vector: Tensor): Tensor => (joined > 1 ? tf.tile(vector, [joined]) : vector);

  const differences = tf.sub(joined > 1 ? tf.reshape(x, [x.shape[0] / joined, -1]) : x, repeat(centre));
  if (!operands.dense) {
    const scaled = tf.mul(differences, repeat(kernel));
    // A fused depthwise convolution would save a pass, but on wasm it turns NaN into a number.
    return split(needsBias ? tf.add(scaled, repeat(bias)) : scaled);
  }
  let centred = split(differences);
  if (model.options.missing === 'mean') {
    const mean = operands.centre.map((rounded, j) => (invert ? 0 : model.centre[j] - rounded));
    centred = tf.where(tf.isNaN(x), tf.broadcastTo(mean, x.shape), centred);
  }
  if (!needsBias) return tf.matMul(centred, kernel);
  return tf.fused.matMul({ a: centred as Tensor2D, b: kernel as Tensor2D, bias });
}

/** The wasm backend broadcasts one row at a time, so short rows go faster joined, if there are enough to repay it. */
function rowsToJoin(tf: Tf, x: Tensor): number {
  const [rows, width] = (x as Tensor2D).shape;
  if (rows < Math.max(2000, 100 * width) || tf.getBackend() !== 'wasm') return 1;
  return [16, 10, 8, 7, 5, 4, 3, 2].find((count) => rows % count === 0) ?? 1;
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

/** A gap or Infinity spoils its whole row, so one column of the output shows it. The core then words the error. */
function checkRows(tf: Tf, program: Program, x: Tensor, y: Tensor): void {
  const { missing } = program.model.options;
  if (missing !== 'error' && !SYNCHRONOUS_BACKENDS.includes(tf.getBackend())) return;
  const [inputs, outputs] = program.tensors.kernel.shape;
  const results = valuesOf(tf, y);
  let values: Float32Array | undefined;
  for (let i = 0; i < x.shape[0]; i++) {
    if (Number.isFinite(results[i * outputs])) continue;
    values ??= valuesOf(tf, x);
    const row = values.subarray(i * inputs, (i + 1) * inputs);
    if (missing !== 'skip' || row.includes(Infinity) || row.includes(-Infinity)) {
      runCore(program, values);
      return;
    }
  }
}

/**
 * clipByValue leaves a NaN's neighbours unclipped on WebGL. Adding x - x keeps a gap whatever the backend's
 * maximum does with it, and makes NaN of an Infinity that would otherwise pass for a bound.
 */
function clip(tf: Tf, x: Tensor, y: Tensor, [low, high]: readonly number[]): Tensor {
  // Only finite input comes this way on wasm.
  if (tf.getBackend() === 'wasm') return tf.clipByValue(y, low, high);
  return tf.add(tf.minimum(tf.maximum(y, low), high), tf.sub(x, x));
}
