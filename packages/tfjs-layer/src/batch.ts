import { type Data, WhitenError } from '@whiten/core';
import type { Tf } from './host.js';
import { showShape } from './shapes.js';
import type { Nested } from './types.js';

/** A tensor or an array given to `adapt`. */
export interface Batch {
  shape: readonly number[];
  /** Its values as rows of this width. Those of a float32 tensor stay Float32. */
  rows(width: number): Data;
}

/** tfjs would cast text to numbers, and drop an imaginary part, without a word. */
export function checkReal({ dtype }: { dtype: string }, receiver: string): void {
  if (dtype !== 'string' && dtype !== 'complex64') return;
  throw new WhitenError('value', `${receiver} needs real numbers, but got a tensor of type ${dtype}.`);
}

export async function readBatch(tf: Tf, value: unknown): Promise<Batch> {
  if (value instanceof tf.Tensor) {
    checkReal(value, 'adapt');
    return flatBatch(await value.data(), value.shape);
  }
  if (typeof value === 'number') return flatBatch(Float64Array.of(value), []);
  if (isList(value)) return nestedBatch(value);
  const { data, shape } = (value ?? {}) as { data?: unknown; shape?: unknown };
  if (ArrayBuffer.isView(data) && Array.isArray(shape)) {
    const { length } = data as Float64Array;
    if (shape.reduce((product, size) => product * size, 1) === length) return flatBatch(data, shape);
    throw new WhitenError(
      'shape',
      `The data has ${length} values, which does not fit the shape ${showShape(shape)}.`,
    );
  }
  const found =
    value && typeof value === 'object'
      ? `an object with keys ${Object.keys(value).join(', ')}`
      : String(value);
  throw new WhitenError(
    'shape',
    `adapt takes a tensor, arrays of numbers, or a tf.data.Dataset of those or of { xs, ys }, but got ${found}. `,
    'Map named columns or several inputs to one array first.',
  );
}

/** tf.dispose would visit every number of the arrays in an element. */
export function disposeElement(tf: Tf, value: unknown): void {
  if (value instanceof tf.Tensor) value.dispose();
  else if (typeof value === 'object' && value !== null && !(isList(value) && typeof value[0] === 'number')) {
    for (const part of Object.values(value)) disposeElement(tf, part);
  }
}

function flatBatch(values: ArrayBufferView, shape: readonly number[]): Batch {
  const data = values as Float64Array;
  return { shape, rows: (width) => ({ data, shape: [data.length / width, width] }) };
}

function isList(value: unknown): value is Nested {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

function nestedBatch(list: Nested): Batch {
  const shape: number[] = [];
  for (let part: unknown = list; isList(part); part = part[0]) shape.push(part.length);
  return {
    shape,
    rows(width: number): Data {
      if (shape.length === 1) return (width === 1 ? list : [list]) as Data;
      if (shape.length === 2 && shape[1] === width) return list as Data;
      // Cells are moved as they are, for the core to judge: a typed array would turn null into 0.
      const rows: unknown[][] = [];
      const visit = (part: unknown, path: number[]): void => {
        if (!isList(part) || part.length !== shape[path.length]) {
          throw new WhitenError(
            'shape',
            `The data is ragged: the entry at ${showShape(path)} is not a list of ${shape[path.length]}, as the first is.`,
          );
        }
        for (let i = 0; i < part.length; i++) {
          if (path.length + 1 < shape.length) visit(part[i], [...path, i]);
          else if (rows.length > 0 && rows[rows.length - 1].length < width)
            rows[rows.length - 1].push(part[i]);
          else rows.push([part[i]]);
        }
      };
      visit(list, []);
      return rows as Data;
    },
  };
}
