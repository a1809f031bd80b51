import { isList } from '../data/forms.js';
import { show, WhitenError } from '../errors.js';
import { fromRows, type Matrix, toList } from '../linalg/matrix.js';
import { type CheckedOptions, checkOptions, checkWidth, type Options } from '../options.js';

export const FORMAT_VERSION = 1;

/** Reads the fields of a saved model or fitter, and names the first one that is damaged. */
export class Stored {
  readonly #fields: Record<string, unknown>;
  readonly #noun: string;

  /** Takes JSON text, its parsed form, or the live object, which may come from another copy of this package. */
  constructor(json: unknown, noun: 'model' | 'fitter') {
    this.#noun = noun;
    const value = typeof json === 'string' ? this.#parse(json) : json;
    const fields = (value ?? {}) as Record<string, unknown>;
    this.#fields = (typeof fields.toJSON === 'function' ? fields.toJSON() : fields) ?? {};
    const { format, version } = this.#fields;
    if (format !== `whiten-${noun}`) {
      throw new WhitenError(
        'format',
        `This is not a saved Whiten ${noun}: its "format" is ${show(format)}, not "whiten-${noun}".`,
      );
    }
    if (this.whole('version', 1, Infinity) > FORMAT_VERSION) {
      throw new WhitenError(
        'format',
        `The ${noun} has format version ${version}, and this release reads up to ${FORMAT_VERSION}. Upgrade Whiten.`,
      );
    }
  }

  #parse(text: string): unknown {
    try {
      return JSON.parse(text.replace(/^\uFEFF/, ''));
    } catch (cause) {
      throw new WhitenError(
        'format',
        `The saved ${this.#noun} is not valid JSON, and may be cut short (${(cause as Error).message}).`,
      );
    }
  }

  damaged(fault: string): WhitenError {
    return new WhitenError('format', `The saved ${this.#noun} is damaged: ${fault}`);
  }

  has(field: string): boolean {
    return this.#fields[field] !== undefined;
  }

  lengthOf(field: string): number {
    const value = this.#fields[field];
    if (isList(value)) return value.length;
    throw this.damaged(`"${field}" must be a list, but is ${show(value)}.`);
  }

  /** The options, checked against the number of features where that is known. */
  options(width?: number): CheckedOptions {
    const { method, options, featureNames } = this.#fields;
    if (typeof method !== 'string' || typeof options !== 'object' || options === null || isList(options)) {
      throw this.damaged('it needs a "method" and its "options".');
    }
    try {
      const checked = checkOptions({ ...options, method, featureNames } as Options);
      if (width !== undefined) checkWidth(checked, width);
      return checked;
    } catch (cause) {
      throw this.damaged((cause as Error).message);
    }
  }

  number(field: string, least: number, most: number = Number.MAX_VALUE): number {
    return this.#check(`"${field}"`, this.#fields[field], least, most);
  }

  whole(field: string, least: number, most: number): number {
    const value = this.number(field, least, most);
    if (Number.isInteger(value)) return value;
    throw this.damaged(`"${field}" must be a whole number, but is ${value}.`);
  }

  list(
    field: string,
    length: number,
    least: number = -Number.MAX_VALUE,
    most: number = Number.MAX_VALUE,
  ): number[] {
    return toList(this.#checkList(`"${field}"`, this.#fields[field], length, least, most));
  }

  matrix(field: string, rows: number, columns: number): Matrix {
    if (this.lengthOf(field) !== rows)
      throw this.damaged(`"${field}" must have ${rows} rows, but has ${this.lengthOf(field)}.`);
    const lines = Array.from(this.#fields[field] as unknown[], (row, i) =>
      this.#checkList(`"${field}"[${i}]`, row, columns, -Number.MAX_VALUE, Number.MAX_VALUE),
    );
    return fromRows(lines, columns);
  }

  #checkList(place: string, list: unknown, length: number, least: number, most: number): ArrayLike<number> {
    if (!isList(list) || list.length !== length)
      throw this.damaged(`${place} must be a list of ${length} numbers, but is ${show(list)}.`);
    for (let i = 0; i < length; i++) {
      const value = list[i];
      if (typeof value !== 'number' || !(value >= least && value <= most))
        this.#check(`${place}[${i}]`, value, least, most);
    }
    return list as ArrayLike<number>;
  }

  #check(place: string, value: unknown, least: number, most: number): number {
    if (typeof value === 'number' && value >= least && value <= most) return value;
    throw this.damaged(
      `${place} is ${show(value)}, ${typeof value === 'number' ? 'which is out of range' : 'not a number'}.`,
    );
  }
}

/** The fields that begin a saved model or fitter. */
export interface Header<Format extends string> {
  format: Format;
  version: typeof FORMAT_VERSION;
  method: CheckedOptions['method'];
  options: Omit<Options, 'method' | 'featureNames' | 'weights' | 'featuresIn'>;
  featureNames?: string[];
}

export function header<Format extends string>(
  format: Format,
  { method, featureNames, ...options }: CheckedOptions,
): Header<Format> {
  return {
    format,
    version: FORMAT_VERSION,
    method,
    options: JSON.parse(JSON.stringify(options)),
    ...(featureNames && { featureNames: [...featureNames] }),
  };
}
