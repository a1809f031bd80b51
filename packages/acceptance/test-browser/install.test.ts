// Installs the project as a stranger would, in empty folders outside the checkout.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build, createServer, preview } from 'vite';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { launchChromium } from '../../../scripts/chromium.js';

const root = fileURLToPath(new URL('../../..', import.meta.url));
const PUBLISHED = ['core', 'tfjs-layer', 'danfo-adapter', 'cli'];
const home = mkdtempSync(join(tmpdir(), 'whiten-install-'));
afterAll(() => rmSync(home, { recursive: true, force: true }), 120_000);

// The variables of the surrounding npm and turbo runs would point an inner npm back at the checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_(registry|cache|userconfig))|TURBO_HASH)/.test(name),
  ),
);
const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
const tool = (name) => join(root, 'node_modules/.bin', name);

const tarballs = () =>
  readdirSync(home)
    .filter((name) => name.endsWith('.tgz'))
    .map((name) => join(home, name));
beforeAll(
  () =>
    run(
      root,
      'npm',
      'pack',
      '--pack-destination',
      home,
      ...PUBLISHED.flatMap((name) => ['-w', `packages/${name}`]),
    ),
  120_000,
);

test('publint and attw find nothing in the tarballs', { timeout: 180_000 }, () => {
  expect(tarballs()).toHaveLength(PUBLISHED.length);
  for (const tarball of tarballs()) {
    expect(run(home, tool('publint'), '--strict', tarball)).not.toMatch(/Warnings|Errors/);
    if (!tarball.includes('whiten-cli'))
      expect(run(home, tool('attw'), tarball)).toContain('No problems found');
  }
});

const SOURCES = {
  tarballs: {
    install: tarballs,
    core: '@whiten/core',
    workers: '@whiten/core/async',
    tfjs: '@whiten/tfjs-layer',
    danfo: '@whiten/danfo-adapter',
  },
  // This installs the last commit, not the working tree.
  git: {
    install: () => [`git+${pathToFileURL(root)}`],
    core: 'whiten',
    workers: 'whiten/async',
    tfjs: 'whiten/tfjs',
    danfo: 'whiten/danfo',
  },
};

/** The main job, valid as JavaScript and as strict TypeScript. It logs what the tests expect. */
const JOB = `async function main() {
  const rows = [[13, 23], [7, 17], [11, 19], [9, 21]];
  const model = core.fit(rows);
  const layer = layers.whitening({ inputShape: [2] });
  await layer.adapt(rows);
  const large = { data: Float64Array.from({ length: 3e6 }, (_, i) => Math.sin(i * i)), shape: [1e5, 30] };
  const fitted = [layer.fitted, new frames.StandardScaler().fit(rows).fitted, await workers.fitAsync(large)];
  const predicted = tf.concat([tf.sequential({ layers: [layer] }).predict(tf.tensor(rows))].flat());
  console.log(JSON.stringify({
    core: model.transform(rows).flat().map(Math.round),
    layer: Array.from(await predicted.data(), Math.round),
    oneCore: fitted.every((each) => each instanceof model.constructor),
  }));
}
main();`;
const Z = [1, 1, -1, -1, 1, -1, -1, 1];
const EXPECTED = { core: Z, layer: Z, oneCore: true };

describe.each(Object.entries(SOURCES))(
  'from %s',
  { timeout: 300_000 },
  (source, { install, core, workers, tfjs, danfo }) => {
    const folder = join(home, source);
    const modules = Object.entries({ tf: '@tensorflow/tfjs', core, workers, layers: tfjs, frames: danfo });
    const program = (line) => `${modules.map(([name, from]) => line(name, from)).join('\n')}\n${JOB}`;
    const esm = program((name, from) => `import * as ${name} from '${from}';`);
    const write = (name, text) => writeFileSync(join(folder, name), text);

    beforeAll(() => {
      mkdirSync(folder);
      write('package.json', '{ "private": true }');
      run(folder, 'npm', 'install', '--prefer-offline', ...install(), '@tensorflow/tfjs@4.22.0');
      write('job.mjs', esm);
      write(
        'job.cjs',
        program((name, from) => `const ${name} = require('${from}');`),
      );
    }, 900_000);

    test('the tree is whole, with one copy of the core', () => {
      const installed = run(folder, 'npm', 'ls', '--all', '--parseable').split('\n');
      expect(installed.filter((path) => /@whiten[\\/]core$/.test(path))).toHaveLength(1);
    });

    test.each(['job.mjs', 'job.cjs', '--no-experimental-require-module job.cjs'])(
      'node %s runs the main job',
      (args) => {
        expect(JSON.parse(run(folder, process.execPath, ...args.split(' ')))).toEqual(EXPECTED);
      },
    );

    test('it has types for ESM and CommonJS', () => {
      const misuse = "\n// @ts-expect-error\ncore.fit([1], { method: 'none' });";
      write('job.mts', esm + misuse);
      write('job.cts', esm + misuse);
      const flags = '--noEmit --strict --skipLibCheck --module node16 --target es2022 job.mts job.cts';
      expect(run(folder, tool('tsc'), ...flags.split(' '))).toBe('');
    });

    test('the command runs', () => {
      write('data.csv', 'a,b\n13,23\n7,17\n11,19\n9,21\n');
      const printed = run(folder, join(folder, 'node_modules/.bin/whiten'), 'data.csv');
      expect(printed.trim().split(/[\n,]/).slice(2).map(Math.round)).toEqual(Z);
    });

    test.each(['dev server', 'build'])(
      'a Vite page runs the main job in Chromium, from the %s',
      async (mode) => {
        write('index.html', '<script type="module" src="/job.mjs"></script>');
        const address = { host: '127.0.0.1', port: 0 };
        const config = {
          root: folder,
          configFile: false,
          logLevel: 'error',
          server: address,
          preview: address,
        };
        if (mode === 'build') await build(config);
        const server = mode === 'build' ? await preview(config) : await (await createServer(config)).listen();
        const browser = await launchChromium();
        try {
          const page = await browser.newPage();
          const logged = page.waitForEvent('console', {
            predicate: (message) => message.text().startsWith('{'),
            timeout: 120_000,
          });
          await page.goto(server.resolvedUrls.local[0], { timeout: 120_000 });
          expect(JSON.parse((await logged).text())).toEqual(EXPECTED);
        } finally {
          await browser.close();
          await server.close();
        }
      },
    );
  },
);
