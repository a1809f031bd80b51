import type { Data, Output } from '../data/forms.js';
import type { Model } from '../model/model.js';
import type { Options } from '../options.js';
import { fitOn } from './fit.js';
import type { Host } from './protocol.js';
import type { AsyncOptions } from './settings.js';
import { type AsyncTransformOptions, transformOn } from './transform.js';

export interface AsyncApi {
  /** `fit` on workers. The data must not change until the promise settles. */
  fitAsync(data: Data, options?: Options & AsyncOptions): Promise<Model>;
  /** `model.transform` on workers, or `model.inverseTransform` with `inverse`. */
  transformAsync<D extends Data>(model: Model, data: D, options?: AsyncTransformOptions): Promise<Output<D>>;
}

export function createAsyncApi(host: Host): AsyncApi {
  return {
    fitAsync: (data, options) => fitOn(host, data, options),
    transformAsync: (model, data, options) =>
      transformOn(host, model, data, options) as Promise<Output<typeof data>>,
  };
}
