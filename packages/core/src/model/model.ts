import type { Data, FloatArray, Output } from '../data/forms.js';
import { Table } from '../data/table.js';
import { plural, show, WhitenError } from '../errors.js';
import { toRows } from '../linalg/matrix.js';
import { inverseMatrix } from '../methods/inverse.js';
import type { Parameters, WhiteningParameters } from '../methods/parameters.js';
import { varianceShares } from '../methods/principal.js';
import { type CheckedOptions, checkCallOptions, type Method, methodInfo, type Options } from '../options.js';
import { DenseMap } from './dense-map.js';
import { DiagonalMap } from './diagonal-map.js';
import { type ModelJSON, writeModel } from './format.js';
import { type Affine, applyMap, type RowMap } from './map.js';

export interface TransformOptions<D = Data> {
  /** Receives the result, and may be the data itself. For flat data, its bare array will do. */
  out?: Output<D> | D | FloatArray;
  featuresIn?: Options['featuresIn'];
}

type With<Member extends keyof Model> = Model & { readonly [Name in Member]: NonNullable<Model[Name]> };

/** A model whose method is known, and with it which members are defined. */
export type ModelOf<M extends Method> = M extends 'minmax' | 'maxabs' | 'robust'
  ? With<'scale'>
  : M extends 'center' | 'standard'
    ? With<'scale' | 'mean' | 'sd'>
    : With<
        | 'mean'
        | 'sd'
        | 'rank'
        | 'shrinkage'
        | 'matrix'
        | (M extends 'cholesky' ? never : 'axes' | 'eigenvalues' | 'explainedVariance')
      >;

/** A fitted affine map and what was learned on the way. It never changes. */
export class Model {
  readonly method: Method;
  /** The options of the fit, less `weights`, `featuresIn` and `featureNames`. */
  readonly options: Readonly<CheckedOptions>;
  readonly inputs: number;
  readonly outputs: number;
  readonly featureNames: readonly string[] | undefined;
  /** PC1, PC2, ... where the outputs are principal components, and otherwise the feature names. */
  readonly outputNames: readonly string[] | undefined;
  /** The number of rows in the fit, or their total weight. */
  readonly count: number;
  /** Features that do not vary beyond rounding; for `robust`, those with no interquartile range. */
  readonly constantFeatures: readonly number[];
  /** What is subtracted: the mean, minimum or median, or 0. */
  readonly centre: readonly number[];
  /** Scalers: what each feature is divided by. */
  readonly scale: readonly number[] | undefined;
  /** Not for `minmax`, `maxabs` and `robust`. */
  readonly mean: readonly number[] | undefined;
  readonly sd: readonly number[] | undefined;
  /** Whitening: the rank of the data, before epsilon, shrinkage and components. */
  readonly rank: number | undefined;
  /** Whitening: the shrinkage that was given or estimated. */
  readonly shrinkage: number | undefined;

  readonly #parameters: Parameters;
  readonly #whitening: WhiteningParameters | undefined;
  #forward: RowMap | undefined;
  #inverse: RowMap | undefined;
  #matrix: number[][] | undefined;
  #axes: number[][] | undefined;
  #eigenvalues: number[] | undefined;
  #shares: number[] | undefined;

  constructor(
    parameters: Parameters,
    { weights: _weights, featuresIn: _featuresIn, featureNames, ...options }: CheckedOptions,
  ) {
    this.#parameters = parameters;
    this.#whitening = 'matrix' in parameters ? parameters : undefined;
    this.method = options.method;
    this.options = Object.freeze(options);
    this.inputs = parameters.centre.length;
    this.outputs = parameters.offset.length;
    this.featureNames = featureNames && Object.freeze([...featureNames]);
    this.outputNames = methodInfo(this.method).principal
      ? parameters.offset.map((_, i) => `PC${i + 1}`)
      : this.featureNames;
    this.count = parameters.count;
    this.constantFeatures = [...parameters.constantFeatures];
    this.centre = [...parameters.centre];
    this.scale = 'scale' in parameters ? [...parameters.scale] : undefined;
    this.sd = parameters.sd?.slice();
    this.mean = this.sd && this.centre;
    this.rank = this.#whitening?.rank;
    this.shrinkage = this.#whitening?.shrinkage;
  }

  /** Whitening: W, one row per output. */
  get matrix(): number[][] | undefined {
    this.#matrix ??= this.#whitening && toRows(this.#whitening.matrix);
    return this.#matrix;
  }

  /** Whitening but for `cholesky`: the kept principal axes, one row each. A direction with no variance has none. */
  get axes(): number[][] | undefined {
    this.#axes ??= this.#whitening?.axes && toRows(this.#whitening.axes);
    return this.#axes;
  }

  /** All eigenvalues, descending, after shrinkage and before epsilon. */
  get eigenvalues(): readonly number[] | undefined {
    this.#eigenvalues ??= this.#whitening?.axisSd?.map((sd) => {
      if (sd === 0 || (sd * sd > 0 && sd * sd < Infinity)) return sd * sd;
      throw new WhitenError(
        'limit',
        `The eigenvalue ${sd} squared does not fit in a double. Read explainedVariance, or the roots in toJSON().axisSd.`,
      );
    });
    return this.#eigenvalues;
  }

  /** Each eigenvalue's fraction of the total. */
  get explainedVariance(): readonly number[] | undefined {
    this.#shares ??= this.#whitening?.axisSd && varianceShares(this.#whitening.axisSd);
    return this.#shares;
  }

  transform<D extends Data>(data: D, options?: TransformOptions<D>): Output<D> {
    return this.#apply(false, data, options) as Output<D>;
  }

  inverseTransform<D extends Data>(data: D, options?: TransformOptions<D>): Output<D> {
    return this.#apply(true, data, options) as Output<D>;
  }

  /** The map of `transform` or of `inverseTransform` as numbers, without `clip` and `missing`. */
  affine(direction: 'forward' | 'inverse' = 'forward'): Affine {
    if (direction !== 'forward' && direction !== 'inverse') {
      throw new WhitenError(
        'option',
        `The direction must be forward or inverse, but got ${show(direction)}.`,
      );
    }
    return this.#map(direction === 'inverse').affine();
  }

  /** Scalers: the model of some of the features, in the given order. */
  select(features: readonly number[]): Model {
    const all = this.#parameters;
    if (!('scale' in all)) {
      throw new WhitenError(
        'columns',
        `${this.method} mixes all ${plural(this.inputs, 'feature')}, so it cannot work on some of them alone.`,
      );
    }
    if (
      !Array.isArray(features) ||
      features.length === 0 ||
      new Set(features).size < features.length ||
      !features.every((j) => Number.isInteger(j) && j >= 0 && j < this.inputs)
    ) {
      throw new WhitenError(
        'columns',
        `Select distinct features from 0 to ${this.inputs - 1}, not ${show(features)}.`,
      );
    }
    const pick = <Item>(list: readonly Item[]): Item[] => features.map((j) => list[j]);
    const constant = new Set(all.constantFeatures);
    const parameters = {
      ...all,
      constantFeatures: features.flatMap((j, i) => (constant.has(j) ? [i] : [])),
      centre: pick(all.centre),
      offset: pick(all.offset),
      scale: pick(all.scale),
      sd: all.sd && pick(all.sd),
    };
    return new Model(parameters, {
      ...this.options,
      featureNames: this.featureNames && pick(this.featureNames),
    });
  }

  toJSON(): ModelJSON {
    return writeModel(this.#parameters, this.options, this.featureNames);
  }

  #map(inverse: boolean): RowMap {
    if (inverse) {
      this.#inverse ??= inverseMap(this.#parameters, this.options);
      return this.#inverse;
    }
    this.#forward ??= forwardMap(this.#parameters, this.options);
    return this.#forward;
  }

  #apply(inverse: boolean, data: Data, options?: TransformOptions<unknown>): unknown {
    if (options !== undefined) checkCallOptions(options, ['out', 'featuresIn']);
    return applyMap(this.#map(inverse), inputTable(this, data, inverse, options?.featuresIn), options?.out);
  }

  /** For handing a model to a worker. */
  static parametersOf(model: Model): Parameters {
    return model.#parameters;
  }
}

/** The data as a table of the model's width. An empty list is an empty batch of any width. */
export function inputTable(
  model: Model,
  data: Data,
  inverse: boolean,
  featuresIn?: Options['featuresIn'],
): Table {
  const featureNames = inverse ? model.outputNames : model.featureNames;
  const table = new Table(data, { featuresIn, featureNames, listIsRow: model.inputs > 1 });
  const { rows, columns, form, transposed } = table;
  const width = inverse ? model.outputs : model.inputs;
  if (columns === width || (rows === 0 && form === 'list')) return table;
  const fault = `The model takes ${plural(width, 'feature')}, but the data has ${columns}.`;
  if (rows !== width || form === 'list') throw new WhitenError('shape', fault);
  const layout = transposed ? 'columns' : 'rows';
  throw new WhitenError(
    'shape',
    `${fault} If its features are in ${layout}, use `,
    { option: 'featuresIn', value: layout },
    '.',
  );
}

function forwardMap(parameters: Parameters, { clip, range = [0, 1], missing }: CheckedOptions): RowMap {
  const { centre, offset } = parameters;
  if ('matrix' in parameters) return new DenseMap(parameters.matrix, centre, offset, missing);
  const { scale, gain } = parameters;
  return new DiagonalMap({
    centre,
    divisor: scale,
    factor: scale.map(() => gain),
    offset,
    clip: clip ? range : undefined,
  });
}

function inverseMap(parameters: Parameters, options: CheckedOptions): RowMap {
  const { centre, offset } = parameters;
  if ('matrix' in parameters)
    return new DenseMap(inverseMatrix(parameters, options), offset, centre, options.missing);
  const { scale, gain } = parameters;
  return new DiagonalMap({ centre: offset, divisor: scale.map(() => gain), factor: scale, offset: centre });
}
