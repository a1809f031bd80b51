import { Worker } from 'node:worker_threads';
import type { ExtensionContext } from 'vscode';
import { wire } from './commands.js';

export function activate(context: ExtensionContext): void {
  wire(context, async (receive, fail) =>
    new Worker(context.asAbsolutePath('worker-node.js'))
      .on('message', receive)
      .on('error', (error: Error) => fail(error.message)),
  );
}
