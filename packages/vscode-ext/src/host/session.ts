import type { Span } from '@whiten/numeric-text';
import {
  commands,
  Disposable,
  env,
  Selection,
  type TextDocumentChangeEvent,
  TextEditorRevealType,
  window,
  workspace,
} from 'vscode';
import type { Request } from '../shared/jobs.js';
import type { Outcome } from '../shared/preview.js';
import type { Action, FromPage, Status, ToPage } from '../shared/protocol.js';
import type { Settings } from '../shared/settings.js';
import { chooseModel, type ModelFile, saveModel } from './model-files.js';
import { withProgress } from './notify.js';
import type { Services } from './services.js';
import type { Source } from './source.js';

const TYPING_PAUSE_MS = 200;

let revisions = 0;

/** The preview of one source: follows its edits, recomputes, and carries out the page's actions. */
export class Session {
  private revision = 0;
  private status: Status = { kind: 'working', stage: 'Starting' };
  /** The last outcome and what it was computed from. It is current only while the status is `ready`. */
  private shown?: { request: Request; outcome: Outcome; where: string };
  private running?: AbortController;
  private timer?: ReturnType<typeof setTimeout>;
  private readonly listeners: Disposable;

  constructor(
    private readonly services: Services,
    private readonly source: Source,
    private settings: Settings,
    private model: ModelFile | undefined,
    private readonly send: (message: ToPage) => void,
  ) {
    this.listeners = Disposable.from(
      workspace.onDidChangeTextDocument((event) => this.edited(event)),
      // This event also comes when only the language changes.
      workspace.onDidCloseTextDocument(
        () => source.document.isClosed && this.detach(`${source.name} was closed.`),
      ),
      window.onDidChangeVisibleTextEditors(() => this.outline()),
    );
    this.refresh();
  }

  async handle(message: FromPage): Promise<void> {
    switch (message.type) {
      case 'ready':
        return this.post(true);
      case 'settings': {
        // JSON has no undefined, so the page clears a setting with null.
        const entries = Object.entries({ ...this.settings, ...message.change }).filter(
          ([, value]) => value !== null,
        );
        this.settings = Object.fromEntries(entries) as unknown as Settings;
        return this.refresh();
      }
      case 'action':
        return message.revision === this.revision ? this.act(message.action) : this.refuse();
      case 'chooseModel': {
        const model = await chooseModel(this.source.document);
        if (!model) return;
        this.model = model;
        this.settings = { ...this.settings, inverse: message.inverse };
        return this.refresh();
      }
      case 'dropModel':
        this.model = undefined;
        return this.refresh();
      case 'cancel':
        return this.status.kind === 'working' ? this.interrupt({ kind: 'cancelled' }) : undefined;
      case 'refresh':
        return this.refresh();
      case 'undo':
        if (this.status.kind !== 'applied') return;
        await this.source.show();
        if (window.activeTextEditor?.document === this.source.document) await commands.executeCommand('undo');
        return;
      case 'highlight':
        return this.services.marks.highlight(this.source, this.status.kind === 'ready' ? message.cells : []);
      case 'reveal':
        return this.status.kind === 'ready' ? this.reveal(message.span) : undefined;
    }
  }

  dispose(): void {
    this.detach('The preview was closed.');
  }

  private get detached(): boolean {
    return this.status.kind === 'detached';
  }

  private edited({ document, contentChanges }: TextDocumentChangeEvent): void {
    if (document !== this.source.document || contentChanges.length === 0) return;
    if (this.source.follow(contentChanges)) this.refresh(TYPING_PAUSE_MS);
    else this.detach('An edit crossed the edge of the selection.');
  }

  private refresh(delay = 0): void {
    if (this.detached) return;
    this.interrupt({ kind: 'working', stage: 'Updating' });
    if (delay > 0) this.timer = setTimeout(() => this.compute(), delay);
    else void this.compute();
  }

  private async compute(): Promise<void> {
    const { source, settings, model } = this;
    let request: Request;
    try {
      request = { document: source.read(), target: source.target, settings, model, guess: true };
    } catch (error) {
      return this.detach((error as Error).message);
    }
    this.running = new AbortController();
    const { signal } = this.running;
    const onProgress = (stage: string): void => {
      this.status = { kind: 'working', stage };
      this.post();
    };
    const outcome = await this.services.engine.run('preview', request, { signal, onProgress });
    if (!outcome || signal.aborted) return;
    this.shown = { request, outcome, where: source.describe(outcome.spans) };
    this.status = { kind: 'ready' };
    this.post(true);
    this.outline();
    this.services.marks.report(source, outcome.kind === 'problem' ? outcome : undefined);
  }

  private async act(action: Action): Promise<void> {
    const { shown, source, services, revision } = this;
    if (shown?.outcome.kind !== 'preview') return;
    const { request } = shown;
    if (this.status.kind !== 'ready' && (this.status.kind !== 'applied' || action === 'apply'))
      return this.refuse();
    if (action === 'apply') {
      const answer = await withProgress((watch) => services.engine.run('replacement', request, watch));
      if (!answer) return;
      if (answer.kind === 'problem') throw new Error(answer.message);
      if (revision !== this.revision) return this.refuse();
      const { version } = source.document;
      await source.write(answer.edits, request.document);
      if (!request.model) services.lastFit = { request, document: source.document };
      if (!this.detached && source.document.version <= version + 1) this.interrupt({ kind: 'applied' });
      return;
    }
    const task = action === 'copy' || action === 'open' ? 'text' : action === 'saveModel' ? 'model' : action;
    const answer = await withProgress((watch) => services.engine.run(task, request, watch));
    if (!answer) return;
    if (answer.kind === 'problem') throw new Error(answer.message);
    if (action === 'saveModel') return saveModel(answer.text, source.document);
    if (action === 'open') {
      const document = await workspace.openTextDocument({
        content: answer.text,
        language: source.document.languageId,
      });
      await window.showTextDocument(document, source.viewColumn);
      return;
    }
    await env.clipboard.writeText(answer.text);
    this.send({ ...this.snapshot(), copied: action === 'copy' ? 'Result copied' : 'Code copied' });
  }

  private refuse(): void {
    void window.showWarningMessage(
      'Whiten: the preview changed just then, so nothing was done. Check it and try again.',
    );
  }

  private async reveal(span: Span): Promise<void> {
    const range = this.source.range(span);
    const editor = await this.source.show();
    editor.selection = new Selection(range.start, range.end);
    editor.revealRange(range, TextEditorRevealType.InCenterIfOutsideViewport);
  }

  private outline(): void {
    if (this.status.kind === 'ready')
      this.services.marks.outline(this.source, this.shown?.outcome.spans ?? []);
  }

  private detach(reason: string): void {
    this.interrupt({ kind: 'detached', reason });
    this.listeners.dispose();
    this.services.marks.clear(this.source);
  }

  /** Ends the current revision: whatever is computing or on show can no longer be applied. */
  private interrupt(status: Status): void {
    clearTimeout(this.timer);
    this.running?.abort();
    this.revision = ++revisions;
    this.status = status;
    this.post();
  }

  private post(withOutcome = false): void {
    this.send({ ...this.snapshot(), outcome: withOutcome ? this.shown?.outcome : undefined });
  }

  private snapshot(): ToPage {
    const { source, revision, settings, status } = this;
    return {
      state: {
        source: source.id,
        revision,
        file: source.name,
        where: this.shown?.where ?? '',
        settings,
        model: this.model?.name,
        status,
      },
    };
  }
}
