import { METHODS } from '@whiten/core';
import { type TextDocument, workspace } from 'vscode';
import type { Settings } from '../shared/settings.js';

/** The user's settings for a document. The core checks their values when it uses them. */
export function defaultSettings(document: TextDocument): Settings {
  const configuration = workspace.getConfiguration('whiten', document.uri);
  return {
    method: METHODS.find((method) => method === configuration.get('method')) ?? 'zca',
    epsilon: configuration.get('epsilon'),
    ddof: configuration.get('ddof'),
    range: configuration.get('range'),
    missing: configuration.get('missing'),
    digits: configuration.get<number | null>('digits') ?? undefined,
  };
}
