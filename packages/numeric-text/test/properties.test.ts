import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findTable, readTable, type Table, TextError, transformTable, writeTable } from '../src/index.js';
import { fixture, rowsOf } from './support.js';

const RUNS = Number(process.env.PROPERTY_RUNS ?? 1);
const names = (row) => row.map((_, j) => `f${j}`);
const lines = (rows, delimiter, cell = String) => rows.map((row) => row.map(cell).join(delimiter));
const record = (row) => Object.fromEntries(row.map((value, j) => [`f${j}`, value]));
const pad = (cell) => String(cell).padStart(12);

const FORMS = {
  csv: (rows) =>
    [`id,${names(rows[0])}`, ...lines(rows, ',').map((line) => `"a, ""b""",${line}`)].join('\r\n'),
  quoted: (rows) => lines([names(rows[0]), ...rows], ',', (cell) => `"${cell}"`).join('\n'),
  tsv: (rows) => `${lines(rows, '\t').join('\n')}\n`,
  european: (rows) =>
    lines([names(rows[0]), ...rows], ';', (cell) => String(cell).replace('.', ',')).join('\n'),
  aligned: (rows) => lines([names(rows[0]), ...rows], ' ', pad).join('\n'),
  left: (rows) => lines(rows, ' ', (cell) => String(cell).padEnd(12)).join('\n'),
  markdown: (rows) =>
    lines([names(rows[0]), rows[0].map(() => '-'.repeat(12)), ...rows], ' | ', pad)
      .map((line) => `| ${line} |`)
      .join('\n'),
  json: (rows) => JSON.stringify(rows),
  records: (rows) => JSON.stringify(rows.map(record), null, 2),
  jsonl: (rows) => rows.map((row) => JSON.stringify(record(row))).join('\n'),
  columns: (rows) => JSON.stringify(record(rows[0].map((_, j) => rows.map((row) => row[j])))),
  numpy: (rows) => `[[${lines(rows, ' ', pad).join(']\n [')}]]`,
  python: (rows) =>
    `x1 = np.array([\n${lines(rows, ', ')
      .map((line, i) => `  [${line}],  # run ${i}\n`)
      .join('')}])`,
  matlab: (rows) => `[${lines(rows, ' ').join('; ')}]`,
};
const form = fc.constantFrom(...Object.keys(FORMS));
const number = fc.integer({ min: -9_999_999, max: 9_999_999 }).map((n) => n / 100);
const matrix = fc
  .integer({ min: 2, max: 4 })
  .chain((width) =>
    fc.array(fc.array(number, { minLength: width, maxLength: width }), { minLength: 5, maxLength: 9 }),
  );
const method = fc.constantFrom(
  { method: 'zca' },
  { method: 'minmax' },
  { method: 'pca' },
  { method: 'pca', components: 1 },
  { method: 'rotate', components: 2 },
);

test('writing and then reading gives the numbers back, and so does the inverse', () => {
  fc.assert(
    fc.property(form, matrix, method, (name, rows, options) => {
      const table = readTable(FORMS[name](rows));
      expect(rowsOf(table)).toEqual(rows);
      const { decimal, featuresIn } = table.detected;
      const result = transformTable(table, options);
      const [{ text }] = writeTable(table, result);
      const again = readTable(text, { decimal, featuresIn, model: result.model, inverse: true });
      const withoutNegativeZero = (data) => Array.from(data.data, (value) => value + 0);
      expect(withoutNegativeZero(again.data)).toEqual(withoutNegativeZero(result.data));

      const inverse = transformTable(again);
      const restored = readTable(writeTable(again, inverse)[0].text, { decimal, featuresIn });
      expect(withoutNegativeZero(restored.data)).toEqual(withoutNegativeZero(inverse.data));
      expect(restored.names).toEqual(table.names);
      if (['aligned', 'markdown'].includes(name))
        expect(new Set(text.split('\n').map((line) => line.length)).size).toBe(1);
    }),
    { seed: 5, numRuns: 600 * RUNS },
  );
});

const seeds = [
  ...JSON.parse(fixture('numeric-text.json')).cases.map((item) => item.text),
  ...Object.values(FORMS).map((write) =>
    write([
      [13.5, 23],
      [7, -17.25],
      [11, 19],
      [9, 2100],
    ]),
  ),
  'matrix(c(1, 2, 3, 4), nrow = 2)',
  '[1] 1 2\n[3] 3',
  '{"v":[1,2],"p":{"x":5}}\n{"v":[3,5],"p":{"x":6}}\n',
];
const piece = fc.constantFrom(
  ...'[]{}(),;|:="\'\\#%/*.-+e01 \t\n\r\0x，\ufeff',
  '',
  '',
  'NaN',
  '...',
  '//',
  '/*',
  '---',
  'c(',
  '\n\n',
);
const mutant = fc
  .tuple(
    fc.constantFrom(...seeds),
    fc.array(fc.tuple(fc.nat(), fc.nat(6), piece), { minLength: 1, maxLength: 4 }),
  )
  .map(([seed, changes]) =>
    changes.reduce(
      (text, [at, cut, put]) =>
        text.slice(0, at % (text.length + 1)) +
        put +
        text.slice((at % (text.length + 1)) + (cut % 4) * (cut > 3 ? 9 : 1)),
      seed,
    ),
  );

test('a mutated text gives a table or a located error', () => {
  fc.assert(
    fc.property(mutant, fc.boolean(), fc.nat(), method, (text, select, offset, options) => {
      const span = findTable(text, offset % (text.length + 1));
      if (span) expect(0 <= span.start && span.start <= span.end && span.end <= text.length).toBe(true);
      let table: Table | undefined;
      try {
        table = readTable(text, { guess: true, selection: select && span ? [span] : undefined });
        expect(table.data.data.length).toBeGreaterThan(0);
        writeTable(table, transformTable(table, options));
      } catch (error) {
        if (!(error instanceof TextError)) throw error;
        if (!table) expect(error.place.start >= 0 && error.place.end <= text.length).toBe(true);
      }
    }),
    { seed: 6, numRuns: 4000 * RUNS },
  );
});

test.each([
  '"',
  '" ',
  ', "',
  '"a"\u3000',
  '[',
  '[1]',
  '{"a":',
  '/*',
  "'",
  '-',
  ' ',
  '|',
  '1,',
  '\n',
  '#\n',
  '1_',
  'a=',
  '(1',
  '1\n\n',
  '\\',
])('%j many times over neither hangs nor crashes', (unit) => {
  for (const text of [
    unit.repeat(60_000),
    `a,b\n1,2\n3,4\n${unit.repeat(60_000)}x`,
    `[[1,2],[3,4],${unit.repeat(60_000)}x]`,
  ]) {
    findTable(text, text.length >> 1);
    try {
      expect(readTable(text, { guess: true }).data.data.length).toBeGreaterThan(0);
    } catch (error) {
      expect(error).toBeInstanceOf(TextError);
    }
  }
});
