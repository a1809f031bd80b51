import { type TextDocument, Uri, window, workspace } from 'vscode';
import type { ModelFile } from '../shared/jobs.js';
import { USE_COMMAND_LINE } from '../shared/limits.js';
import { fileName } from './source.js';

const FILTERS = { 'Whiten model': ['json'] };
const MAX_MODEL_BYTES = 100_000_000;

let opened = 0;

/** Asks for a model file and reads it; undefined if the user backs out. */
export async function chooseModel(near: TextDocument): Promise<ModelFile | undefined> {
  const [uri] =
    (await window.showOpenDialog({
      title: 'Choose a saved model',
      openLabel: 'Apply',
      filters: FILTERS,
      defaultUri: folderOf(near),
    })) ?? [];
  if (!uri) return undefined;
  const name = fileName(uri);
  if ((await workspace.fs.stat(uri)).size > MAX_MODEL_BYTES) {
    throw new Error(
      `The editor takes models of up to ${MAX_MODEL_BYTES / 1e6} MB, and ${name} is larger. ${USE_COMMAND_LINE}`,
    );
  }
  return { key: String(++opened), name, text: new TextDecoder().decode(await workspace.fs.readFile(uri)) };
}

export async function saveModel(json: string, near: TextDocument): Promise<void> {
  const folder = folderOf(near);
  const defaultUri =
    folder && Uri.joinPath(folder, `${fileName(near.uri).replace(/\.[^.]*$/, '')}.model.json`);
  const uri = await window.showSaveDialog({ title: 'Save the model', filters: FILTERS, defaultUri });
  if (!uri) return;
  await workspace.fs.writeFile(uri, new TextEncoder().encode(json));
  window.setStatusBarMessage(`$(check) Whiten: saved ${fileName(uri)}`, 8000);
}

function folderOf({ uri }: TextDocument): Uri | undefined {
  return workspace.fs.isWritableFileSystem(uri.scheme)
    ? Uri.joinPath(uri, '..')
    : workspace.workspaceFolders?.[0]?.uri;
}
