import type { LayerVariable } from '@tensorflow/tfjs';
import { type Model, methodInfo, WhitenError } from '@whiten/core';
import type { Program } from './forward.js';
import type { Tf } from './host.js';
import { clipRange, forTensors, needsBias, operandsOf } from './operands.js';
import { type BuiltSettings, type Settings, withModel } from './settings.js';
import { packStatistics, statisticsLength, unpackStatistics } from './statistics.js';

/** The values of the weights `centre`, `kernel`, `bias` and `statistics`. */
export function encode(settings: Settings, model: Model): Float32Array[] {
  const { centre, kernel, bias } = operandsOf(model, settings.invert);
  const values = [centre, kernel, bias, packStatistics(withModel(settings, model), model)];
  if (values.every(allFinite) && !model.scale?.some((scale) => Math.fround(scale) === 0)) return values;
  throw new WhitenError(
    'limit',
    'The statistics do not fit in float32, whose range is about 1e-38 to 3e38. Rescale the data with @whiten/core first.',
  );
}

/**
 * A built layer's statistics. The variables are their only true home, since loading a model and `setWeights`
 * write into them without telling the layer; whatever is derived from them is checked against their `dataId`s.
 */
export class Weights {
  private readonly variables: LayerVariable[];
  private dataIds: object[] = [];
  private exact?: Model;
  private decoded?: { model: Model; program: Program };

  constructor(
    private readonly tf: Tf,
    private settings: BuiltSettings,
    addWeight: (name: string, shape: number[]) => LayerVariable,
  ) {
    const { inputs, outputs } = settings.widths;
    const [from, to] = settings.invert ? [outputs, inputs] : [inputs, outputs];
    this.variables = [
      addWeight('centre', [from]),
      addWeight('kernel', methodInfo(settings.options.method).whitening ? [from, to] : [from]),
      addWeight('bias', [to]),
      addWeight('statistics', [statisticsLength(settings)]),
    ];
    // NaN marks a weight that was never set: zeros could pass for statistics.
    this.assign(this.variables.map((variable) => new Float32Array(variable.read().size).fill(Number.NaN)));
  }

  write(model: Model, values: Float32Array[]): void {
    const { inputs, outputs } = this.settings.widths;
    if (model.inputs !== inputs || model.outputs !== outputs) {
      throw new WhitenError(
        'shape',
        `The layer was built for ${inputs} features, but the fit has ${model.inputs}.`,
      );
    }
    this.assign(values);
    this.dropStale();
    this.settings = withModel(this.settings, model);
    this.exact = model;
  }

  /** The model as it was fitted, or else as the weights hold it. */
  model(): Model | undefined {
    this.dropStale();
    return this.exact ?? this.read()?.model;
  }

  /** Always read from the weights, so that a model predicts the same bits before and after it is saved. */
  program(): Program | undefined {
    return this.read()?.program;
  }

  private read(): typeof this.decoded {
    this.dropStale();
    this.decoded ??= this.decode();
    return this.decoded;
  }

  private decode(): typeof this.decoded {
    const tensors = this.variables.map((variable) => variable.read());
    const values = tensors.map((tensor) => tensor.dataSync<'float32'>());
    if (!values.every(allFinite)) return undefined;
    const [centre, kernel, bias, statistics] = values;
    const stored = unpackStatistics(this.settings, statistics, kernel);
    if (!stored) return undefined;
    const model = forTensors(stored);
    const { invert } = this.settings;
    const operands = { centre, kernel, bias, dense: tensors[1].rank === 2, range: clipRange(model, invert) };
    const program = {
      model,
      invert,
      operands,
      needsBias: needsBias(model, invert, operands),
      tensors: { centre: tensors[0], kernel: tensors[1], bias: tensors[2] },
    };
    return { model: stored, program };
  }

  private assign(values: Float32Array[]): void {
    this.tf.tidy(() => {
      for (const [i, variable] of this.variables.entries()) {
        variable.write(this.tf.tensor(values[i], variable.shape as number[]));
      }
    });
  }

  private dropStale(): void {
    if (this.variables.every((variable, i) => variable.read().dataId === this.dataIds[i])) return;
    this.dataIds = this.variables.map((variable) => variable.read().dataId);
    this.exact = undefined;
    this.decoded = undefined;
  }
}

function allFinite(values: Float32Array): boolean {
  for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) return false;
  return true;
}
