// danfo's and tfjs's types are described by their shape, so that they fit whichever build is installed, or none.
import { WhitenError } from '@whiten/core';

/** A row label or a column name. */
export type Label = string | number;

/** A DataFrame or Series of danfojs or danfojs-node. */
export interface Frame {
  readonly values: readonly unknown[];
  readonly index: readonly Label[];
  readonly columns: readonly string[];
  readonly dtypes: readonly string[];
  readonly ndim: number;
  print(): void;
}

/** The DataFrame or Series class itself. */
export type FrameClass<F extends Frame = Frame> = new (
  values: unknown[],
  options: { index?: Label[]; columns?: string[]; dtypes?: string[]; config?: object },
) => F;

/** A TensorFlow.js tensor. */
export interface Tensor {
  readonly shape: readonly number[];
  readonly dtype: string;
  bufferSync(): { values: unknown; toTensor(): unknown };
}

/** A DataFrame, a Series, a tensor, a list of numbers or an array of rows. */
export type Input = Frame | Tensor | readonly unknown[];

/** Output has the form of the input. */
export type Transformed<T> = T extends readonly (readonly unknown[])[]
  ? number[][]
  : T extends readonly unknown[]
    ? number[]
    : T;

/** Looks at the prototype, since a column can shadow any member of the frame itself. */
function hasMethod(value: unknown, name: string): boolean {
  return typeof value === 'object' && value !== null && name in (Object.getPrototypeOf(value) ?? {});
}

/** `instanceof` would not do even with danfo imported: `readCSV` and `head` return base classes. */
export function isFrame(data: unknown): data is Frame {
  return hasMethod(data, '$setValues');
}

export function isTensor(data: unknown): data is Tensor {
  return hasMethod(data, 'bufferSync');
}

export function checkInput(data: unknown): void {
  if (isFrame(data) || isTensor(data) || Array.isArray(data)) return;
  const found = data instanceof Promise ? 'a promise: await it first' : data === null ? 'null' : typeof data;
  throw new WhitenError('shape', `Expected a DataFrame, a Series, an array or a tensor, but got ${found}.`);
}
