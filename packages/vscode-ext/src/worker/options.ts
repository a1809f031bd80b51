import { DEFAULTS, methodInfo, type OptionName, type Options } from '@whiten/core';
import type { Settings } from '../shared/settings.js';

/** The settings that the chosen method takes, as options of the core. Defaults stay out of saved models and copied code. */
export function coreOptions({ method, epsilon, ddof, components, range, missing }: Settings): Options {
  const taken: readonly string[] = methodInfo(method).options;
  const given = Object.entries({ epsilon, ddof, components, range, missing }).filter(
    ([name, value]) =>
      taken.includes(name) && value !== undefined && String(value) !== String(DEFAULTS[name as OptionName]),
  );
  return { method, ...Object.fromEntries(given) };
}
