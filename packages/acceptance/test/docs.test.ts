// Runs the code of every README and docs page in an empty folder, a page's blocks of one language as one program.
import { execFile, spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { transform } from 'esbuild';
import { describe, expect, test } from 'vitest';

const root = fileURLToPath(new URL('../../..', import.meta.url));
const pages = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync(join(root, 'docs')).map((name) => `docs/${name}`),
  ...readdirSync(join(root, 'packages')).map((name) => `packages/${name}/README.md`),
].filter((page) => page.endsWith('.md') && existsSync(join(root, page)));

const python = process.env.PYTHON ?? 'python3';
const hasScikit = spawnSync(python, ['-c', 'import sklearn']).status === 0;

function blocks(text, language) {
  const fences = [...text.matchAll(/^```(.*)\n([\s\S]*?)^```$/gm)];
  return fences.filter(([, info]) => language.test(info)).map(([, , code]) => code);
}

/** A folder in which the workspace's packages, and the root package, are installed. */
async function inFolder(use) {
  const home = mkdtempSync(join(tmpdir(), 'whiten-docs-'));
  const folder = join(home, 'page');
  for (const path of [folder, join(home, 'node_modules'), join(home, 'bin')]) mkdirSync(path);
  symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'), 'junction');
  symlinkSync(root, join(home, 'node_modules/whiten'), 'junction');
  writeFileSync(join(home, 'bin/whiten'), `#!/bin/sh\nexec node "${join(root, 'entry/cli.js')}" "$@"\n`, {
    mode: 0o755,
  });
  const env = { ...process.env, PATH: join(home, 'bin') + delimiter + process.env.PATH };
  const run = async (command, file, code) => {
    writeFileSync(join(folder, file), code);
    return (await promisify(execFile)(command, [file], { cwd: folder, env })).stdout;
  };
  try {
    await use(run);
  } finally {
    rmSync(home, { recursive: true });
  }
}

describe.each(pages)('%s', { timeout: 180_000 }, (page) => {
  const text = readFileSync(join(root, page), 'utf8');
  const script = blocks(text, /^[jt]s$/).join('\n');
  // Blocks that call npm are the install, CI and benchmark commands, which cannot run inside a test run.
  const shell = blocks(text, /^sh$/)
    .filter((code) => !/\bnpm /.test(code))
    .join('\n');
  const pythonScript = blocks(text, /^python$/).join('\n');
  const runScript = async (run) =>
    run(process.execPath, 'page.mjs', (await transform(script, { loader: 'ts' })).code);

  if (script || shell) {
    test('its code runs, and prints the output that it shows', () =>
      inFolder(async (run) => {
        const printed =
          (script && (await runScript(run))) + (shell && (await run('bash', 'page.sh', `set -e\n${shell}`)));
        for (const shown of blocks(text, /^text output$/)) expect(printed).toContain(shown);
      }));
  }

  if (pythonScript) {
    test.skipIf(!hasScikit)('its Python runs, and its assertions hold', () =>
      inFolder(async (run) => {
        await runScript(run);
        await expect(run(python, 'page.py', pythonScript)).resolves.toBeTypeOf('string');
      }),
    );
  }

  test('its links lead somewhere', () => {
    const targets = [...text.matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, target]) => target);
    expect(targets.filter((target) => !existsSync(join(root, dirname(page), target)))).toEqual([]);
  });
});
