import { describe, expect, test } from 'vitest';
import { findTable, readTable } from '../src/index.js';
import { errorOf, marked, rewritten, rowsOf } from './support.js';

describe('selections', () => {
  const read = (source) => {
    const { text, selection } = marked(source);
    return readTable(text, { selection });
  };

  test.each([
    'Title\n\na,b\n1,2\n«150,200\n160,210»\n5,6\n',
    'a,b\n1,2\n\n«150,200\n160,210\n»',
    '# Notes\n\n| a | b |\n|---|---|\n| 1 | 2 |\n«| 150 | 200 |\n| 160 | 210 |»\n',
    'id,a,b,c\nx,«150,200»,1\ny,«160,210»,2\n',
    'id   a   b\nx  «150 200»\ny  «160 210»\n',
    'id,«a,b»\nxx,«150,200»\nyy,«160,210»\n',
  ])('%j has the names above it', (source) => {
    const table = read(source);
    expect(table.names).toEqual(['a', 'b']);
    expect(rowsOf(table)).toEqual([
      [150, 200],
      [160, 210],
    ]);
  });

  test.each([
    'x = [«[1, 2],\n     [3, 4]]»',
    'x = «[[1, 2],\n     [3, 4],»\n [5, 6]]',
    'x = [\n «[1, 2],»\n «[3, 4],»\n]',
    'f(«1 2\n3 4»)',
  ])('%j is part of some code', (source) => {
    expect(rowsOf(read(source))).toEqual([
      [1, 2],
      [3, 4],
    ]);
  });

  test('a box is written back line by line, and the header stays', () => {
    const { text, selection } = marked('a,b,c\r\n5,«13,23»\r\n6,«7,17»\r\n7,«11,19»\r\n8,«9,21»\r\n');
    expect(rewritten(text, {}, { selection: selection.reverse() })).toBe(
      'a,b,c\r\n5,1,1\r\n6,-1,-1\r\n7,1,-1\r\n8,-1,1\r\n',
    );
  });

  test('a fault is placed in the document', () => {
    expect(errorOf(() => read('a b\n\nx «1»\ny «2»\nz «3l»\n')).place).toMatchObject({
      line: 4,
      character: 2,
    });
  });

  test.each(['12«3.5 4 5»', '-«4 5 6»', '«1 2 3».5', 'a;b\n1,5;2\n2,«5;3\n4,5;6»'])(
    '%j cuts a number',
    (source) => {
      expect(errorOf(() => read(source)).message).toContain('cuts through');
    },
  );
});

describe('the table around the cursor', () => {
  test.each([
    '«Survey 2026,,\n,,\nname,a,b\nx,1,2\n\ny,3,4\nz,5,6»\n',
    '«Report\n\na,b\n1,2\n3,4»\n',
    '«1 2\n3 4\n# day 2\n5 6»',
    '«id,v,x\n1,"[1,2]",5\n2,"[3,4]",6»\n',
    '# Doc\n\nSome words.\n«| a | b |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |»\n\n| c | d |\n|---|---|\n| 5 | 6 |\n',
    'Words\n\n```\n«a,b\n1,2\n3,4»\n```\n\nMore words\n',
    'a,b\n1,2\n3,4\n\n«c,d\n5,6\n7,8»\n\nThe end\n',
    'function f() {\n  const x = «[\n    [1, 2], // one ]\n    [3, 4],\n  ]»;\n  return g(x, 2, 3);\n}\n',
    'fit(«[[1, 2], [3, 4]]», { epsilon: 1 });',
    'x = np.array(«[[1, 2],\n  [3, 4]]», dtype=float32)\ny = [5, 6]',
    'm <- «rbind(c(1, 2), c(3, 4))»',
    '«[\n  { "a": 1, "b": 2 },\n  { "a": 3, "b": 4 }\n]»\n',
    '«[{"a": 1}, {"a": 3}]»\n',
    '{ "version": 2, "name": "x", "rows": «[[1, 2], [3, 4]]» }',
    '«{ "a": [1, 2, 3], "b": [4, 5, 6] }»',
    '«{"a":1,"b":2}\n{"a":3,"b":4}\n{"a":5,"b":6}»\n',
    '«{"a":1}\n{"a":3}»\n',
    '«{"id":"a","v":[1,2]}\n{"id":"b","v":[3,4]}»\n',
    '«     [,1] [,2]\n[1,]    1    2\n[2,]    3    4»\n',
  ])('%j', (source) => {
    const {
      text,
      selection: [span],
    } = marked(source);
    for (let offset = span.start; offset <= span.end; offset++)
      expect(findTable(text, offset), `at ${offset}`).toEqual(span);
  });

  test('the array on the line of the cursor', () => {
    expect(findTable('const x = [1, 2, 3];', 2)).toEqual({ start: 10, end: 19 });
  });

  test.each(['', 'Only words here.', 'We met 3 times that year.', 'let x = f(1);'])('%j has none', (text) => {
    expect(findTable(text, 1)).toBeUndefined();
  });
});
