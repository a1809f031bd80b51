import { plural, show, WhitenError } from '../errors.js';
import { cellError } from './cells.js';
import { type FloatArray, isFloatArray, isList, isSingle, type List, typedKind } from './forms.js';

/** Relative rounding errors. */
export const DOUBLE_PRECISION = 2 ** -53;
const SINGLE_PRECISION = 2 ** -24;

interface Layout {
  featuresIn?: 'columns' | 'rows';
  featureNames?: readonly string[];
  /** Whether a bare list is one row rather than one column. */
  listIsRow?: boolean;
}

/** Any form of data, read as blocks of samples. Rows are samples here, however the data is stored. */
export class Table {
  readonly form: 'flat' | 'lines' | 'list';
  readonly rows: number;
  readonly columns: number;
  /** Whether features are stored in rows. */
  readonly transposed: boolean;
  readonly single: boolean;
  readonly names: readonly string[] | undefined;
  /** One list for each stored row in the form `lines`, and otherwise one list of everything. */
  readonly lists: readonly List[];

  constructor(data: unknown, { featuresIn, featureNames, listIsRow }: Layout = {}) {
    let outer: number;
    let inner: number;
    if (Array.isArray(data) && isList(data[0])) {
      this.form = 'lines';
      this.lists = data;
      outer = data.length;
      inner = data[0].length;
    } else if (isList(data)) {
      this.form = 'list';
      this.lists = [data];
      const isRow = listIsRow && data.length > 0;
      outer = isRow ? 1 : data.length;
      inner = isRow ? data.length : 1;
    } else {
      const flat = checkFlat(data);
      this.form = 'flat';
      this.lists = [flat.data];
      outer = flat.shape[0];
      inner = flat.shape[1];
    }
    this.transposed = featuresIn === 'rows' && this.form !== 'list';
    this.rows = this.transposed ? inner : outer;
    this.columns = this.transposed ? outer : inner;
    this.single = isSingle(this.lists[0]) && this.lists.every(isSingle);
    this.names = featureNames;
  }

  get precision(): number {
    return this.single ? SINGLE_PRECISION : DOUBLE_PRECISION;
  }

  /** Whether `read` gives views, and so needs no buffer. */
  get isDirect(): boolean {
    return this.form !== 'lines' && !this.transposed && isFloatArray(this.lists[0]);
  }

  /** Row-major samples with gaps as NaN: a view of the data where it has that layout, or else `buffer`, filled. */
  read(start: number, count: number, buffer: Float64Array): FloatArray {
    const { rows, columns, lists } = this;
    if (this.form === 'lines') {
      if (this.transposed) {
        for (let j = 0; j < columns; j++)
          this.#gather(this.#line(j, rows), start, count, buffer, j, columns, start);
      } else {
        for (let i = 0; i < count; i++)
          this.#gather(this.#line(start + i, columns), 0, columns, buffer, i * columns, 1, start);
      }
    } else if (this.transposed) {
      for (let j = 0; j < columns; j++)
        this.#gather(lists[0], j * rows + start, count, buffer, j, columns, start);
    } else if (isFloatArray(lists[0])) {
      return count === rows ? lists[0] : lists[0].subarray(start * columns, (start + count) * columns);
    } else {
      this.#gather(lists[0], start * columns, count * columns, buffer, 0, 1, start);
    }
    return buffer;
  }

  #line(index: number, length: number): List {
    const line = this.lists[index];
    if (isList(line) && line.length === length) return line;
    const place = this.transposed ? { column: index, name: this.names?.[index] } : { row: index };
    const fault = isList(line)
      ? ` has ${plural(line.length, 'value')} where the first has ${length}. Make them equally long, with NaN for a missing value.`
      : ` is ${show(line)}, where an array of ${plural(length, 'number')} was expected.`;
    throw new WhitenError('shape', place, fault);
  }

  /** Plain and typed arrays have a loop each, which keeps both loops specialized. */
  #gather(
    list: List,
    from: number,
    count: number,
    buffer: Float64Array,
    to: number,
    step: number,
    start: number,
  ): void {
    if (Array.isArray(list)) {
      for (let k = from, at = to; k < from + count; k++, at += step) {
        const value: unknown = list[k];
        buffer[at] = typeof value === 'number' ? value : this.#unusual(value, start, at);
      }
    } else if (step === 1 && !typedKind(list)?.startsWith('Big')) {
      buffer.set(
        count === list.length ? (list as FloatArray) : (list as FloatArray).subarray(from, from + count),
        to,
      );
    } else {
      for (let k = from, at = to; k < from + count; k++, at += step) buffer[at] = Number(list[k]);
    }
  }

  #unusual(value: unknown, start: number, at: number): number {
    if (value === null || value === undefined) return Number.NaN;
    if (typeof value === 'bigint') return Number(value);
    throw cellError(
      'value',
      this,
      start,
      at,
      ` is ${show(value)}, not a number. Convert it, or use NaN for a missing value.`,
    );
  }
}

function checkFlat(value: unknown): { data: List; shape: number[] } {
  const { data, shape } = (value ?? {}) as { data?: unknown; shape?: unknown };
  if (!isList(data)) {
    throw new WhitenError(
      'shape',
      `Data must be an array of rows, a list of numbers or { data, shape }, but got ${show(value)}.`,
    );
  }
  if (
    !Array.isArray(shape) ||
    shape.length !== 2 ||
    !shape.every((size) => Number.isInteger(size) && size >= 0)
  ) {
    throw new WhitenError('shape', `The shape must be [rows, columns], but got ${show(shape)}.`);
  }
  if (shape[0] * shape[1] !== data.length) {
    throw new WhitenError(
      'shape',
      `The shape ${show(shape)} needs ${plural(shape[0] * shape[1], 'value')}, but the data has ${data.length}.`,
    );
  }
  return { data, shape };
}
