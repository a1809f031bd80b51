import { type ExtensionContext, Uri, workspace } from 'vscode';
import { wire } from './commands.js';

export function activate(context: ExtensionContext): void {
  // The web host cannot start a worker from the address of an extension that is installed remotely.
  let script: Thenable<string> | undefined;
  wire(context, async (receive, fail) => {
    script ??= workspace.fs
      .readFile(Uri.joinPath(context.extensionUri, 'worker-web.js'))
      .then((bytes) => URL.createObjectURL(new Blob([bytes.slice()], { type: 'text/javascript' })));
    const worker = new Worker(await script);
    worker.addEventListener('message', ({ data }) => receive(data));
    worker.addEventListener('error', ({ message }) => fail(message));
    return worker;
  });
}
