import { Uri, ViewColumn, type Webview, type WebviewPanel, window } from 'vscode';
import type { ModelFile } from '../shared/jobs.js';
import type { FromPage } from '../shared/protocol.js';
import type { Settings } from '../shared/settings.js';
import { reporting } from './notify.js';
import type { Services } from './services.js';
import { Session } from './session.js';
import type { Source } from './source.js';

/** The one preview tab. A new source takes it over, which is much quicker than loading another page. */
export class Panel {
  private session?: Session;
  private panel?: WebviewPanel;

  constructor(
    private readonly services: Services,
    private readonly root: Uri,
  ) {}

  /** Where a file can open without covering the preview. */
  get freeColumn(): ViewColumn {
    const active = window.tabGroups.activeTabGroup.viewColumn;
    if (active !== this.panel?.viewColumn) return active;
    return active === ViewColumn.One ? ViewColumn.Two : ViewColumn.One;
  }

  show(source: Source, settings: Settings, model?: ModelFile): void {
    this.panel ??= this.create();
    const { panel } = this;
    panel.title = `Whiten: ${source.name}`;
    if (!panel.visible)
      panel.reveal(panel.viewColumn === source.viewColumn ? ViewColumn.Beside : undefined, true);
    this.session?.dispose();
    this.session = new Session(this.services, source, settings, model, (message) =>
      this.panel?.webview.postMessage(message),
    );
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private create(): WebviewPanel {
    const panel = window.createWebviewPanel(
      'whiten.preview',
      'Whiten',
      { viewColumn: ViewColumn.Beside, preserveFocus: true },
      {
        enableScripts: true,
        enableForms: false,
        retainContextWhenHidden: true,
        localResourceRoots: [this.root],
      },
    );
    panel.iconPath = Uri.joinPath(this.root, 'icon.png');
    panel.webview.html = page(panel.webview, this.root);
    panel.webview.onDidReceiveMessage((message: FromPage) =>
      reporting(async () => this.session?.handle(message)),
    );
    panel.onDidDispose(() => {
      this.panel = undefined;
      this.session?.dispose();
      this.session = undefined;
    });
    return panel;
  }
}

/** The page holds nothing from the document, whose text arrives only in messages. */
function page(webview: Webview, root: Uri): string {
  const nonce = crypto.randomUUID();
  const address = (file: string): Uri => webview.asWebviewUri(Uri.joinPath(root, file));
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Whiten</title>
<link nonce="${nonce}" rel="stylesheet" href="${address('webview.css')}">
</head>
<body><script nonce="${nonce}" src="${address('webview.js')}"></script></body>
</html>`;
}
