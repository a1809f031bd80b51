// Runs the packaged extension in a real VS Code, for tests, benchmarks and screenshots.
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { launchChromium } from '../../../scripts/chromium.js';
import { startServer } from './server.js';
import { Workbench } from './workbench.js';

export type { Workbench };

const VSIX = fileURLToPath(new URL('../whiten.vsix', import.meta.url));

const QUIET_SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.enableExperiments': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.editor.enablePreview': false,
  'telemetry.telemetryLevel': 'off',
  'security.workspace.trust.enabled': false,
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'chat.disableAIFeatures': true,
  'git.enabled': false,
  'files.autoSave': 'off',
  'editor.minimap.enabled': false,
  'editor.quickSuggestions': { other: 'off' },
};

export interface EditorOptions {
  /** Where the extension runs: in Node, as on the desktop and remotely (the default), or in the browser's worker. */
  host?: 'node' | 'web';
  /** The files of the workspace, by name. */
  files?: Record<string, string>;
  /** User settings. */
  settings?: Record<string, unknown>;
  /** More .vsix files to install, by extension id. They run in the same host. */
  extensions?: Record<string, string>;
  viewport?: { width: number; height: number };
  deviceScaleFactor?: number;
}

/** Starts code-server with the packaged extension on a temporary folder, and opens it in Chromium. Call `stop` when done. */
export async function startEditor(options: EditorOptions = {}): Promise<Workbench> {
  if (!existsSync(VSIX))
    throw new Error('Package the extension first: npm run package -w packages/vscode-ext');
  const { host = 'node', files = {}, viewport = { width: 1500, height: 950 }, deviceScaleFactor } = options;
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'whiten-')));
  const cleanups: (() => unknown)[] = [() => rmSync(home, { recursive: true, force: true, maxRetries: 5 })];
  const stop = async (): Promise<void> => {
    for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
  };
  try {
    const folder = join(home, 'data');
    mkdirSync(folder);
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    const extensions = { 'whiten.whiten-vscode': VSIX, ...options.extensions };
    const kinds = Object.fromEntries(
      Object.keys(extensions).map((id) => [id, [host === 'web' ? 'web' : 'workspace']]),
    );
    const server = await startServer(home, Object.values(extensions), {
      ...QUIET_SETTINGS,
      'remote.extensionKind': kinds,
      ...options.settings,
    });
    cleanups.push(server.stop);
    const browser = await launchChromium();
    cleanups.push(() => browser.close());
    const context = await browser.newContext({
      viewport,
      deviceScaleFactor,
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    const workbench = new Workbench(await context.newPage(), folder, stop);
    await workbench.load(server.url);
    return workbench;
  } catch (error) {
    await stop();
    throw error;
  }
}
