import type { Edit, Span } from '@whiten/numeric-text';
import {
  Range,
  TabInputText,
  type TextDocument,
  type TextEditor,
  type Uri,
  ViewColumn,
  window,
  workspace,
} from 'vscode';
import type { Keyed, Target } from '../shared/jobs.js';
import { counted } from '../shared/labels.js';
import { MAX_CHARACTERS, USE_COMMAND_LINE } from '../shared/limits.js';
import { type Change, type TrackedSpan, trackOffset, trackSpans } from './tracking.js';

type TrackedTarget = Exclude<Target, { kind: 'selection' }> | { kind: 'selection'; spans: TrackedSpan[] };

let sources = 0;

/** The place in a document from which numbers are read, and to which the result goes. */
export class Source {
  readonly id = ++sources;
  private snapshot?: Keyed;

  private constructor(
    readonly document: TextDocument,
    public target: TrackedTarget,
    readonly viewColumn = ViewColumn.One,
  ) {
    this.checkLength();
  }

  /** The selections of the active editor or, with none, the table around its cursor. */
  static async fromActiveEditor(): Promise<Source> {
    const editor = window.activeTextEditor;
    if (!editor) {
      // A very large file is on screen but has no editor that extensions can see.
      const input = window.tabGroups.activeTabGroup.activeTab?.input;
      if (input instanceof TabInputText) await checkFileSize(input.uri);
      throw new Error('Open a text file and select the numbers first.');
    }
    const { document, selections, selection, viewColumn } = editor;
    const spans = selections
      .filter(({ isEmpty }) => !isEmpty)
      .map(({ start, end }) => ({
        start: document.offsetAt(start),
        end: document.offsetAt(end),
        wholeLines: end.character === 0,
      }))
      .sort((a, b) => a.start - b.start);
    const target: TrackedTarget =
      spans.length > 0
        ? { kind: 'selection', spans }
        : { kind: 'cursor', offset: document.offsetAt(selection.active) };
    return new Source(document, target, viewColumn);
  }

  static async fromFile(uri: Uri, column: ViewColumn): Promise<Source> {
    await checkFileSize(uri);
    const editor = await window.showTextDocument(uri, { preview: false, viewColumn: column });
    return new Source(editor.document, { kind: 'file' }, editor.viewColumn);
  }

  get name(): string {
    return fileName(this.document.uri);
  }

  get editors(): TextEditor[] {
    return window.visibleTextEditors.filter(({ document }) => document === this.document);
  }

  /** The text as it is now. */
  read(): Keyed {
    if (!this.snapshot || !this.isCurrent(this.snapshot)) {
      this.checkLength();
      this.snapshot = { key: this.key(), text: this.document.getText() };
    }
    return this.snapshot;
  }

  isCurrent({ key }: Keyed): boolean {
    return !this.document.isClosed && key === this.key();
  }

  /** Returns false if the changes destroyed the selection. */
  follow(changes: readonly Change[]): boolean {
    const { target } = this;
    if (target.kind === 'cursor')
      this.target = { kind: 'cursor', offset: trackOffset(target.offset, changes) };
    if (target.kind !== 'selection') return true;
    const spans = trackSpans(target.spans, changes);
    if (spans) this.target = { kind: 'selection', spans };
    return spans !== undefined;
  }

  range({ start, end }: Span): Range {
    return new Range(this.document.positionAt(start), this.document.positionAt(end));
  }

  describe(spans: Span[] = []): string {
    if (spans.length === 0 || this.target.kind === 'file') return '';
    const { start, end } = this.range({
      start: spans[0].start,
      end: Math.max(spans[0].start, spans[spans.length - 1].end - 1),
    });
    const lines =
      start.line === end.line ? `line ${start.line + 1}` : `lines ${start.line + 1}–${end.line + 1}`;
    return spans.length > 1 ? `${counted(spans.length, 'selection')} on ${lines}` : lines;
  }

  async show(): Promise<TextEditor> {
    const [visible] = this.editors;
    // An editor with no column is a notebook cell or a side of a diff, which showing would open again as a file.
    if (visible && visible.viewColumn === undefined) return visible;
    return window.showTextDocument(this.document, visible?.viewColumn ?? this.viewColumn);
  }

  /** Makes the edits as one undo step, provided that the document still has the text they were computed from. */
  async write(edits: Edit[], from: Keyed): Promise<void> {
    const editor = this.isCurrent(from) ? await this.show() : undefined;
    // VS Code itself refuses the edit if the document changes while it is on its way.
    const done =
      editor &&
      this.isCurrent(from) &&
      (await editor.edit((builder) => {
        for (const edit of edits) builder.replace(this.range(edit), edit.text);
      }));
    if (!done)
      throw new Error(
        `${this.name} changed while the result was computed, so nothing was written. Try again.`,
      );
    if (this.isCurrent(from) && edits.some(({ start, end, text }) => from.text.slice(start, end) !== text)) {
      throw new Error(
        `${this.name} is read-only. Copy the result from the preview, or open it as a new document.`,
      );
    }
  }

  private key(): string {
    return `${this.id}:${this.document.version}`;
  }

  private checkLength(): void {
    const { document } = this;
    const length = document.offsetAt(document.lineAt(document.lineCount - 1).range.end);
    if (length > MAX_CHARACTERS) throw tooLarge(document.uri, length);
  }
}

export function fileName(uri: Uri): string {
  return uri.path.slice(uri.path.lastIndexOf('/') + 1);
}

async function checkFileSize(uri: Uri): Promise<void> {
  const { size } = await workspace.fs.stat(uri);
  if (size > MAX_CHARACTERS) throw tooLarge(uri, size);
}

function tooLarge(uri: Uri, size: number): Error {
  const megabytes = Math.ceil(size / 1e6);
  return new Error(
    `${fileName(uri)} has ${megabytes} MB of text, and the editor takes up to ${MAX_CHARACTERS / 1e6} MB. ${USE_COMMAND_LINE}`,
  );
}
