import { type Method, WhitenError } from '@whiten/core';
import { Estimator } from './estimator.js';
import { checkObject, readSettings, type Settings, type WhitenerOptions } from './settings.js';

type Common = 'columns' | 'exclude' | 'weights' | 'fitted';

export type StandardScalerOptions = Pick<WhitenerOptions, Common | 'ddof' | 'epsilon' | 'precision'>;
export type MinMaxScalerOptions = Pick<WhitenerOptions, Common | 'range' | 'clip' | 'precision'>;

function scalerSettings(method: Method, options: WhitenerOptions): Settings {
  checkObject(options);
  if (options.method !== undefined && options.method !== method) {
    throw new WhitenError(
      'option',
      { option: 'method' },
      ' is fixed in this scaler. Use Whitener to choose one.',
    );
  }
  return readSettings(options, method);
}

/** (x - mean) / sd for every numeric column, in place of danfo's class of the same name. */
export class StandardScaler extends Estimator {
  constructor(options: StandardScalerOptions = {}) {
    super(scalerSettings('standard', options));
  }
}

/** (x - min) / (max - min) for every numeric column, in place of danfo's class of the same name. */
export class MinMaxScaler extends Estimator {
  constructor(options: MinMaxScalerOptions = {}) {
    super(scalerSettings('minmax', options));
  }
}
