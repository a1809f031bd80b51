import { methodInfo, type Options } from '@whiten/core';
import type { Settings } from '../shared/settings.js';

/** The settings that the chosen method takes, as options of the core. */
export function coreOptions({ method, epsilon, ddof, components, range, missing }: Settings): Options {
  const taken: readonly string[] = methodInfo(method).options;
  const given = Object.entries({ epsilon, ddof, components, range, missing });
  return {
    method,
    ...Object.fromEntries(given.filter(([name, value]) => value !== undefined && taken.includes(name))),
  };
}
