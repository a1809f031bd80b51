import { readModel } from './format.js';
import { Model } from './model.js';

/** Opens a saved model: JSON text, its parsed form, or a model itself. */
export function loadModel(json: unknown): Model {
  if (json instanceof Model) return json;
  const { parameters, options } = readModel(json);
  return new Model(parameters, options);
}
