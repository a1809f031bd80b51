import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

const MAIN = fileURLToPath(new URL('../dist/main.js', import.meta.url));
const wide = `${Array.from({ length: 8193 }, (_, j) => j % 7)}\n`;

test.each([
  ['size', () => `[${'[1.25,2.5],'.repeat(4e6)}]`, '', '40 MB'],
  ['size for robust', () => '1.25,2.5\n'.repeat(5e6), '--method robust', '40 MB'],
  ['values', () => `[${'[],'.repeat(6e6)}]`, '', '5,000,000 values'],
  ['line length', () => `a,b\n1,2\n3,5\n4,${'x'.repeat(3e7)}`, '', '1,000,000 characters'],
  ['an open quote', () => `a,b,t\n3,5,"oops\n${'1.25,2.5,x\n'.repeat(4e6)}`, '', 'Line 2 opens a quote'],
  ['depth', () => '['.repeat(1e6), '', '64 deep'],
  [
    'keys',
    () => Array.from({ length: 2e5 }, (_, i) => `{"k${i}":1}\n`).join(''),
    '',
    'too many different keys',
  ],
  ['features', () => wide.repeat(3), '--features-in columns --no-header', '8192 features'],
])('the limit on %s is refused in a 128 MB heap', (_name, make, flags, cause) => {
  const args = ['--max-old-space-size=128', MAIN, ...flags.split(' ').filter(Boolean)];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { input: make(), encoding: 'utf8' });
  expect(stderr).toContain(cause);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
});
