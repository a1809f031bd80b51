import { expect, test } from 'vitest';
import { readTable } from '../src/index.js';
import { errorOf, rowsOf } from './support.js';

const ROWS = [
  [1, 2],
  [3, 5],
  [4, 1],
];

test.each([
  ['a,"b\n1,2\n3,5\n4,1\n', 1],
  ['#note,"x\na,b\n1,2\n3,5\n4,1\n', 1],
  ['a;"b\n1;2\n3;5\n4;1\n', 1],
  ['a,b\n"1,2\n3,5\n4,1\n', 2],
  ['a,b\n1,2\n3,"5\n4,1\n6,2\n7,7\n', 3],
])('a quote left open in %j is an error, and no reason to try another delimiter', (text, line) => {
  expect(errorOf(() => readTable(text)).message).toBe(`Line ${line} opens a quote that is never closed.`);
});

test.each([' ', '\t ', '\u00a0', '\u3000'])('quoted cells may be separated by the blank %j', (blank) => {
  const text = [['a', 'b'], ...ROWS].map((row) => row.map((cell) => `"${cell}"`).join(blank)).join('\n');
  const table = readTable(text, { delimiter: ' ' });
  expect(table.names).toEqual(['a', 'b']);
  expect(rowsOf(table)).toEqual(ROWS);
});

test('a line inside a quoted cell does not make a table Markdown', () => {
  expect(rowsOf(readTable('a|t|b\n1|"x\n|y|\nz"|2\n3|p|5\n4|q|1\n'))).toEqual(ROWS);
});

test('a delimiter of two UTF-16 units is refused', () => {
  expect(errorOf(() => readTable('1😀2\n3😀5\n4😀1\n', { delimiter: '😀' })).option).toBe('delimiter');
});

test('an inch sign in a title opens no quote in a CSV', () => {
  expect(rowsOf(readTable('Sizes in "\na,b\n1,2\n3,5\n4,1\n'))).toEqual(ROWS);
});
