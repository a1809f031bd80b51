import { WhitenError } from '@whiten/core';
import type { Layer, LayerArgs, Tf } from './host.js';
import type { Operands } from './operands.js';
import type { Settings } from './settings.js';
import type { Shape } from './types.js';

interface Source {
  name: string;
  settings: Settings;
  operands: Operands;
  /** The shapes of one sample, before and after the layer. */
  input: Shape;
  output: Shape;
}

/** Stock layers for the same map. The centre is subtracted first: folded into a bias, a large one would cancel. */
export function stockLayers(tf: Tf, { name, settings, operands, input, output }: Source): Layer[] {
  const { missing } = settings.options;
  if (missing === 'mean' || missing === 'error') {
    throw new WhitenError(
      'option',
      { option: 'missing', value: missing },
      ' has no equivalent in stock tfjs layers, which turn a row with a gap into NaN. Fit with ',
      { option: 'missing', value: 'skip' },
      ' to export.',
    );
  }
  if (!tf.layers.rescaling) {
    throw new WhitenError(
      'environment',
      'Export needs the Rescaling layer, which this tfjs lacks. Use 3.21 or later.',
    );
  }
  const { centre, kernel, bias, dense, range } = operands;
  const layers: Layer[] = [];
  const args = (step: string): LayerArgs => ({
    name: `${name}_${step}`,
    trainable: false,
    inputShape: layers.length === 0 ? [...input] : undefined,
  });
  // Rescaling broadcasts arrays, although its types ask for numbers.
  const rescale = (step: string, scale: number | number[], offset: number | number[]): void => {
    layers.push(tf.layers.rescaling({ ...args(step), scale: scale as number, offset: offset as number }));
  };
  const flatten = settings.over === 'sample' && input.length > 1;

  if (flatten) layers.push(tf.layers.flatten(args('flatten')));
  rescale(
    'centre',
    1,
    Array.from(centre, (value) => -value),
  );
  if (dense) {
    layers.push(frozenDense(tf, args('matrix'), operands));
  } else if (range) {
    // ReLU turns NaN and Infinity into a bound on some backends. LeakyReLU multiplies them by its 0, which gives NaN.
    const [low, high] = range;
    rescale(
      'scale',
      Array.from(kernel, (value) => -value),
      Array.from(bias, (value) => high - value),
    );
    layers.push(tf.layers.leakyReLU({ ...args('high'), alpha: 0 }));
    rescale('mirror', -1, high - low);
    layers.push(tf.layers.leakyReLU({ ...args('low'), alpha: 0 }));
    rescale('range', 1, low);
  } else {
    rescale('scale', Array.from(kernel), Array.from(bias));
  }
  if (flatten && output.length > 1)
    layers.push(tf.layers.reshape({ ...args('reshape'), targetShape: [...output] }));
  return layers;
}

/** The values are written as the layer is built. Tensors given as its `weights` option would never be disposed. */
function frozenDense(tf: Tf, args: LayerArgs, { centre, kernel, bias }: Operands): Layer {
  const layer = tf.layers.dense({ ...args, units: bias.length, kernelInitializer: 'zeros' });
  const build = layer.build.bind(layer);
  layer.build = (shape): void => {
    build(shape);
    tf.tidy(() => layer.setWeights([tf.tensor(kernel, [centre.length, bias.length]), tf.tensor(bias)]));
  };
  return layer;
}
