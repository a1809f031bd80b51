import { WhitenError } from '../errors.js';
import { type FloatArray, isFloatArray, isList, isSingle, type List } from './forms.js';
import { Table } from './table.js';

type Writable = number[] | FloatArray;

/** Receives blocks of results, and holds them in the form of the input. */
export class Sink {
  /** What the caller gets back. */
  readonly result: unknown;
  readonly single: boolean;
  /** Whether the output is the input's own list. */
  readonly inPlace: boolean = false;
  /** The whole output, where it is one row-major typed array. */
  readonly direct: FloatArray | undefined;
  readonly #table: Table;
  readonly #columns: number;
  readonly #lists: Writable[];
  /** Copied to make each plain row, which is faster than growing one. */
  #template: number[] | undefined;

  constructor(table: Table, columns: number, out?: unknown) {
    const { form, rows, transposed } = table;
    const outer = transposed ? columns : rows;
    const inner = transposed ? rows : columns;
    this.#table = table;
    this.#columns = columns;
    if (out === undefined) {
      this.single = table.single;
      if (form !== 'lines') this.#lists = [this.#create(outer * inner)];
      else if (transposed) this.#lists = Array.from({ length: outer }, () => this.#create(inner));
      else this.#lists = new Array(outer);
    } else {
      this.#lists = checkOut(out, table, outer, inner);
      this.single = this.#lists.some(isSingle);
      this.inPlace = form !== 'lines' && overlaps(this.#lists[0], table, columns);
    }
    const [first] = this.#lists;
    this.direct = form !== 'lines' && !transposed && isFloatArray(first) ? first : undefined;
    if (form === 'flat')
      this.result = out !== undefined && !isList(out) ? out : { data: first, shape: [outer, inner] };
    else this.result = form === 'lines' ? this.#lists : first;
  }

  /** Takes `count` row-major samples from the front of `block`. */
  write(start: number, count: number, block: FloatArray): void {
    const { form, rows, transposed } = this.#table;
    const columns = this.#columns;
    const lists = this.#lists;
    if (transposed) {
      for (let j = 0; j < columns; j++) {
        if (form === 'lines') scatter(block, j, columns, count, lists[j], start);
        else scatter(block, j, columns, count, lists[0], j * rows + start);
      }
    } else if (form === 'lines') {
      for (let i = 0; i < count; i++) {
        lists[start + i] ??= this.#create(columns);
        scatter(block, i * columns, 1, columns, lists[start + i], 0);
      }
    } else if (this.direct && count * columns > 64) {
      this.direct.set(block.subarray(0, count * columns), start * columns);
    } else {
      scatter(block, 0, 1, count * columns, lists[0], start * columns);
    }
  }

  #create(length: number): Writable {
    if (!Array.isArray(this.#table.lists[0]))
      return this.single ? new Float32Array(length) : new Float64Array(length);
    if (this.#table.form !== 'lines') return doubles(length);
    this.#template ??= doubles(length);
    return this.#template.slice();
  }
}

/** A plain array that the engine stores as unboxed doubles from the start. */
function doubles(length: number): number[] {
  const list: number[] = new Array(length);
  for (let i = 0; i < length; i++) list[i] = Number.NaN;
  return list;
}

/** Plain and typed arrays have a loop each, which keeps both loops specialized. */
function scatter(
  block: FloatArray,
  from: number,
  step: number,
  count: number,
  list: Writable,
  to: number,
): void {
  if (Array.isArray(list)) for (let k = 0; k < count; k++) list[to + k] = block[from + k * step];
  else for (let k = 0; k < count; k++) list[to + k] = block[from + k * step];
}

function checkOut(out: unknown, { form }: Table, outer: number, inner: number): Writable[] {
  const holds = (list: unknown, length: number): boolean =>
    (Array.isArray(list) || isFloatArray(list)) && list.length === length;
  if (form === 'lines') {
    if (Array.isArray(out) && out.length === outer && Array.from(out).every((line) => holds(line, inner)))
      return out;
  } else if (isList(out)) {
    if (holds(out, outer * inner) && !isList(out[0])) return [out as Writable];
  } else if (form === 'flat') {
    const { lists, rows } = new Table(out);
    if (rows === outer && holds(lists[0], outer * inner)) return lists as Writable[];
  }
  throw new WhitenError(
    'shape',
    { option: 'out' },
    ` must have the form of the data and hold ${outer} x ${inner} values, in plain, Float32 or Float64 arrays.`,
  );
}

/** An overlap is safe only where each row is read before its place is written. */
function overlaps(out: Writable, table: Table, columns: number): boolean {
  const input: List = table.lists[0];
  if (!ArrayBuffer.isView(out) || !ArrayBuffer.isView(input)) return out === input;
  const apart =
    out.byteOffset >= input.byteOffset + input.byteLength ||
    input.byteOffset >= out.byteOffset + out.byteLength;
  if (out.buffer !== input.buffer || apart) return false;
  if (
    out.byteOffset === input.byteOffset &&
    out.BYTES_PER_ELEMENT === input.BYTES_PER_ELEMENT &&
    columns <= table.columns
  )
    return true;
  throw new WhitenError(
    'shape',
    { option: 'out' },
    ' overlaps the data in part. Use the data itself, or separate memory.',
  );
}
