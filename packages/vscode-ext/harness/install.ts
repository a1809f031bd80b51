import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The last release that runs on Node 20. It holds VS Code 1.99, the oldest that the extension supports. */
const VERSION = '4.99.4';
const CACHE = fileURLToPath(new URL('../../../.cache', import.meta.url));

/** The code-server named by $CODE_SERVER or found on the PATH; failing that, a copy installed from npm into .cache. */
export function findCodeServer(): string {
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'code-server'));
  const found = process.env.CODE_SERVER || onPath.find(existsSync);
  if (found) return found;
  const home = join(CACHE, `code-server-${VERSION}`);
  if (!existsSync(home)) install(home);
  return join(home, 'node_modules/.bin/code-server');
}

/** Installs beside `home` and then moves into place, so that an interrupted install is never taken for a whole one. */
function install(home: string): void {
  console.log(`Installing code-server ${VERSION} into ${home}`);
  mkdirSync(CACHE, { recursive: true });
  const folder = mkdtempSync(`${home}-`);
  const npmInstall = (within: string): void => {
    // npm passes its own project's location down to scripts; these installs must not inherit it.
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^npm_config_(local_prefix|workspaces?)$/i.test(name),
    );
    const options = { cwd: join(folder, within), env: Object.fromEntries(inherited), stdio: 'pipe' } as const;
    // The packages' own install scripts download binaries that the tests do not need.
    execSync('npm install --ignore-scripts --omit=dev --no-audit --no-fund', options);
  };
  try {
    // This argon2, unlike the one that code-server asks for, comes compiled, so no C++ compiler is needed.
    const project = { dependencies: { 'code-server': VERSION }, overrides: { argon2: '0.44.0' } };
    writeFileSync(join(folder, 'package.json'), JSON.stringify(project));
    npmInstall('.');
    npmInstall('node_modules/code-server/lib/vscode');
    npmInstall('node_modules/code-server/lib/vscode/extensions');
    renameSync(folder, home);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
