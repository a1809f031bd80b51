import { describe, expect, test } from 'vitest';
import { LIMITS, prepareText, readTable, transformTable, writeTable } from '../src/index.js';
import { rowsOf } from './support.js';

const ROWS = 30_000;
const PAD = 'x'.repeat(30);
const a = (i) => ((i * 7919) % 1000) / 8;
const b = (i) => (i * 104_729) % 997;
const lines = (line, end = '\n') => Array.from({ length: ROWS }, (_, i) => line(i) + end).join('');

/** The text in pieces that end at arbitrary places. */
function inputOf(text, size = text.length) {
  return {
    size,
    async *open() {
      for (let i = 0; i < text.length; i += 9973) yield text.slice(i, i + 9973);
    },
  };
}

async function streamed(text, options = {}) {
  // The size is past the limit, so that only streaming can succeed.
  const prepared = await prepareText(inputOf(text, LIMITS.textLength + 1), options);
  let output = '';
  for await (const bytes of prepared.write()) output += Buffer.from(bytes).toString();
  return { ...prepared, output };
}

describe('a stream gives what the whole text gives', () => {
  test.each(
    Object.entries({
      'CRLF, a title and totals': `Title\r\n\r\nid,a,b\r\n${lines((i) => `${PAD}é😀,${a(i)},${b(i)}`, '\r\n')}Total,1,2\r\n`,
      'CR line ends': `id;a;b\r${lines((i) => `${PAD};${String(a(i)).replace('.', ',')};${b(i)}`, '\r')}`,
      'line ends in quotes': `id,a,b\n${lines((i) => `"${PAD}\n""1"",2\n",${a(i)},${b(i)}`)}`,
      'a column that is empty at first': `id,a,b,c\n${lines((i) => `${PAD},${a(i)},${b(i)},${i > 29_000 ? i : ''}`)}`,
      'a column that turns out to be text': `id,a,b,c\n${lines((i) => `${PAD.repeat(4)},${a(i)},${b(i)},${i < 12_000 ? i : 'no'}`)}`,
      'a decimal mark that shows late': `id\ta\tb\n${lines((i) => `${PAD}\t${i === 29_990 ? '1,5' : `${1 + (i % 9)},${100 + (i % 800)}`}\t${b(i)}`)}`,
      'JSON Lines with a late key': lines((i) =>
        JSON.stringify({ id: PAD, a: a(i), b: b(i), c: i > 29_000 ? i : undefined }),
      ),
      'JSON Lines of arrays': `["id","a","b"]\n${lines((i) => JSON.stringify([PAD, a(i), b(i)]))}`,
      'indented JSON values': lines((i) => JSON.stringify({ id: PAD, v: [a(i), b(i)] }, null, 2)),
    }),
  )('%s', async (_, text) => {
    const { output, model, samples, notes } = await streamed(text, { fit: { method: 'standard' } });
    const table = readTable(text);
    const whole = transformTable(table, { method: 'standard' }).model;
    expect([samples, model.featureNames, notes]).toEqual([ROWS, table.names, table.notes]);
    for (const [j, mean] of whole.mean.entries()) expect(model.mean[j]).toBeCloseTo(mean, 9);
    const applied = readTable(text, { model });
    expect(output === writeTable(applied, transformTable(applied))[0].text).toBe(true);
  });
});

test('aligned columns line up across chunks', async () => {
  const text = lines(
    (i) => `${PAD}${String(a(i) * (i > 20_000 ? 1000 : 1)).padStart(12)}${String(b(i)).padStart(8)}`,
  );
  const { output } = await streamed(text, { digits: 5 });
  expect(
    new Set(
      output
        .trimEnd()
        .split('\n')
        .map((line) => line.length),
    ).size,
  ).toBe(1);
  expect(rowsOf(readTable(output))).toHaveLength(ROWS);
});

test('JSON is written across chunks', async () => {
  const { output } = await streamed(`id,a,b\n${lines((i) => `${PAD},${a(i)},${b(i)}`)}`, {
    to: 'json',
    fit: { method: 'pca', components: 1 },
  });
  const records = JSON.parse(output);
  expect([records.length, Object.keys(records[ROWS - 1])]).toEqual([ROWS, ['id', 'PC1']]);
});

test('JSON has no place for a row of totals, and the note says so', async () => {
  const { output, notes } = await streamed('n,a\np,1\nq,2\nr,4\nTotal,7\n', { to: 'json' });
  expect(JSON.parse(output).map(({ n }) => n)).toEqual(['p', 'q', 'r']);
  expect(notes).toEqual(['Line 5 ("Total") is not taken as data and is left out.']);
});

test('a late fault names its line', async () => {
  const text = (cell) => `id,a,b\r\n${lines((i) => `${PAD},${i === 29_000 ? cell : a(i)},${b(i)}`, '\r\n')}`;
  await expect(streamed(text('1l'))).rejects.toThrow('Line 29002, column "a": "1l"');
  await expect(streamed(text(''))).rejects.toThrow('Line 29002, column "a" is missing');
  await expect(streamed(text('1,2'))).rejects.toThrow('Line 29002 has 4 values');
});

describe('limits', () => {
  const head = `id,a,b\n${lines((i) => `${PAD},${a(i)},${b(i)}`)}`;

  test('a line or an open quote that never ends', async () => {
    await expect(streamed(head + 'y'.repeat(2 * LIMITS.lineLength))).rejects.toThrow(
      'Line 30002 starts a record of more than',
    );
    await expect(streamed(`${head}"${head}${head}`)).rejects.toThrow(
      'Line 30002 starts a record of more than',
    );
  });

  test('a form that must be read whole is refused by its size', async () => {
    const json = `[\n${lines((i) => `["${PAD}",${a(i)},${b(i)}],`)}]`;
    await expect(streamed(json)).rejects.toThrow('limited to 40 MB');
    expect((await prepareText(inputOf(json))).samples).toBe(ROWS);
  });

  test('a method that needs all rows works up to that size', async () => {
    const options = { fit: { method: 'robust' } };
    expect((await prepareText(inputOf(head), options)).model.method).toBe('robust');
    await expect(streamed(head, options)).rejects.toThrow(/robust.*40 MB.*standard/);
  });
});
