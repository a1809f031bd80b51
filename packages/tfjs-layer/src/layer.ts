import type { serialization, Tensor, Shape as TfShape } from '@tensorflow/tfjs';
import { type Model, WhitenError } from '@whiten/core';
import { fitData, readWeights } from './adapt.js';
import { checkReal } from './batch.js';
import { differentiable } from './gradient.js';
import type { Layer, Tf } from './host.js';
import { operandsOf, warnOfCoarseInput } from './operands.js';
import { namingRows } from './places.js';
import { type Blueprint, readConfig, type Settings, withModel, writeConfig } from './settings.js';
import { checkSample, countFeatures, narrows, outputSample, plannedWidths } from './shapes.js';
import { stockLayers } from './stock-layers.js';
import type { Adaptable, AdaptData, AdaptOptions, Shape } from './types.js';
import { encode, Weights } from './weights.js';

type LayerClass = (new (
  blueprint: Blueprint,
) => Layer & Adaptable<Layer>) &
  serialization.SerializableConstructor<serialization.Serializable>;

/** The layer class for one copy of tfjs: a model accepts only layers that extend its own `Layer`. */
export function defineLayer(tf: Tf): LayerClass {
  return class Whiten extends tf.layers.Layer {
    static readonly className = 'Whiten';

    private settings: Settings;
    /** The shape of the input's samples, as declared or built. */
    private sample?: Shape;
    /** The statistics until the layer is built, as numbers: a tensor would die in the caller's `tidy`. */
    private pending?: { model: Model; values: Float32Array[] };
    private stored?: Weights;

    constructor({ args, settings, model }: Blueprint) {
      super(args);
      this.settings = settings;
      this.supportsMasking = true;
      this.sample = this.batchInputShape?.slice(1);
      if (model) this.setModel(model);
      if (this.sample) this.checkInput(this.sample);
    }

    static override fromConfig<T extends serialization.Serializable>(
      cls: serialization.SerializableConstructor<T>,
      config: serialization.ConfigDict,
    ): T {
      return new cls(readConfig(config));
    }

    override getConfig(): serialization.ConfigDict {
      return { ...super.getConfig(), ...writeConfig(this.settings) };
    }

    get fitted(): Model {
      return this.pending?.model ?? this.stored?.model() ?? this.unfitted();
    }

    async adapt(data: AdaptData, options: AdaptOptions = {}): Promise<void> {
      const weights = readWeights(tf, options);
      this.assertAdaptable();
      const { settings } = this;
      // An inverting layer is fitted on data like its output, which differs from its input if the method narrows.
      const known = settings.invert && narrows(settings) ? undefined : this.knownSample();
      const features = settings.widths?.inputs ?? (known && countFeatures(settings, known));
      const { model, sample } = await fitData(tf, data, { settings, features, sample: known, weights });
      // The layer may have joined a model while the data was read.
      this.assertAdaptable();
      this.setModel(model, sample);
    }

    toStockLayers(): Layer[] {
      const { name, settings, fitted } = this;
      const input = this.knownSample() ?? [];
      const output = this.computeOutputShape([null, ...input]).slice(1);
      return stockLayers(tf, {
        name,
        settings,
        operands: operandsOf(fitted, settings.invert),
        input,
        output,
      });
    }

    override build(inputShape: TfShape | TfShape[]): void {
      const sample = this.sampleOf(this.oneShape(inputShape));
      this.checkInput(sample);
      const widths =
        this.settings.widths ?? plannedWidths(this.settings, countFeatures(this.settings, sample));
      this.settings = { ...this.settings, widths };
      this.sample = sample;
      this.stored = new Weights(tf, { ...this.settings, widths }, (name, shape) =>
        this.addWeight(name, shape, 'float32', tf.initializers.zeros(), undefined, false),
      );
      if (this.pending) this.stored.write(this.pending.model, this.pending.values);
      this.pending = undefined;
      this.built = true;
    }

    override computeOutputShape(inputShape: TfShape | TfShape[]): TfShape {
      const shape = this.oneShape(inputShape);
      const sample = this.sampleOf(shape);
      this.checkInput(sample);
      const { settings } = this;
      const widths = settings.widths ?? plannedWidths(settings, countFeatures(settings, sample));
      const output = outputSample(settings, sample, settings.invert ? widths.inputs : widths.outputs);
      if (shape.length > 1) return [shape[0], ...output];
      return sample[0] === 1 && output[0] === 1 ? shape : [...output];
    }

    override call(inputs: Tensor | Tensor[]): Tensor {
      const tensors = Array.isArray(inputs) ? inputs : [inputs];
      const shape = this.computeOutputShape(tensors.map((tensor) => tensor.shape)) as number[];
      const program = this.stored?.program() ?? this.unfitted();
      const [x] = tensors;
      checkReal(x, `Layer "${this.name}"`);
      if (x.size === 0) return tf.zeros(shape);
      const rowsPerSample = x.rank > 1 ? x.size / x.shape[0] / program.operands.centre.length : 1;
      return namingRows({ rowsPerSample, suffix: ` of the batch at layer "${this.name}"` }, () =>
        differentiable(tf, program, x, shape),
      );
    }

    /** `batchInputShape` may be only a default, and a shape that really does not fit is an error. */
    protected override warnOnIncompatibleInputShape(): void {}

    private setModel(model: Model, sample?: Shape): void {
      const values = encode(this.settings, model);
      if (this.stored) this.stored.write(model, values);
      else this.pending = { model, values };
      this.settings = withModel(this.settings, model);
      if (!this.sample) {
        // A fitted layer knows enough to come first in a Sequential model.
        const raw = sample ?? [model.inputs];
        const input = this.settings.invert ? outputSample(this.settings, raw, model.outputs) : raw;
        this.batchInputShape = [null, ...input];
      }
      warnOfCoarseInput(this.name, model);
    }

    private assertAdaptable(): void {
      this.assertNotDisposed();
      if (this.stored && narrows(this.settings) && this.settings.options.keepVariance !== undefined) {
        throw new WhitenError(
          'state',
          { option: 'keepVariance' },
          ` could change the width of layer "${this.name}", which is already built. Adapt a new layer, or use `,
          { option: 'components' },
          '.',
        );
      }
    }

    private knownSample(): Shape | undefined {
      return this.sample ?? this.batchInputShape?.slice(1);
    }

    private checkInput(sample: Shape): void {
      const { settings } = this;
      const features = settings.invert ? settings.widths?.outputs : settings.widths?.inputs;
      checkSample(settings, sample, { features, sample: this.knownSample() });
    }

    /** As in the core, a bare list is a column for one feature and a row for more. */
    private sampleOf(shape: Shape): Shape {
      if (shape.length > 1) return shape.slice(1);
      const { widths } = this.settings;
      return shape.length === 0 || widths?.inputs === 1 ? [1] : shape;
    }

    private oneShape(shapes: TfShape | TfShape[]): TfShape {
      if (!Array.isArray(shapes[0])) return shapes as TfShape;
      if (shapes.length === 1) return shapes[0];
      throw new WhitenError('shape', `Layer "${this.name}" takes one input, but got ${shapes.length}.`);
    }

    private unfitted(): never {
      throw new WhitenError(
        'state',
        `Layer "${this.name}" has no statistics. Await its adapt(data), pass `,
        { option: 'fitted' },
        ', or load the model with all of its weights.',
      );
    }
  };
}
