export { WhitenError } from '@whiten/core';
export type { Estimator, TransformOptions } from './estimator.js';
export type { Frame, FrameClass, Input, Label, Tensor, Transformed } from './input.js';
export type { MinMaxScalerOptions, StandardScalerOptions } from './scalers.js';
export { MinMaxScaler, StandardScaler } from './scalers.js';
export type { WhitenerOptions } from './settings.js';
export { Whitener } from './whitener.js';
