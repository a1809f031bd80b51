import {
  checkOptionNames,
  type Model,
  type ModelJSON,
  methodInfo,
  needsAllRows,
  WhitenError,
} from '@whiten/core';
import { mapArray, toData } from './arrays.js';
import { assemble, type Plan } from './content.js';
import { checkInput, type Frame, type FrameClass, type Input, isFrame, type Transformed } from './input.js';
import { inOriginalOrder, renamedColumns, type Slot, sameColumns } from './layout.js';
import { type Match, matchTable } from './matching.js';
import { checkObject, type Settings } from './settings.js';
import { buildFrame, type Content, classOf, overwriteFrame, readTable, type Table } from './table.js';
import { Training } from './training.js';
import { reworded } from './wording.js';

export interface TransformOptions<InPlace extends boolean = boolean> {
  /** Change the frame itself and return nothing, as danfo's methods do. */
  inplace?: InPlace;
  /** Build the new frame in danfo's low-memory mode: quicker to make, slower to read by column. */
  lowMemoryMode?: boolean;
}

type Result<T, InPlace extends boolean> = InPlace extends true ? undefined : Transformed<T>;

function checkCall(data: Input, options: TransformOptions): void {
  checkInput(data);
  checkObject(options);
  checkOptionNames(options, isFrame(data) && !options.inplace ? ['inplace', 'lowMemoryMode'] : ['inplace']);
  for (const [option, value] of Object.entries(options)) {
    if (value === undefined || typeof value === 'boolean') continue;
    throw new WhitenError('option', { option }, ' must be true or false.');
  }
  if (options.inplace && !isFrame(data)) {
    throw new WhitenError('option', { option: 'inplace' }, ' needs a DataFrame or a Series.');
  }
}

/** What `Whitener`, `StandardScaler` and `MinMaxScaler` have in common. */
export class Estimator {
  readonly #settings: Settings;
  #training?: Training;
  #model?: Model;
  /** The columns of the frame that was fitted, for putting them back in order. */
  #columns: readonly string[] = [];
  /** The class of the last DataFrame seen. */
  protected frameClass?: FrameClass;

  protected constructor(settings: Settings) {
    this.#settings = settings;
    this.#model = settings.fitted;
  }

  /** The core model, which every Whiten package accepts. */
  get fitted(): Model {
    this.#model ??= this.#training?.finish();
    if (this.#model) return this.#model;
    throw new WhitenError(
      'state',
      'Nothing is fitted yet. Call fit or partialFit, or pass ',
      { option: 'fitted' },
      '.',
    );
  }

  /** Fits afresh. After an error, the earlier fit still stands. */
  fit(data: Input): this {
    const training = new Training(this.#settings, true);
    const table = this.#add(training, data);
    this.#model = training.finish();
    this.#training = needsAllRows(this.#settings.options) ? undefined : training;
    this.#columns = [...(table?.columns ?? [])];
    return this;
  }

  /** Adds rows to the fit, as few as one at a time. */
  partialFit(data: Input): this {
    const { options, weights } = this.#settings;
    if (weights !== undefined && typeof weights !== 'string') {
      throw new WhitenError('option', { option: 'weights' }, ' must name a column for partialFit.');
    }
    if (this.#model && !this.#training && !needsAllRows(options)) {
      throw new WhitenError(
        'state',
        'A model passed as ',
        { option: 'fitted' },
        ' cannot take more rows. Call fit.',
      );
    }
    const training = this.#training ?? new Training(this.#settings);
    const table = this.#add(training, data);
    if (!this.#training) this.#columns = [...(table?.columns ?? [])];
    this.#training = training;
    this.#model = undefined;
    return this;
  }

  transform<T extends Input, InPlace extends boolean = false>(
    data: T,
    options: TransformOptions<InPlace> = {},
  ): Result<T, InPlace> {
    checkCall(data, options);
    return this.#apply(data, options, false) as Result<T, InPlace>;
  }

  fitTransform<T extends Input, InPlace extends boolean = false>(
    data: T,
    options: TransformOptions<InPlace> = {},
  ): Result<T, InPlace> {
    checkCall(data, options);
    const earlier = [this.#model, this.#training, this.#columns] as const;
    try {
      return this.fit(data).#apply(data, options, false) as Result<T, InPlace>;
    } catch (error) {
      [this.#model, this.#training, this.#columns] = earlier;
      throw error;
    }
  }

  /** Undoes `transform`. A scaler also takes a frame that has only some of its columns. */
  inverseTransform<T extends Input, InPlace extends boolean = false>(
    data: T,
    options: TransformOptions<InPlace> = {},
  ): Result<T, InPlace> {
    checkCall(data, options);
    return this.#apply(data, options, true) as Result<T, InPlace>;
  }

  /** The core model's JSON. Pass it, or its text, as `fitted`. */
  toJSON(): ModelJSON {
    return this.fitted.toJSON();
  }

  #read(frame: Frame): Table {
    const table = readTable(frame);
    if (!table.series) this.frameClass = classOf(frame);
    return table;
  }

  #add(training: Training, data: Input): Table | undefined {
    checkInput(data);
    if (!isFrame(data)) {
      training.addArray(toData(data));
      return undefined;
    }
    const table = this.#read(data);
    training.addTable(table);
    return table;
  }

  #apply(data: Input, options: TransformOptions, inverse: boolean): unknown {
    const fitted = this.fitted;
    const direction = inverse ? 'inverseTransform' : 'transform';
    if (!isFrame(data)) return mapArray(data, (values) => reworded(() => fitted[direction](values)));
    const table = this.#read(data);
    const make = (byColumn: boolean): Content => {
      const match = matchTable(fitted, table, this.#settings, inverse);
      const plan: Plan = {
        positions: match.positions,
        slots: this.#arrange(table, match, inverse, options),
        map: (inputs) =>
          match.model[direction](inputs, { out: fitted.inputs === fitted.outputs ? inputs : undefined }),
      };
      return assemble(table, plan, byColumn);
    };
    return reworded(
      () =>
        options.inplace
          ? overwriteFrame(data, table, make)
          : buildFrame(data, table, make, options.lowMemoryMode),
      table.index,
    );
  }

  #arrange(table: Table, { model, positions }: Match, inverse: boolean, options: TransformOptions): Slot[] {
    if (!methodInfo(model.method).principal) return sameColumns(table, positions);
    if (options.inplace) {
      const method = { option: 'method', value: model.method };
      throw new WhitenError('option', { option: 'inplace' }, ' cannot rename columns, as ', method, ' does.');
    }
    // Features without names are numbered, as danfo numbers columns.
    const names = (inverse ? model.featureNames : model.outputNames) ?? model.centre.map((_, j) => String(j));
    const slots = renamedColumns(table, positions, names);
    return inverse ? inOriginalOrder(slots, this.#columns) : slots;
  }
}
