// Arrays and tensors, whose columns have no names and are matched by position.
import { type Data, type Flat, WhitenError } from '@whiten/core';
import { isTensor, type Tensor } from './input.js';

type Numbers = Float32Array | Float64Array;
type BufferClass = new (shape: number[], dtype: 'float32', values: Float32Array) => { toTensor(): Tensor };

/** The first axis counts samples and the others are features, as in danfo. The values are not copied. */
function flatten(tensor: Tensor, values: unknown): Numbers | Flat<Numbers> {
  const { shape, dtype } = tensor;
  if (shape.length === 0 || dtype === 'string' || dtype === 'complex64') {
    const found = `${dtype} of rank ${shape.length}`;
    throw new WhitenError('shape', `A tensor must hold real numbers and have an axis, but this is ${found}.`);
  }
  const data = values as Numbers;
  if (shape.length === 1) return data;
  return { data, shape: [shape[0], shape.slice(1).reduce((size, length) => size * length)] };
}

export function toData(input: Tensor | readonly unknown[]): Data {
  return isTensor(input) ? flatten(input, input.bufferSync().values) : (input as Data);
}

/** Applies `map`. A tensor's result is made by its own copy of tfjs, and is the only tensor made. */
export function mapArray(input: Tensor | readonly unknown[], map: (data: Data) => unknown): unknown {
  if (!isTensor(input)) return map(input as Data);
  const buffer = input.bufferSync();
  const result = map(flatten(input, buffer.values)) as Numbers | Flat<Numbers>;
  const { data, shape } = 'data' in result ? result : { data: result, shape: [result.length] };
  const values = data instanceof Float32Array ? data : new Float32Array(data);
  const sameSize = input.shape.reduce((size, length) => size * length) === values.length;
  const TensorBuffer = buffer.constructor as BufferClass;
  return new TensorBuffer(
    [...(sameSize && values.length > 0 ? input.shape : shape)],
    'float32',
    values,
  ).toTensor();
}
