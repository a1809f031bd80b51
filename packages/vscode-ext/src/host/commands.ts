import { commands, type ExtensionContext, type Uri } from 'vscode';
import type { Settings } from '../shared/settings.js';
import { defaultSettings } from './defaults.js';
import { Engine, type Spawn } from './engine.js';
import { Marks } from './marks.js';
import { chooseModel, saveModel } from './model-files.js';
import { reporting, runWithProgress } from './notify.js';
import { Panel } from './panel.js';
import { replace } from './replace.js';
import type { Services } from './services.js';
import { Source } from './source.js';

/** Registers the commands. `spawn` starts a worker, which is all that differs between the Node and the web host. */
export function wire(context: ExtensionContext, spawn: Spawn): void {
  const services: Services = { engine: new Engine(spawn), marks: new Marks() };
  const panel = new Panel(services, context.extensionUri);
  const preview = (source: Source): void => panel.show(source, defaultSettings(source.document));

  async function replaceSelection(change: Partial<Settings>, saved = false): Promise<void> {
    const source = await Source.fromActiveEditor();
    // Read before any dialog opens: if the text changes meanwhile, the selection is no longer to be trusted.
    const document = source.read();
    const model = saved ? await chooseModel(source.document) : undefined;
    if (saved && !model) return;
    const request = {
      document,
      target: source.target,
      settings: { ...defaultSettings(source.document), ...change },
      model,
      guess: false,
    };
    await replace(services, source, request, (settings) =>
      reporting(async () =>
        panel.show(source.isCurrent(document) ? source : await Source.fromActiveEditor(), settings, model),
      ),
    );
  }

  async function saveLastModel(): Promise<void> {
    const fit = services.lastFit;
    if (!fit)
      throw new Error('There is no model yet. Replace some numbers first, or save a model from the preview.');
    const answer = await runWithProgress(services.engine, 'model', fit.request);
    if (answer) await saveModel(answer.text, fit.document);
  }

  const handlers: Record<string, (uri?: Uri) => Promise<void>> = {
    preview: async () => preview(await Source.fromActiveEditor()),
    previewFile: async (uri) =>
      preview(await (uri ? Source.fromFile(uri, panel.freeColumn) : Source.fromActiveEditor())),
    zca: () => replaceSelection({ method: 'zca' }),
    pca: () => replaceSelection({ method: 'pca' }),
    standard: () => replaceSelection({ method: 'standard' }),
    minmax: () => replaceSelection({ method: 'minmax' }),
    applyModel: () => replaceSelection({ inverse: false }, true),
    invertModel: () => replaceSelection({ inverse: true }, true),
    saveModel: saveLastModel,
  };
  context.subscriptions.push(
    panel,
    services.engine,
    services.marks,
    ...Object.entries(handlers).map(([name, handler]) =>
      commands.registerCommand(`whiten.${name}`, (uri?: Uri) => reporting(() => handler(uri))),
    ),
  );
}
