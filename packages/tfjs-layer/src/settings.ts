import {
  checkOptionNames,
  checkOptions,
  loadModel,
  type Method,
  type Model,
  methodInfo,
  OPTION_NAMES,
  type Options,
  WhitenError,
} from '@whiten/core';
import type { LayerArgs } from './host.js';
import type { LayerOptions } from './types.js';

/** The numbers of features that the core model takes and gives. */
export interface Widths {
  inputs: number;
  outputs: number;
}

/** All that a saved layer holds besides its weights. It fixes their shapes. */
export interface Settings {
  options: Options & { method: Method };
  over?: 'lastAxis' | 'sample';
  invert: boolean;
  widths?: Widths;
}

export type BuiltSettings = Settings & { widths: Widths };

export interface Blueprint {
  args: LayerArgs;
  settings: Settings;
  model?: Model;
}

type Kind = 'whitening' | 'standardization';

const VERSION = 1;
const OPTIONS = [
  ...OPTION_NAMES.filter((option) => option !== 'weights' && option !== 'featuresIn'),
  ...['fitted', 'over', 'invert', 'inputShape', 'batchInputShape', 'batchSize', 'dtype', 'name', 'trainable'],
];
const AUTOMATIC_NAME = /^(whitening|standardization)_(\d{1,9})$/;
/** tfjs's own counter ignores loaded layers and other copies of tfjs, and a repeated name throws. */
const lastNumber: Record<string, number> = { whitening: 0, standardization: 0 };

/** Checks what the user passed, and sorts it into what tfjs, the layer and the core each take. */
export function readOptions(kind: Kind, given: LayerOptions): Blueprint {
  if (typeof given !== 'object' || given === null) {
    throw new WhitenError('option', `Options must be an object, but got ${JSON.stringify(given)}.`);
  }
  const {
    fitted,
    over,
    invert = false,
    inputShape,
    batchInputShape,
    batchSize,
    dtype,
    name,
    trainable,
    ...rest
  } = given;
  if (over !== undefined && over !== 'lastAxis' && over !== 'sample') {
    throw new WhitenError(
      'option',
      { option: 'over', value: over },
      " is not known. Use 'lastAxis' or 'sample'.",
    );
  }
  if (typeof invert !== 'boolean')
    throw new WhitenError('option', { option: 'invert' }, ' must be true or false.');
  refuseDataOptions(rest);
  // `checkOptions` would list the core's options alone.
  checkOptionNames(rest, OPTIONS);

  const model = fitted === undefined ? undefined : loadModel(fitted);
  const options = model
    ? fittedOptions(model, rest)
    : checkOptions(kind === 'whitening' ? rest : { ...rest, method: rest.method ?? 'standard' });
  if (kind === 'standardization' && methodInfo(options.method).whitening) {
    throw new WhitenError(
      'option',
      { option: 'method', value: options.method },
      ' mixes features, and standardization() scales each alone. Use whitening().',
    );
  }
  const args = {
    inputShape,
    batchInputShape,
    batchSize,
    dtype,
    trainable,
    name: claimName(name ?? nextName(kind)),
  };
  return { args: args as LayerArgs, settings: { options, over, invert }, model };
}

/** The settings of a layer that holds this model. */
export function withModel(settings: Settings, model: Model): BuiltSettings {
  return { ...settings, options: optionsOf(model), widths: { inputs: model.inputs, outputs: model.outputs } };
}

/** tfjs changes the case of every key and string in a config, except a string under the key `name`. */
export function writeConfig(settings: Settings): { whiten: { name: string } } {
  return { whiten: { name: JSON.stringify({ version: VERSION, ...settings }) } };
}

export function readConfig(config: LayerArgs & { whiten?: { name?: string } }): Blueprint {
  const { version, options, over, invert, widths } = parse(config.whiten?.name ?? '');
  if (version !== VERSION) {
    throw new WhitenError(
      'format',
      `Layer "${config.name}" `,
      version > VERSION
        ? `was saved in format ${version}, and this release reads format ${VERSION}. Update @whiten/tfjs-layer.`
        : 'has a damaged config: its "whiten" entry is missing or unreadable.',
    );
  }
  claimName(config.name ?? '');
  return { args: config, settings: { options: checkOptions(options), over, invert, widths } };
}

function parse(text: string): Settings & { version: number } {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return {} as Settings & { version: number };
  }
}

function refuseDataOptions({ weights, featuresIn }: Options): void {
  if (weights !== undefined) {
    throw new WhitenError(
      'option',
      { option: 'weights' },
      ' is not an option of the layer. Pass sample weights to adapt(data, { weights }), and statistics as fitted.',
    );
  }
  if (featuresIn !== undefined) {
    throw new WhitenError(
      'option',
      { option: 'featuresIn' },
      ' does not apply: a layer takes samples along the first axis.',
    );
  }
}

function optionsOf({ options, featureNames }: Model): Settings['options'] {
  return { ...options, featureNames };
}

function fittedOptions(model: Model, given: Options): Settings['options'] {
  const options = optionsOf(model);
  for (const [option, value] of Object.entries(given)) {
    if (value !== undefined && JSON.stringify(value) !== JSON.stringify(options[option as keyof Options])) {
      throw new WhitenError(
        'option',
        { option, value },
        ' cannot change a model that is already fitted. Pass it to the fit.',
      );
    }
  }
  return options;
}

function nextName(kind: Kind): string {
  return `${kind}_${lastNumber[kind] + 1}`;
}

function claimName(name: string): string {
  const [, kind, number] = AUTOMATIC_NAME.exec(name) ?? [];
  if (kind) lastNumber[kind] = Math.max(lastNumber[kind], Number(number));
  return name;
}
