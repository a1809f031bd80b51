// Writing back needs the cells' offsets. These tests hold what is read and written to what other readers see.
import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { readTable, transformTable } from '../src/index.js';
import { rewritten, rowsOf } from './support.js';

const label = fc
  .array(fc.constantFrom(...',;|\t "\'\\\n#/:[]{}1é😀', '\r\n'), { maxLength: 8 })
  .map((characters) => `x${characters.join('')}`);
const number = fc
  .double({ min: -1e12, max: 1e12, noNaN: true })
  .map((value) => (Math.abs(value) < 1e-30 ? 0 : value));
const records = fc.array(
  fc.record({ id: label, a: number, note: label, b: number }, { noNullPrototype: true }),
  {
    minLength: 3,
    maxLength: 8,
  },
);
const RUNS = Number(process.env.PROPERTY_RUNS ?? 1);
const METHOD = { method: 'center' };

/** `parse` must find the transformed numbers, and the other cells unchanged, in what is written back. */
function expectAgreement(text, rows, parse, read = {}) {
  const table = readTable(text, read);
  expect(rowsOf(table)).toEqual(rows.map(({ a, b }) => [a, b]));
  const result = rowsOf(transformTable(table, METHOD));
  expect(parse(rewritten(text, METHOD, read, 17))).toEqual(
    rows.map((row, i) => ({ ...row, a: result[i][0] + 0, b: result[i][1] + 0 })),
  );
}

test('CSV is cut as Papa Parse cuts it', () => {
  const dialect = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t'),
    newline: fc.constantFrom('\n', '\r\n'),
    quotes: fc.boolean(),
  });
  fc.assert(
    fc.property(records, dialect, (rows, config) => {
      const parse = (text) =>
        Papa.parse(text, { ...config, header: true }).data.map((row) => ({ ...row, a: +row.a, b: +row.b }));
      expectAgreement(Papa.unparse(rows, config), rows, parse, { decimal: '.' });
    }),
    { seed: 7, numRuns: 500 * RUNS },
  );
});

test('JSON and JSON Lines are read as JSON.parse reads them', () => {
  fc.assert(
    fc.property(records, fc.nat(2), (rows, indent) => {
      expectAgreement(JSON.stringify(rows, null, indent), rows, JSON.parse);
      expectAgreement(rows.map((row) => JSON.stringify(row)).join('\n'), rows, (text) =>
        text.split('\n').map((line) => JSON.parse(line)),
      );
    }),
    { seed: 8, numRuns: 300 * RUNS },
  );
});

test.each(['\n', '\r\n', '\r'])(
  'cells keep their places wherever a parsed piece ends, with %j',
  (lineEnd) => {
    const labels = [
      'plain',
      '"a, b"',
      ' "after a blank, too"',
      '"Big" Joe',
      `"two${lineEnd}lines" `,
      '"a ""b"""',
    ];
    const numbers = Array.from({ length: 3000 }, (_, i) => [i / 8, (i * i) % 101]);
    const lines = numbers.map(([a, b], i) => `"${a}" ,${labels[i % 6]},${b}`);
    const { data } = readTable(['a,label,b', ...lines].join(lineEnd));
    expect(Array.from(data.data)).toEqual(numbers.flat());
  },
);
