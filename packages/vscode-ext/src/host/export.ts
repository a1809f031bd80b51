import { env, window, workspace } from 'vscode';
import type { Request } from '../shared/jobs.js';
import type { Action } from '../shared/protocol.js';
import type { Engine } from './engine.js';
import { saveModel } from './model-files.js';
import { runWithProgress } from './notify.js';
import type { Source } from './source.js';

/** Carries out an action that leaves the source as it is. If that fills the clipboard, returns words that say so. */
export async function exportResult(
  engine: Engine,
  source: Source,
  request: Request,
  action: Exclude<Action, 'apply'>,
): Promise<string | undefined> {
  const task = action === 'copy' || action === 'open' ? 'text' : action === 'saveModel' ? 'model' : action;
  const answer = await runWithProgress(engine, task, request);
  if (!answer) return undefined;
  if (action === 'saveModel') await saveModel(answer.text, source.document);
  else if (action === 'open') {
    const { languageId: language } = source.document;
    const document = await workspace.openTextDocument({ content: answer.text, language });
    await window.showTextDocument(document, source.viewColumn);
  } else {
    await env.clipboard.writeText(answer.text);
    return action === 'copy' ? 'Result copied' : 'Code copied';
  }
  return undefined;
}
