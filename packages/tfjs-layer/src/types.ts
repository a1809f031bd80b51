// The public types. They import nothing from tfjs, so that the factory entry type-checks without it.
import type { Model, ModelJSON, Options } from '@whiten/core';

export type Shape = readonly (number | null)[];

/** The core's options, the layer's own, and those that every tfjs layer takes. */
export interface LayerOptions extends Omit<Options, 'weights' | 'featuresIn'> {
  /** A model fitted elsewhere, or its JSON. It brings its own method and options. */
  fitted?: Model | ModelJSON | string;
  /** What the features are in a sample with several axes: the entries of the last axis, or all of its values. */
  over?: 'lastAxis' | 'sample';
  /** Maps scaled values back to the units of the data that was fitted. */
  invert?: boolean;
  inputShape?: Shape;
  batchInputShape?: Shape;
  batchSize?: number;
  dtype?: 'float32' | 'int32' | 'bool';
  name?: string;
  trainable?: boolean;
}

export type Nested = ArrayLike<number | null | undefined | Nested>;

export interface TensorLike {
  readonly shape: readonly number[];
  data(): Promise<unknown>;
}

export interface DatasetLike {
  readonly size: number | null;
  iterator(): Promise<{ next(): Promise<{ done?: boolean; value: unknown }>; summary?(): string }>;
}

/** Samples along the first axis, or a `tf.data.Dataset` of samples, of batches or of `{ xs, ys }`. */
export type AdaptData =
  TensorLike | Nested | { data: ArrayLike<number>; shape: readonly number[] } | DatasetLike;

export interface AdaptOptions {
  /** One non-negative frequency weight per sample. */
  weights?: ArrayLike<number> | TensorLike;
}

/** What this package's layers add to the tfjs class `Layer`. */
export interface Adaptable<Layer> {
  /** Fits the statistics, replacing any earlier ones. If it fails, those are kept. */
  adapt(data: AdaptData, options?: AdaptOptions): Promise<void>;
  /** The core model. Reading it throws if the layer has no statistics. */
  readonly fitted: Model;
  /** New stock tfjs layers that, applied in order, compute the same. */
  toStockLayers(): Layer[];
}

export interface Layers<Layer, LayersModel> {
  /** A layer that applies any method of the core; `zca` by default. */
  whitening(options?: LayerOptions): Layer & Adaptable<Layer>;
  /** A layer that scales each feature alone; `standard` by default. */
  standardization(options?: LayerOptions): Layer & Adaptable<Layer>;
  /** An uncompiled copy of a model, with stock tfjs layers in place of this package's. */
  toStockModel(model: LayersModel): Promise<LayersModel>;
  /** Lets `tf.loadLayersModel` find the layer. Importing the package, or calling the factory, does this too. */
  register(): void;
}
