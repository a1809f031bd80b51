export { type DescribeOptions, type Description, describe, distanceFromWhite } from './api/describe.js';
export { fit, fitTransform } from './api/fit.js';
export { fitCovariance, type Moments } from './api/fit-covariance.js';
export { createFitter, type Fitter, loadFitter } from './api/fitter.js';
export type { FitterJSON } from './api/fitter-format.js';
export { eigh, multiply } from './api/matrices.js';
export type { Data, Flat, List, NumericArray, Output } from './data/forms.js';
export { type ErrorCode, type MessagePart, WhitenError, type Wording } from './errors.js';
export { matchColumns } from './model/columns.js';
export type { ModelJSON } from './model/format.js';
export { loadModel } from './model/load.js';
export type { Affine } from './model/map.js';
export type { Model, ModelOf, TransformOptions } from './model/model.js';
export {
  checkOptionNames,
  checkOptions,
  DEFAULTS,
  imageOptions,
  MAX_FEATURES,
  METHODS,
  type Method,
  type MethodInfo,
  methodInfo,
  needsAllRows,
  OPTION_NAMES,
  type OptionName,
  type Options,
} from './options.js';
