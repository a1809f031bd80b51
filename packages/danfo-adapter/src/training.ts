import {
  createFitter,
  type Data,
  type Fitter,
  fit,
  type Model,
  methodInfo,
  needsAllRows,
  type Options,
  WhitenError,
} from '@whiten/core';
import { blockRows, forEachBlock } from './blocks.js';
import { readColumns } from './cells.js';
import { candidates, locate } from './selection.js';
import type { Settings } from './settings.js';
import { isUndecided, noNumericColumn, numericColumns, type Survey, surveyColumns } from './survey.js';
import { isUnnamed, type Table } from './table.js';
import { reworded } from './wording.js';

interface Sink {
  add(batch: Data, options: { weights?: ArrayLike<number> }): unknown;
  merge?: Fitter['merge'];
  finish: Fitter['finish'];
}

/**
 * Takes the first batch whole, as the core's `fit` does. Some methods cannot stream, and whitening is more accurate
 * on nearly dependent columns with a second look at the rows. A fitter follows along, in case more rows come.
 */
function createWholeFitter(options: Options): Sink {
  const streams = !needsAllRows(options);
  if (streams && !methodInfo(options.method ?? 'zca').whitening) return createFitter(options);
  const fitter = streams ? createFitter(options) : undefined;
  let model: Model | undefined;
  let batches = 0;
  return {
    add: (batch, { weights }) => {
      const whole = batches === 0 ? fit(batch, { ...options, weights }) : undefined;
      fitter?.add(batch, { weights });
      model = whole;
      batches++;
    },
    finish: () => model ?? (fitter as Fitter).finish(),
  };
}

/** How much of a stream is kept while some column has had only gaps, in case it turns out to be numeric. */
const HELD_CELLS = 1_000_000;

/** A fit in progress: it chooses the columns and feeds them to the core. A refused chunk leaves no trace. */
export class Training {
  readonly #settings: Settings;
  readonly #whole: boolean;
  #sink?: Sink;
  #names: readonly string[] = [];
  #survey?: Survey;
  /** Every chunk so far, or undefined once they are no longer kept. */
  #held?: Table[] = [];
  #cells = 0;

  /** With `whole`, the first batch is all the rows so far, and must be enough for a fit. */
  constructor(settings: Settings, whole = false) {
    this.#settings = settings;
    this.#whole = whole;
  }

  addArray(data: Data): void {
    const { options, columns, exclude, weights, fitted } = this.#settings;
    if (typeof weights === 'string' || (!this.#sink && ((columns && !fitted) || exclude.length > 0))) {
      throw new WhitenError(
        'columns',
        'Arrays and tensors have no column names to choose by. Pass a DataFrame.',
      );
    }
    const sink = this.#sink ?? this.#createSink({ ...options, featureNames: columns });
    reworded(() => sink.add(data, { weights }));
    this.#sink = sink;
    this.#held = undefined;
  }

  addTable(table: Table): void {
    if (this.#sink && this.#names.length === 0) {
      throw new WhitenError(
        'columns',
        'This fit began with an array or a tensor, and has no column names. Pass the values of the frame.',
      );
    }
    const { names, survey } = reworded(() => this.#choose(table), table.index);
    const undecided = survey !== undefined && isUndecided(survey);
    if (names.length === 0 && !undecided) throw noNumericColumn();
    const sink = names.length > this.#names.length ? this.#restart(table, names) : this.#sink;
    if (sink) this.#feed(sink, table, names);
    this.#sink = sink;
    this.#names = names;
    this.#survey = survey;
    this.#cells += table.rows.length * table.names.length;
    if (!undecided || this.#cells > HELD_CELLS) this.#held = undefined;
    this.#held?.push({ ...table, rows: table.rows.map((row) => [...row]), index: [...table.index] });
  }

  finish(): Model {
    if (this.#sink) return this.#sink.finish();
    throw this.#cells === 0 ? new WhitenError('shape', 'There are no rows to fit.') : noNumericColumn();
  }

  #createSink(options: Options): Sink {
    return this.#whole && !this.#sink ? createWholeFitter(options) : createFitter(options);
  }

  /** Columns join the features and never leave them: a word in one that has joined is an error. */
  #choose(table: Table): { names: readonly string[]; survey?: Survey } {
    if (this.#settings.columns) return { names: this.#settings.columns };
    const positions = candidates(table, this.#settings);
    if (table.series) {
      return { names: this.#names.length > 0 ? this.#names : positions.map((at) => table.names[at]) };
    }
    const chosen = new Set(this.#names);
    const others = positions.filter((position) => !chosen.has(table.names[position]));
    const survey = surveyColumns(table, others, this.#survey);
    const names = numericColumns(survey);
    return { names: names.length > chosen.size ? names : this.#names, survey };
  }

  /** A fitter for a wider set of columns, which has seen the earlier chunks. */
  #restart(table: Table, names: readonly string[]): Sink {
    if (!this.#held) {
      const column = names.findIndex((name) => !this.#names.includes(name));
      throw new WhitenError(
        'columns',
        'This chunk has numbers in ',
        { column, name: names[column] },
        ', which the earlier chunks left out of the fit. Start again and name the features in ',
        { option: 'columns' },
        '.',
      );
    }
    const featureNames = isUnnamed(table) ? undefined : names;
    const sink = reworded(() => this.#createSink({ ...this.#settings.options, featureNames }));
    for (const earlier of this.#held) this.#feed(sink, earlier, names);
    return sink;
  }

  #feed(sink: Sink, table: Table, names: readonly string[]): void {
    const { options, weights } = this.#settings;
    const weightsOf = (rows: Table): ArrayLike<number> | undefined =>
      typeof weights === 'string' ? readColumns(rows, locate(rows, [weights])).data : weights;
    reworded(() => {
      const positions = locate(table, names);
      if (!sink.merge || typeof weights === 'object' || table.rows.length <= blockRows(names.length)) {
        sink.add(readColumns(table, positions), { weights: weightsOf(table) });
        return;
      }
      // The blocks go to a fitter of their own, so that an error in a late one leaves `sink` as it was.
      const part = createFitter({ ...options, featureNames: isUnnamed(table) ? undefined : names });
      forEachBlock(table, positions, (values, block) => part.add(values, { weights: weightsOf(block) }));
      sink.merge(part);
    }, table.index);
  }
}
