import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  closeSync,
  lstatSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  watch,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { loadModel, METHODS, methodInfo } from '@whiten/core';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';

const MAIN = fileURLToPath(new URL('../dist/main.js', import.meta.url));
const CSV = 'id,a,b\np,13,23\nq,7,17\nr,11,19\ns,9,21\n';
const ZCA = 'id,a,b\np,1,1\nq,-1,-1\nr,1,-1\ns,-1,1\n';
const LARGE = `id,a,b\n${CSV.slice(7).replace('p', 'é'.repeat(40)).repeat(40_000)}`;
const posix = test.skipIf(process.platform === 'win32');

let cwd = '';
const put = (name, content) => writeFileSync(join(cwd, name), content);
const get = (name) => readFileSync(join(cwd, name), 'utf8');
const files = () => readdirSync(cwd).sort();
const words = (line) => [MAIN, ...line.split(' ').filter(Boolean)];

function whiten(line, input = '') {
  const { status, stdout, stderr } = spawnSync(process.execPath, words(line), { cwd, input, maxBuffer: 1e8 });
  return { status, bytes: stdout, out: stdout.toString(), err: stderr.toString() };
}

beforeEach(() => {
  cwd = mkdtempSync(join(tmpdir(), 'whiten-test-'));
  put('data.csv', CSV);
});
afterEach(() => rmSync(cwd, { recursive: true }));

describe('results', () => {
  test('ZCA in the same format, with one line about it', () => {
    expect(whiten('data.csv --digits 9')).toMatchObject({
      status: 0,
      out: ZCA,
      err: 'whiten: zca of 4 samples; used a, b; passed through id.\n',
    });
    expect(whiten('--digits 9 -q', CSV)).toMatchObject({ out: ZCA, err: '' });
  });

  test('all digits by default', () => {
    expect(whiten('-m minmax', '0 1 3').out).toBe(`0 ${1 / 3} 1`);
  });

  test('a short rank is reported', () => {
    expect(whiten('', 'a,b\n1,2\n2,4\n4,8\n').err).toContain('rank 1 of 2');
  });

  test('a model is saved, matched by name and inverted', () => {
    expect(
      whiten('data.csv --method pca --components 1 --columns a,b --save model.json -o out.csv').out,
    ).toBe('');
    expect(loadModel(get('model.json')).featureNames).toEqual(['a', 'b']);
    expect(whiten('--model model.json --digits 4', 'b,n,a\n23,5,13\n').out).toBe('PC1,n\n1.414,5\n');
    expect(whiten('out.csv --model model.json --inverse --digits 9').out).toBe(
      'id,a,b\np,13,23\nq,7,17\nr,10,20\ns,10,20\n',
    );
  });

  test('a model holds only the options that were given', () => {
    whiten('data.csv --save plain.json');
    whiten('data.csv --save ridged.json --epsilon 0.1');
    expect(JSON.parse(get('plain.json')).options).toEqual({});
    expect(JSON.parse(get('ridged.json')).options).toEqual({ epsilon: 0.1 });
  });

  test('--missing deals with gaps that the saved model never met', () => {
    whiten('data.csv --save model.json');
    const gaps = 'a,b\n13,23\n10,NA\n';
    expect(whiten('--model model.json', gaps).err).toContain('--missing skip');
    expect(whiten('--model model.json --digits 9 --missing skip', gaps).out).toBe('a,b\n1,1\nNA,NA\n');
    expect(whiten('--model model.json --digits 9 --missing mean', gaps).out).toBe('a,b\n1,1\n0,0\n');
  });

  test('JSON has arrays, or records where there is a header', () => {
    expect(
      JSON.parse(whiten('--features-in rows --to json --digits 9', '13 7 11 9\n23 17 19 21\n').out),
    ).toEqual([
      [1, -1, 1, -1],
      [1, -1, -1, 1],
    ]);
    const { out } = whiten(
      '--to jsonl -m minmax -x n',
      '__proto__,zip,n,x\n"a ""b""",007,12345678901234567890,1\nNA,010,,2\n',
    );
    expect(out).toBe(
      '{"__proto__":"a \\"b\\"","zip":"007","n":12345678901234567890,"x":0}\n{"__proto__":"NA","zip":"010","n":null,"x":1}\n',
    );
  });

  test('every option of the core is a flag', () => {
    const { out } = whiten('--help');
    for (const option of new Set(METHODS.flatMap((method) => methodInfo(method).options))) {
      expect(out).toContain(`--${option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`);
    }
    expect(whiten('--version').out).toMatch(/^\d+\.\d+\.\d+\n$/);
  });

  test('flags reach the core and the reader', () => {
    expect(
      whiten('-m minmax --range -1,1 -d pipe --decimal comma --no-header', '1,000|0\n3|1\n1,5|4\n').out,
    ).toBe('-1|-1\n1|-0,5\n-0,5|1\n');
    expect(whiten('-m center --weights w', 'x,w\n0,3\n4,1\n').out).toBe('x,w\n-1,3\n3,1\n');
  });

  test.each([
    ['latin1', 'Müller café', ''],
    ['latin1', 'Müller', '--encoding windows-1252'],
    ['utf16le', '\ufeff身高', ''],
    ['utf8', '\ufeff\ufffd😀', ''],
  ])('%s text keeps its bytes', (encoding, name, flags) => {
    const bytes = (text) => Buffer.from(text.replace('id', name), encoding);
    expect(whiten(`--digits 9 ${flags}`, bytes(CSV)).bytes).toEqual(bytes(ZCA));
  });

  test('a large file streams, also in place', () => {
    put('large.csv', LARGE);
    expect(whiten('large.csv -o large.csv --digits 9').status).toBe(0);
    expect(get('large.csv') === `id,a,b\n${ZCA.slice(7).replace('p', 'é'.repeat(40)).repeat(40_000)}`).toBe(
      true,
    );
  });
});

describe('failure is one line, and changes no file', () => {
  test.each(
    [
      ['none.csv', '', 'Cannot read none.csv: no such file'],
      ['.', '', 'Cannot read .'],
      ['data.csv --metod pca', '', 'Did you mean --method?'],
      ['data.csv --components 1', '', '--method'],
      ['data.csv -m minmax --keep-variance 0.9', '', '--keep-variance'],
      ['data.csv --digits 0', '', '--digits'],
      ['data.csv -c a,z', '', '--columns names "z"'],
      ['data.csv --inverse', '', '--model'],
      ['data.csv --model data.csv', '', 'Cannot load the model data.csv'],
      ['data.csv --model m.json -m pca', '', 'cannot be used with'],
      ['data.csv --save data.csv', '', 'names the input file'],
      ['data.csv --save x -o ./x', '', 'the same file'],
      ['data.csv --save m.json -o none/out.csv', '', 'Cannot write none/out.csv'],
      ['data.csv out.csv', '', '--output'],
      ['data.csv --save -', '', 'name of a file'],
      ['--features-in rows', '[{"a":1},{"a":2}]', '--features-in rows does not suit'],
      ['', gzipSync(CSV), 'unpack'],
      ['', 'a,b\n', 'No row of data'],
      ['data.csv --encoding klingon', '', 'no encoding'],
      ['--encoding utf-8 -o data.csv', Buffer.from('é,b\n1,2\n', 'latin1'), '--encoding'],
      [
        '--encoding utf-8',
        Buffer.from(`${'#'.repeat(119_999)}\xc3\n${CSV}`, 'latin1'),
        'is not text in utf-8',
      ],
      ['-o data.csv', '', 'empty'],
      ['-o data.csv', '1 2 3\n4 5 7\n', '--features-in rows'],
      ['-o data.csv', 'a\tb\n1,234\t1\n2,345\t3\n', '--decimal comma'],
      ['-o data.csv --save m.json', 'a,"b\nc"\n1,2\n3,\n4,4\n', 'Line 4, column "b\\nc" is missing'],
      ['-o data.csv', `${LARGE}t,1l,2\n`, 'Line 160002, column "a"'],
      ['', `${LARGE}t,1,\n`, '--missing skip'],
    ].map(([line, input, message]) => ({ line, input, message })),
  )('$line: $message', ({ line, input, message }) => {
    const { status, out, err } = whiten(line, input);
    expect([status, out]).toEqual([1, '']);
    expect(err).toMatch(/^whiten: .*\n$/);
    expect(err).toContain(message);
    expect([files(), get('data.csv')]).toEqual([['data.csv'], CSV]);
  });

  posix.each(['SIGINT', 'SIGTERM'])('%s while writing', async (signal) => {
    const text = LARGE + LARGE.slice(7).repeat(4);
    put('data.csv', text);
    const child = spawn(process.execPath, words('data.csv -o data.csv --save m.json'), { cwd });
    const watcher = watch(cwd, () => {
      watcher.close();
      child.kill(signal);
    });
    expect(await once(child, 'exit')).toEqual([null, signal]);
    expect([files(), get('data.csv') === text]).toEqual([['data.csv'], true]);
  });
});

posix('a replaced file keeps its mode and its link', () => {
  chmodSync(join(cwd, 'data.csv'), 0o600);
  symlinkSync('data.csv', join(cwd, 'link.csv'));
  whiten('link.csv -o link.csv --digits 9');
  expect([get('data.csv'), statSync(join(cwd, 'data.csv')).mode & 0o777]).toEqual([ZCA, 0o600]);
  expect(lstatSync(join(cwd, 'link.csv')).isSymbolicLink()).toBe(true);
});

posix('a link to no file yet is followed', () => {
  symlinkSync('new.csv', join(cwd, 'link.csv'));
  whiten('data.csv -o link.csv --digits 9');
  expect([get('new.csv'), lstatSync(join(cwd, 'link.csv')).isSymbolicLink()]).toEqual([ZCA, true]);
});

posix('the file behind standard output is never replaced', () => {
  put('log', 'earlier\n');
  const log = openSync(join(cwd, 'log'), 'a');
  const status = (line) => spawnSync(process.execPath, words(line), { cwd, stdio: ['ignore', log] }).status;
  expect([status('data.csv --save log'), status('data.csv -o /dev/stdout --digits 9')]).toEqual([1, 0]);
  closeSync(log);
  expect(get('log')).toBe(`earlier\n${ZCA}`);
});

test('a closed pipe is not an error', async () => {
  put('large.csv', LARGE);
  const child = spawn(process.execPath, words('large.csv -q --save m.json'), { cwd });
  child.stdout.once('data', () => child.stdout.destroy());
  const err = child.stderr.toArray();
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(await err).toEqual([]);
  expect(loadModel(get('m.json')).count).toBe(160_000);
});
