import { window } from 'vscode';
import type { Request } from '../shared/jobs.js';
import { counted, METHOD_LABELS } from '../shared/labels.js';
import type { Problem } from '../shared/preview.js';
import type { Settings } from '../shared/settings.js';
import { plain, withProgress } from './notify.js';
import type { Services } from './services.js';
import type { Source } from './source.js';

/**
 * Replaces the source's numbers at once, asking wherever its text has two readings.
 * `openPreview` is offered when that fails, and is given the answers so far.
 */
export async function replace(
  services: Services,
  source: Source,
  request: Request,
  openPreview: (settings: Settings) => void,
): Promise<void> {
  const { model, settings } = request;
  for (;;) {
    const answer = await withProgress((watch) => services.engine.run('replacement', request, watch));
    if (!answer) return;
    if (answer.kind === 'replacement') {
      await source.write(answer.edits, request.document);
      if (!model) services.lastFit = { request, document: source.document };
      const how = model?.name ?? METHOD_LABELS[settings.method].name;
      window.setStatusBarMessage(
        `$(check) Whiten: ${how}, ${counted(answer.samples, 'sample')} of ${counted(answer.features, 'feature')}`,
        8000,
      );
      const warnings = answer.notes.filter(({ level }) => level === 'warning').map(({ text }) => text);
      if (warnings.length > 0) void window.showWarningMessage(plain(warnings.join(' ')));
      return;
    }
    if (!answer.ambiguity) {
      const current = (): boolean => source.isCurrent(request.document);
      if (current()) point(services, source, answer);
      const offers = answer.spans && current() ? ['Open Preview'] : [];
      void window.showErrorMessage(plain(answer.message), ...offers).then((chosen) => {
        if (chosen) openPreview(request.settings);
      });
      return;
    }
    const { option, choices, message } = answer.ambiguity;
    const choice = await window.showQuickPick(choices, {
      title: 'Whiten: how should this be read?',
      placeHolder: message,
      ignoreFocusOut: true,
    });
    if (!choice) return;
    request.settings = { ...request.settings, [option]: choice.value };
  }
}

function point({ marks }: Services, source: Source, problem: Problem): void {
  marks.report(source, problem);
  if (problem.place) source.editors[0]?.revealRange(source.range(problem.place));
}
