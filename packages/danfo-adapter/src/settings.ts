import {
  checkOptionNames,
  checkOptions,
  loadModel,
  type MessagePart,
  type Method,
  type Model,
  type ModelJSON,
  OPTION_NAMES,
  type Options,
  WhitenError,
} from '@whiten/core';
import type { Label } from './input.js';

export interface WhitenerOptions extends Omit<Options, 'featureNames' | 'featuresIn' | 'weights'> {
  /** The features, in the order that the model takes them, or `'numeric'` for every column of numbers. */
  columns?: readonly Label[] | 'numeric';
  /** Take every column of numbers but these. */
  exclude?: readonly Label[];
  /** The name of a column of frequency weights or, for `fit`, one weight per row. */
  weights?: string | ArrayLike<number>;
  /** A model of any Whiten package, its JSON or its JSON text, to use without fitting. */
  fitted?: Model | ModelJSON | string;
}

/** The options, checked. */
export interface Settings {
  /** Those for the core. */
  readonly options: Options;
  /** Undefined where the cells decide. */
  readonly columns?: readonly string[];
  readonly exclude: readonly string[];
  readonly weights?: string | ArrayLike<number>;
  readonly fitted?: Model;
}

const NOT_FOR_FRAMES = ['featureNames', 'featuresIn'] as const;
const OPTIONS = ['columns', 'exclude', 'fitted', ...OPTION_NAMES].filter(
  (option) => !NOT_FOR_FRAMES.some((other) => other === option),
);

function optionError(option: string, ...problem: MessagePart[]): WhitenError {
  return new WhitenError('option', { option }, ...problem);
}

export function checkObject(given: unknown): void {
  if (typeof given === 'object' && given !== null && Object.getPrototypeOf(given)?.length === undefined)
    return;
  throw new WhitenError(
    'option',
    "The options must be an object, such as { columns: ['height', 'weight'] }.",
  );
}

function readNames(option: string, labels: unknown, expected: string): string[] {
  if (!Array.isArray(labels) || !labels.every((label) => ['string', 'number'].includes(typeof label))) {
    throw optionError(option, ` must be ${expected}.`);
  }
  const names = new Set<string>();
  for (const name of labels.map(String)) {
    if (names.has(name)) throw optionError(option, ` has ${JSON.stringify(name)} twice.`);
    names.add(name);
  }
  return [...names];
}

function readChoice({ columns, exclude }: WhitenerOptions): Pick<Settings, 'columns' | 'exclude'> {
  const excluded = exclude === undefined ? [] : readNames('exclude', exclude, 'an array of column names');
  if (columns === undefined || columns === 'numeric') return { exclude: excluded };
  const names = readNames('columns', columns, "an array of column names or 'numeric'");
  if (names.length === 0) throw optionError('columns', ' must name at least one column.');
  if (exclude !== undefined)
    throw optionError('exclude', ' has no use beside a list of columns. Give one of them.');
  return { columns: names, exclude: [] };
}

/** Checks that the other options agree with the model, and gives a model without names those of `columns`. */
function adopt(model: Model, options: Options, { columns, exclude }: ReturnType<typeof readChoice>): Model {
  const own = new Map<string, unknown>(Object.entries({ ...model.options, method: model.method }));
  for (const [option, value] of Object.entries(options)) {
    if (value === undefined || JSON.stringify(value) === JSON.stringify(own.get(option))) continue;
    const actual = own.has(option) ? [' with ', { option, value: own.get(option) }] : [' without it'];
    throw new WhitenError('option', { option, value }, ' does not agree with a model fitted', ...actual, '.');
  }
  const names = model.featureNames;
  if (!names) {
    if (!columns) return model;
    if (columns.length === model.inputs) return loadModel({ ...model.toJSON(), featureNames: columns });
    throw optionError('columns', ` names ${columns.length}, but the fitted model takes ${model.inputs}.`);
  }
  const features = new Set(names);
  const differs = columns && (columns.length !== names.length || columns.some((name) => !features.has(name)));
  if (differs || exclude.some((name) => features.has(name))) {
    throw optionError(
      differs ? 'columns' : 'exclude',
      ` does not agree with a model of ${JSON.stringify(names)}.`,
    );
  }
  return model;
}

export function readSettings(given: WhitenerOptions, method?: Method): Settings {
  const { columns: _columns, exclude: _exclude, weights, fitted, ...rest } = given;
  const options: Options = method ? { ...rest, method } : rest;
  for (const option of NOT_FOR_FRAMES) {
    if (options[option] === undefined) continue;
    throw optionError(
      option,
      ' does not apply to a frame: choose its features with ',
      { option: 'columns' },
      '.',
    );
  }
  checkOptionNames(given, OPTIONS);
  const choice = readChoice(given);
  if (fitted === undefined) return { ...choice, weights, options: checkOptions(options) };
  const model = adopt(loadModel(fitted), options, choice);
  return {
    columns: model.featureNames,
    exclude: choice.exclude,
    weights,
    options: { ...model.options, method: model.method },
    fitted: model,
  };
}
