import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { findCodeServer } from './install.js';

const FLAGS =
  '--bind-addr 127.0.0.1:0 --auth none --disable-telemetry --disable-update-check --disable-getting-started-override --disable-proxy'.split(
    ' ',
  );

interface Server {
  url: string;
  stop(): Promise<void>;
}

/** Installs the .vsix files into a fresh profile under `home`, and serves VS Code on a free local port. */
export async function startServer(home: string, extensions: string[], settings: object): Promise<Server> {
  const program = findCodeServer();
  mkdirSync(join(home, 'user/User'), { recursive: true });
  writeFileSync(join(home, 'user/User/settings.json'), JSON.stringify(settings));
  writeFileSync(join(home, 'config.yaml'), 'auth: none\n');
  const profile = [
    '--config',
    join(home, 'config.yaml'),
    '--user-data-dir',
    join(home, 'user'),
    '--extensions-dir',
    join(home, 'extensions'),
  ];
  const env = {
    ...process.env,
    // A code-server from conda-forge runs the first `node` on the PATH, and needs the one installed beside it.
    PATH: [dirname(program), dirname(realpathSync(program)), process.env.PATH].join(delimiter),
    EXTENSIONS_GALLERY: '{}',
    XDG_DATA_HOME: join(home, 'xdg'),
    XDG_CONFIG_HOME: join(home, 'xdg'),
    // Set inside a VS Code terminal, where it would make code-server talk to that editor.
    VSCODE_IPC_HOOK_CLI: undefined,
  };
  execFileSync(program, [...profile, ...extensions.flatMap((file) => ['--install-extension', file])], {
    env,
    stdio: 'pipe',
  });

  const child = spawn(program, [...profile, ...FLAGS], {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const exited = once(child, 'exit');
  const kill = (): void => {
    if (child.pid && child.exitCode === null && child.signalCode === null)
      process.kill(-child.pid, 'SIGKILL');
  };
  process.once('exit', kill);
  const url = await new Promise<string>((resolve, reject) => {
    let log = '';
    const collect = (chunk: Buffer): void => {
      log = (log + chunk).slice(-10_000);
      const found = log.match(/listening on (http:\S+)/);
      if (found) resolve(found[1]);
    };
    child.stdout.on('data', collect);
    child.stderr.on('data', collect);
    exited.then(() => reject(new Error(`code-server stopped before it listened:\n${log}`)), reject);
  });
  return {
    url,
    async stop() {
      process.off('exit', kill);
      kill();
      await exited;
    },
  };
}
