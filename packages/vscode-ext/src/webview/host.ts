import type { FromPage } from '../shared/protocol.js';
import type { Settings } from '../shared/settings.js';

const api = acquireVsCodeApi();

export function tell(message: FromPage): void {
  api.postMessage(message);
}

/** An undefined value goes back to the default, or to what is detected. */
export function change(settings: Partial<Settings>): void {
  tell({
    type: 'settings',
    change: Object.fromEntries(Object.entries(settings).map(([name, value]) => [name, value ?? null])),
  });
}

/** Another reading has other columns, so choices among them are dropped. */
export function changeReading(
  option: 'delimiter' | 'decimal' | 'header' | 'featuresIn',
  value: unknown,
): void {
  change({ [option]: value, exclude: undefined, axes: undefined });
}
