import { methodInfo, type Options } from '@whiten/core';
import type { Settings } from '../shared/settings.js';

/** A control always shows a value. At these it asks for nothing, so they stay out of saved models and copied code. */
const UNTOUCHED: Record<string, unknown> = { epsilon: 0, ddof: 0, range: [0, 1], missing: 'error' };

/** The settings that the chosen method takes, as options of the core. */
export function coreOptions({ method, epsilon, ddof, components, range, missing }: Settings): Options {
  const taken: readonly string[] = methodInfo(method).options;
  const given = Object.entries({ epsilon, ddof, components, range, missing }).filter(
    ([name, value]) =>
      taken.includes(name) && value !== undefined && String(value) !== String(UNTOUCHED[name]),
  );
  return { method, ...Object.fromEntries(given) };
}
