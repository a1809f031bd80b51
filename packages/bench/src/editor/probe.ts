import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createVSIX } from '@vscode/vsce';
import type { Workbench } from 'whiten-vscode/harness';

export const PROBE_ID = 'whiten.probe';

const MANIFEST = {
  name: 'probe',
  publisher: 'whiten',
  version: '1.0.0',
  engines: { vscode: '^1.99.0' },
  main: 'probe.js',
  browser: 'probe.js',
  files: ['probe.js'],
  activationEvents: ['onStartupFinished'],
  contributes: { commands: [{ command: 'probe.read', title: 'Probe: Read' }] },
};

const SCRIPT = `
const vscode = require('vscode');
exports.activate = () => {
  const item = vscode.window.createStatusBarItem();
  let [last, longest, readings] = [performance.now(), 0, 0];
  setInterval(() => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  }, 4);
  vscode.commands.registerCommand('probe.read', () => {
    item.text = 'pause ' + ++readings + ': ' + longest;
    item.show();
    longest = 0;
  });
};`;

/** Packages an extension that shares Whiten's host and notes the longest pause between the ticks of a timer. */
export async function packageProbe(folder: string): Promise<string> {
  const cwd = join(folder, 'probe');
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'package.json'), JSON.stringify(MANIFEST));
  writeFileSync(join(cwd, 'probe.js'), SCRIPT);
  const packagePath = join(folder, 'probe.vsix');
  const { log } = console;
  console.log = () => undefined;
  await createVSIX({
    cwd,
    packagePath,
    dependencies: false,
    allowMissingRepository: true,
    skipLicense: true,
  });
  console.log = log;
  return packagePath;
}

/** Returns a function that gives the host's longest pause, in milliseconds, since it was last called. */
export function probeReader(vs: Workbench): () => Promise<number> {
  let readings = 0;
  return async () => {
    await vs.command('Probe: Read');
    const text = await vs.page.locator('.statusbar').getByText(`pause ${++readings}: `).innerText();
    return Number(text.split(': ')[1]);
  };
}
