import { checkCells, hasGap, MAX_VALUE } from '../data/cells.js';
import type { Data } from '../data/forms.js';
import { Table } from '../data/table.js';
import { checkWeights, type Weights } from '../data/weights.js';
import { plural, WhitenError } from '../errors.js';
import { solve } from '../methods/solve.js';
import { Model } from '../model/model.js';
import {
  type CheckedOptions,
  checkCallOptions,
  checkOptions,
  checkWidth,
  DEFAULTS,
  methodInfo,
  needsAllRows,
  type Options,
} from '../options.js';
import { mergeSummaries, summarize } from '../statistics/summarize.js';
import type { Summary } from '../statistics/summary.js';
import { type FitterJSON, readFitter, writeFitter } from './fitter-format.js';

/** Small batches wait here, because each summary has a fixed cost that grows with the features. */
interface Pending {
  values: Float64Array;
  weights: Float64Array;
  rows: number;
  /** The weight of the rows that will count. */
  count: number;
  weighted: boolean;
  precision: number;
}

/** Fits from batches, in memory that does not grow with the rows. A call that throws leaves it as it was. */
export class Fitter {
  readonly #options: CheckedOptions;
  #columns: number | undefined;
  #summary: Summary | undefined;
  #pending: Pending | undefined;

  constructor(options: CheckedOptions, summary?: Summary) {
    if (options.weights)
      throw new WhitenError('option', { option: 'weights' }, ' belong to a batch. Pass them to add.');
    if (needsAllRows(options)) {
      const [option, alternative] =
        options.method === 'robust' ? (['method', 'standard'] as const) : (['shrinkage', 'oas'] as const);
      throw new WhitenError(
        'option',
        { option, value: options[option] },
        ' needs all the rows at once, so it cannot stream. Use ',
        { option, value: alternative },
        ', or fit on rows held in memory.',
      );
    }
    if (options.featureNames) checkWidth(options, options.featureNames.length);
    this.#options = options;
    this.#summary = summary;
    this.#columns = summary?.present.length ?? options.featureNames?.length;
  }

  /** The number of rows that count so far, or their total weight. */
  get count(): number {
    return (this.#summary?.count ?? 0) + (this.#pending?.count ?? 0);
  }

  /** A bare list is one row once the fitter is known to have several features, and otherwise one column. */
  add(batch: Data, options: Pick<Options, 'weights' | 'featuresIn'> = {}): this {
    const { weights, featuresIn = this.#options.featuresIn } = checkCallOptions(options, [
      'weights',
      'featuresIn',
    ]);
    const table = new Table(batch, {
      featuresIn,
      featureNames: this.#options.featureNames,
      listIsRow: (this.#columns ?? 1) > 1,
    });
    checkWeights(weights, table.rows);
    if (table.rows === 0) return this;
    this.#checkColumns(table.columns, 'batch');
    if (2 * table.rows <= this.#capacity(table.columns)) this.#hold(table, weights);
    else this.#absorb(summarize(table, weights, this.#options));
    this.#columns = table.columns;
    return this;
  }

  /** Adds the rows of another fitter with the same options, live or saved, which is not changed. */
  merge(other: Fitter | FitterJSON | string): this {
    if (!(other instanceof Fitter)) return this.merge(loadFitter(other));
    if (other === this) throw new WhitenError('state', 'A fitter cannot merge with itself.');
    for (const option of methodInfo(this.#options.method).options) {
      const [own, theirs] = [this.#options, other.#options].map(
        (options) => options[option] ?? DEFAULTS[option],
      );
      if (option === 'featuresIn' || JSON.stringify(own) === JSON.stringify(theirs)) continue;
      throw new WhitenError(
        'option',
        'The fitters differ in ',
        { option },
        '. Create both with the same options.',
      );
    }
    const part = other.#settled();
    if (!part) return this;
    this.#checkColumns(part.present.length, 'other fitter');
    this.#summary = mergeSummaries(this.#summary, part);
    this.#columns = part.present.length;
    return this;
  }

  /** The model of the rows so far. More can be added afterwards. */
  finish(): Model {
    const summary = this.#settled();
    if (!summary) throw new WhitenError('shape', 'There are no rows to fit.');
    return new Model(solve(summary, this.#options), this.#options);
  }

  toJSON(): FitterJSON {
    return writeFitter(this.#options, this.#settled());
  }

  #checkColumns(columns: number, source: string): void {
    if (this.#columns === undefined) checkWidth(this.#options, columns);
    else if (columns !== this.#columns) {
      throw new WhitenError(
        'shape',
        `The fitter has ${plural(this.#columns, 'feature')}, but the ${source} has ${columns}.`,
      );
    }
  }

  #capacity(columns: number): number {
    return Math.max(2, Math.min(1024, Math.floor(2 ** 21 / columns)));
  }

  #hold(table: Table, weights: Weights): void {
    const { rows, columns } = table;
    const capacity = this.#capacity(columns);
    if (this.#pending && this.#pending.rows + rows > capacity) this.#settled();
    const pending = this.#pending ?? {
      values: new Float64Array(capacity * columns),
      weights: new Float64Array(capacity),
      rows: 0,
      count: 0,
      weighted: false,
      precision: 0,
    };
    const room = pending.values.subarray(pending.rows * columns);
    const block = table.read(0, rows, room);
    const { method, missing = 'error' } = this.#options;
    const hasGaps = checkCells(table, block, 0, rows, {
      allowGaps: missing !== 'error' || !methodInfo(method).whitening,
      limit: MAX_VALUE,
    });
    if (block !== room) room.set(block);
    for (let i = 0; i < rows; i++) {
      const weight = weights ? weights[i] : 1;
      pending.weights[pending.rows++] = weight;
      if (!(hasGaps && missing === 'skip' && hasGap(block, i, columns))) pending.count += weight;
    }
    pending.weighted ||= weights !== undefined;
    pending.precision = Math.max(pending.precision, table.precision);
    this.#pending = pending;
  }

  /** The summary, with the waiting rows in it. */
  #settled(): Summary | undefined {
    const pending = this.#pending;
    if (pending && pending.rows > 0) {
      const { values, weights, rows, weighted, precision } = pending;
      const columns = values.length / weights.length;
      const table = new Table({ data: values.subarray(0, rows * columns), shape: [rows, columns] });
      this.#absorb({ ...summarize(table, weighted ? weights : undefined, this.#options), precision });
      Object.assign(pending, { rows: 0, count: 0, weighted: false });
    }
    return this.#summary;
  }

  #absorb(part: Summary): void {
    this.#summary = this.#summary ? mergeSummaries(this.#summary, part) : part;
  }
}

export function createFitter(options?: Options): Fitter {
  return new Fitter(checkOptions(options));
}

/** Opens a saved fitter: JSON text, its parsed form, or a fitter, which is copied. */
export function loadFitter(json: unknown): Fitter {
  const { options, summary } = readFitter(json);
  return new Fitter(options, summary);
}
