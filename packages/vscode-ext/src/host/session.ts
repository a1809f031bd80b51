import type { Edit, Span } from '@whiten/numeric-text';
import {
  commands,
  Disposable,
  Selection,
  type TextDocumentChangeEvent,
  TextEditorRevealType,
  window,
  workspace,
} from 'vscode';
import type { ModelFile, Request } from '../shared/jobs.js';
import type { Outcome } from '../shared/preview.js';
import type { Action, FromPage, Status, ToPage } from '../shared/protocol.js';
import type { Settings } from '../shared/settings.js';
import { exportResult } from './export.js';
import { chooseModel } from './model-files.js';
import { runWithProgress } from './notify.js';
import type { Services } from './services.js';
import type { Source } from './source.js';
import { asChanges, type Change } from './tracking.js';

const TYPING_PAUSE_MS = 200;
/** The page hears of progress this often. A message for each stage would slow a small preview down. */
const PROGRESS_MS = 300;

let revisions = 0;

/** The preview of one source: follows its edits, recomputes, and carries out the page's actions. */
export class Session {
  private revision = 0;
  private status: Status = { kind: 'working', stage: 'Starting' };
  /** The last outcome and what it was computed from. It is current only while the status is `ready`. */
  private shown?: { request: Request; outcome: Outcome; where: string };
  private applying = false;
  /** The changes to the document since Apply began to write; undefined at all other times. */
  private held?: (readonly Change[])[];
  private running?: AbortController;
  private timer?: ReturnType<typeof setTimeout>;
  private readonly listeners: Disposable;

  constructor(
    private readonly services: Services,
    private readonly source: Source,
    private settings: Settings,
    private model: ModelFile | undefined,
    private send: (message: ToPage) => void,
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
        // The second click of a double click.
        if (message.action === 'apply' && (this.applying || this.status.kind === 'applied')) return;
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
        return this.status.kind === 'working' && !this.held
          ? this.interrupt({ kind: 'cancelled' })
          : undefined;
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
    // The page is gone, or now belongs to another session.
    this.send = () => undefined;
    this.detach('The preview was closed.');
  }

  private get detached(): boolean {
    return this.status.kind === 'detached';
  }

  private edited({ document, contentChanges }: TextDocumentChangeEvent): void {
    if (document !== this.source.document || contentChanges.length === 0) return;
    if (this.held) this.held.push(contentChanges);
    else this.follow(contentChanges);
  }

  private follow(changes: readonly Change[]): void {
    if (this.detached) return;
    if (this.source.follow(changes)) this.refresh(TYPING_PAUSE_MS);
    else this.detach('An edit crossed the edge of the selection.');
  }

  private refresh(delay = 0): void {
    if (this.detached || this.held) return;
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
    };
    const ticker = setInterval(() => this.post(), PROGRESS_MS);
    signal.addEventListener('abort', () => clearInterval(ticker));
    const outcome = await this.services.engine.run('preview', request, { signal, onProgress });
    clearInterval(ticker);
    if (!outcome || signal.aborted) return;
    this.shown = { request, outcome, where: source.describe(outcome.spans) };
    this.status = { kind: 'ready' };
    this.post(true);
    this.outline();
    this.services.marks.report(source, outcome.kind === 'problem' ? outcome : undefined);
  }

  private async act(action: Action): Promise<void> {
    const { shown, status } = this;
    if (shown?.outcome.kind !== 'preview') return;
    if (action === 'apply') return status.kind === 'ready' ? this.apply(shown.request) : this.refuse();
    if (status.kind !== 'ready' && status.kind !== 'applied') return this.refuse();
    const copied = await exportResult(this.services.engine, this.source, shown.request, action);
    if (copied) this.send({ ...this.snapshot(), copied });
  }

  private async apply(request: Request): Promise<void> {
    this.applying = true;
    try {
      const { revision } = this;
      const answer = await runWithProgress(this.services.engine, 'replacement', request);
      if (!answer) return;
      if (revision !== this.revision) return this.refuse();
      await this.write(answer.edits, request);
    } finally {
      this.applying = false;
    }
  }

  /** Holds back the document's changes meanwhile: our own must not start a preview that takes the place of `shown`. */
  private async write(edits: Edit[], request: Request): Promise<void> {
    const { source } = this;
    const held: (readonly Change[])[] = [];
    this.held = held;
    this.interrupt({ kind: 'working', stage: 'Writing' });
    try {
      await source.write(edits, request.document);
      if (!request.model) this.services.lastFit = { request, document: source.document };
      const own = held.shift();
      // VS Code reports a thousand edits or more as one change over them all.
      if (own && !source.follow(own)) source.follow(asChanges(edits));
      if (!this.detached) this.interrupt({ kind: 'applied' });
    } catch (error) {
      this.held = undefined;
      if (held.length === 0) this.refresh();
      throw error;
    } finally {
      this.held = undefined;
      for (const changes of held) this.follow(changes);
    }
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
