export type FloatArray = Float32Array | Float64Array;

export type NumericArray =
  | FloatArray
  | Int8Array
  | Int16Array
  | Int32Array
  | Uint8Array
  | Uint8ClampedArray
  | Uint16Array
  | Uint32Array
  | BigInt64Array
  | BigUint64Array;

/** One row or one column. NaN, null and undefined are missing values. */
export type List = readonly (number | null | undefined)[] | NumericArray;

/** Row-major values and their `[rows, columns]`. */
export interface Flat<Values = NumericArray> {
  data: Values;
  shape: readonly [rows: number, columns: number];
}

/** Like `Flat`, but a shape that TypeScript inferred as `number[]` is accepted too. */
export interface FlatInput<Values = List> {
  data: Values;
  shape: readonly number[];
}

export type Data = readonly List[] | FlatInput | List;

/** An array over a buffer of its own, spelled so that every version of TypeScript understands it. */
type Fresh<Values extends FloatArray> = ReturnType<Values['slice']>;

type ListOutput<L> = L extends Float32Array
  ? Fresh<Float32Array>
  : L extends NumericArray
    ? Fresh<Float64Array>
    : number[];

/** Output has the form of the input. Float32 stays Float32, and other typed arrays give Float64. */
export type Output<D> = D extends List
  ? ListOutput<D>
  : D extends readonly (infer Row)[]
    ? ListOutput<Row>[]
    : D extends FlatInput<infer Values>
      ? { data: ListOutput<Values>; shape: [rows: number, columns: number] }
      : never;

const typedArrayTag = Object.getOwnPropertyDescriptor(
  Object.getPrototypeOf(Uint8Array.prototype),
  Symbol.toStringTag,
)?.get as (this: unknown) => string | undefined;

/** `'Float32Array'` and so on, also for arrays of another realm (a frame, a test sandbox). Undefined for the rest. */
export function typedKind(value: unknown): string | undefined {
  return typedArrayTag.call(value);
}

export function isList(value: unknown): value is List {
  return Array.isArray(value) || typedKind(value) !== undefined;
}

export function isSingle(value: unknown): value is Float32Array {
  return typedKind(value) === 'Float32Array';
}

export function isFloatArray(value: unknown): value is FloatArray {
  const kind = typedKind(value);
  return kind === 'Float64Array' || kind === 'Float32Array';
}
