import { WhitenError } from '@whiten/core';
import type { Layer, Tf } from './host.js';
import { defineLayer } from './layer.js';
import { readOptions } from './settings.js';
import { toStockModel } from './stock-model.js';
import type { Layers } from './types.js';

export type { Adaptable, AdaptData, AdaptOptions, LayerOptions, Layers } from './types.js';

/** tfjs as a whole, or `{ ...core, ...layers }` of its modular packages. */
export interface Host {
  layers: { Layer: { prototype: unknown } };
  LayersModel: { prototype: unknown };
  serialization: unknown;
}

/** Defines the layers on your own copy of tfjs and registers them there, so that it can load saved models. */
export function createLayers<T extends Host>(
  host: T,
): Layers<T['layers']['Layer']['prototype'], T['LayersModel']['prototype']> {
  if (!host?.layers?.Layer || !host.serialization) {
    throw new WhitenError(
      'environment',
      'createLayers needs the tf namespace with its core and its layers. From modular packages, pass { ...core, ...layers }.',
    );
  }
  const tf = host as unknown as Tf;
  const WhitenLayer = defineLayer(tf);
  const layers: Layers<Layer, InstanceType<Tf['LayersModel']>> = {
    whitening: (options = {}) => new WhitenLayer(readOptions('whitening', options)),
    standardization: (options = {}) => new WhitenLayer(readOptions('standardization', options)),
    toStockModel: (model) => toStockModel(tf, model),
    register: () => void tf.serialization.registerClass(WhitenLayer),
  };
  layers.register();
  return layers;
}
