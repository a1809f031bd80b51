import type { Span } from '@whiten/numeric-text';
import {
  Diagnostic,
  type Disposable,
  languages,
  OverviewRulerLane,
  TextEditorRevealType,
  ThemeColor,
  window,
  workspace,
} from 'vscode';
import type { Problem } from '../shared/preview.js';
import type { Source } from './source.js';

/** What the extension draws in editors: the previewed range, the hovered sample and errors. */
export class Marks {
  private readonly problems = languages.createDiagnosticCollection('whiten');
  private readonly previewed = window.createTextEditorDecorationType({
    backgroundColor: new ThemeColor('editor.foldBackground'),
    overviewRulerColor: new ThemeColor('editorOverviewRuler.rangeHighlightForeground'),
    overviewRulerLane: OverviewRulerLane.Left,
  });
  private readonly line = window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new ThemeColor('editor.hoverHighlightBackground'),
  });
  private readonly cell = window.createTextEditorDecorationType({
    backgroundColor: new ThemeColor('editor.findMatchHighlightBackground'),
    outline: '1px solid',
    outlineColor: new ThemeColor('focusBorder'),
  });
  private readonly listeners: Disposable[] = [
    workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length > 0 && this.problems.has(document.uri)) this.problems.delete(document.uri);
    }),
    workspace.onDidCloseTextDocument(({ uri }) => this.problems.delete(uri)),
  ];

  /** Underlines the problem's place; with no problem or no place, removes the underline. */
  report(source: Source, problem?: Problem): void {
    if (!problem?.place) {
      this.problems.delete(source.document.uri);
      return;
    }
    const diagnostic = new Diagnostic(source.range(problem.place), problem.message);
    diagnostic.source = 'Whiten';
    this.problems.set(source.document.uri, [diagnostic]);
  }

  outline(source: Source, spans: Span[]): void {
    const ranges = source.target.kind === 'file' ? [] : spans.map((span) => source.range(span));
    for (const editor of source.editors) editor.setDecorations(this.previewed, ranges);
  }

  highlight(source: Source, cells: Span[]): void {
    const ranges = cells.map((cell) => source.range(cell));
    for (const editor of source.editors) {
      editor.setDecorations(this.line, ranges.slice(0, 1));
      editor.setDecorations(this.cell, ranges);
      if (ranges.length > 0) editor.revealRange(ranges[0], TextEditorRevealType.InCenterIfOutsideViewport);
    }
  }

  clear(source: Source): void {
    this.report(source);
    this.outline(source, []);
    this.highlight(source, []);
  }

  dispose(): void {
    for (const item of [this.problems, this.previewed, this.line, this.cell, ...this.listeners])
      item.dispose();
  }
}
