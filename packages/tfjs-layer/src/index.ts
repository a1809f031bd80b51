import * as tf from '@tensorflow/tfjs';
import { createLayers } from './factory.js';
import type { Adaptable, Layers } from './types.js';

export type { AdaptData, AdaptOptions, LayerOptions } from './types.js';
export type WhitenLayer = tf.layers.Layer & Adaptable<tf.layers.Layer>;

const layers: Layers<tf.layers.Layer, tf.LayersModel> = createLayers(tf);

export const { whitening, standardization, toStockModel, register } = layers;
