import { MAX_FEATURES, methodInfo, WhitenError } from '@whiten/core';
import type { Settings, Widths } from './settings.js';
import type { Shape } from './types.js';

export function showShape(shape: Shape): string {
  return `[${shape.map(String).join(', ')}]`;
}

export function sameShape(a: Shape, b: Shape): boolean {
  return (
    a.length === b.length && a.every((size, axis) => size === b[axis] || size === null || b[axis] === null)
  );
}

/** The number of features in samples of this shape. */
export function countFeatures({ over, options }: Settings, sample: Shape): number {
  if (sample.length > 1 && over === undefined && methodInfo(options.method).whitening) {
    throw new WhitenError(
      'option',
      `Samples of shape ${showShape(sample)} have several axes. Choose `,
      { option: 'over', value: 'lastAxis' },
      ' to whiten channels or time steps, or ',
      { option: 'over', value: 'sample' },
      ' to whiten whole images.',
    );
  }
  const axes = over === 'sample' ? sample : sample.slice(-1);
  const features = axes.reduce<number>((product, size) => product * (size ?? 0), 1);
  if (!(features > 0)) {
    throw new WhitenError('shape', `Samples of shape ${showShape(sample)} have no fixed number of features.`);
  }
  if (features > MAX_FEATURES && methodInfo(options.method).whitening) {
    throw new WhitenError(
      'limit',
      `Whitening takes up to ${MAX_FEATURES} features, and samples of shape ${showShape(sample)} have ${features}. Use a scaler or fewer features.`,
    );
  }
  return features;
}

/** Throws unless the sample has that many features and, if it is an image, is laid out like the known one. */
export function checkSample(
  settings: Settings,
  sample: Shape,
  expected: { features?: number; sample?: Shape },
): void {
  const features = countFeatures(settings, sample);
  if (expected.features !== undefined && features !== expected.features) {
    throw new WhitenError(
      'shape',
      `The layer takes ${expected.features} features, but samples of shape ${showShape(sample)} have ${features}.`,
    );
  }
  const known = expected.sample ?? [];
  if (settings.over === 'sample' && known.length > 1 && sample.length > 1 && !sameShape(known, sample)) {
    throw new WhitenError(
      'shape',
      `The layer takes samples of shape ${showShape(known)}, not ${showShape(sample)}.`,
    );
  }
}

/** Whether the core model gives fewer features than it takes. */
export function narrows({ options }: Settings): boolean {
  return methodInfo(options.method).principal && (options.components ?? options.keepVariance) !== undefined;
}

/** The widths of a layer that joins a model before it is fitted. */
export function plannedWidths(settings: Settings, features: number): Widths {
  if (!narrows(settings)) return { inputs: features, outputs: features };
  const { components } = settings.options;
  if (components === undefined || settings.invert) {
    throw new WhitenError(
      'state',
      { option: components === undefined ? 'keepVariance' : 'invert' },
      " makes this layer's output width depend on the data. Call adapt before the layer joins a model.",
    );
  }
  if (components > features) {
    throw new WhitenError(
      'option',
      { option: 'components', value: components },
      ` is more than the layer's ${features} features.`,
    );
  }
  return { inputs: features, outputs: components };
}

/** Principal components have no layout, so over a whole sample they come out flat. */
export function outputSample({ over, options }: Settings, sample: Shape, width: number): Shape {
  if (over !== 'sample') return [...sample.slice(0, -1), width];
  return methodInfo(options.method).principal ? [width] : sample;
}
