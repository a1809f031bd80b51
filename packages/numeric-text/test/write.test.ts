import { fit } from '@whiten/core';
import { describe, expect, test } from 'vitest';
import { errorOf, rewritten } from './support.js';

// The ZCA of A is [[1, 1], [-1, -1], [1, -1], [-1, 1]].
const A = [
  [13, 23],
  [7, 17],
  [11, 19],
  [9, 21],
];

describe('only the numbers change', () => {
  test.each([
    [
      '\ufeffT,,\r\nn,a,b\r\n"x, é",13,"23"\r\n# 5\r\ny, 7 ,17\r\n\r\nz,11,19\r\nw,9,21',
      '\ufeffT,,\r\nn,a,b\r\n"x, é",1,"1"\r\n# 5\r\ny, -1 ,-1\r\n\r\nz,1,-1\r\nw,-1,1',
    ],
    [
      'const x2 = [\n  [13, 23], // trial 1\n  [7, 17],\n  [11, 19],\n  [9, 2_1],\n];',
      'const x2 = [\n  [1, 1], // trial 1\n  [-1, -1],\n  [1, -1],\n  [-1, 1],\n];',
    ],
    [
      '[{"a":13,"b":"23"},{"b":17,"a":7},{"a":11,"b":19},{"a":9,"b":21}]',
      '[{"a":1,"b":"1"},{"b":-1,"a":-1},{"a":1,"b":-1},{"a":-1,"b":1}]',
    ],
    ['{"a": [13, 7, 11, 9], "b": [23, 17, 19, 21]}', '{"a": [1, -1, 1, -1], "b": [1, -1, -1, 1]}'],
    ['1.0e+01 *\n\n1.3 2.3\n0.7 1.7\n1.1 1.9\n0.9 2.1', '1.0e+00 *\n\n1 1\n-1 -1\n1 -1\n-1 1'],
  ])('%j', (text, expected) => expect(rewritten(text)).toBe(expected));

  test('decimal commas stay, in quotes where they need them', () => {
    expect(rewritten('a;b\n1,5;0\n2;1\n3,5;4', { method: 'minmax' })).toBe('a;b\n0;0\n0,25;0,25\n1;1');
    expect(rewritten('a,b\n"1,5",0\n2,1\n"3,5",4', { method: 'minmax' })).toBe(
      'a,b\n"0","0"\n"0,25","0,25"\n"1","1"',
    );
  });

  test('gaps keep their spelling', () => {
    expect(rewritten('a,b\n1,NA\n,2\n3,4', { method: 'minmax' })).toBe('a,b\n0,NA\n,0\n1,1');
    expect(rewritten('13,23\n7,17\n5,NA\n11,19\n9,21', { missing: 'skip' })).toBe(
      '1,1\n-1,-1\nNA,NA\n1,-1\n-1,1',
    );
    expect(
      rewritten('[{"a":13,"b":23},{"a":7,"b":17},{"a":5},{"a":11,"b":19},{"a":9,"b":21}]', {
        missing: 'skip',
      }),
    ).toContain('{"a":null}');
  });

  test('a key that a record lacks is added when its gap is filled', () => {
    const model = fit(A, { featureNames: ['a', 'b'], missing: 'mean' });
    expect(rewritten('[{"a": 10}, {"a": 13, "b": 23}]', {}, { model })).toBe(
      '[{"a": 0, "b": 0}, {"a": 1, "b": 1}]',
    );
  });

  test('digits are checked', () => {
    expect(errorOf(() => rewritten('1 2 3', { method: 'center' }, {}, 0)).option).toBe('digits');
  });
});

describe('aligned columns stay aligned', () => {
  const minmax = { method: 'minmax' };
  test.each([
    ['  x    y\n  0  100\n  1    0\n 16   50\n', '      x    y\n      0    1\n 0.0625    0\n      1  0.5\n'],
    ['0   100  a\n1   0    b\n16  50   c\n', '0       1    a\n0.0625  0    b\n1       0.5  c\n'],
    ['[[  0. 100.]\n [  1.   0.]\n [ 16.  50.]]', '[[      0    1]\n [ 0.0625    0]\n [      1  0.5]]'],
    ['[[0,  100],\n [1,  0],\n [16, 50]]', '[[0,      1],\n [0.0625, 0],\n [1,      0.5]]'],
    [
      '| x  |   y |\n|:---|----:|\n| 0  | 100 |\n| 1  |   0 |\n| 16 |  50 |',
      '| x      |   y |\n|:-------|----:|\n| 0      |   1 |\n| 0.0625 |   0 |\n| 1      | 0.5 |',
    ],
  ])('%j', (text, expected) => expect(rewritten(text, minmax)).toBe(expected));
});

describe('PCA changes the columns and their names', () => {
  const pca = { method: 'pca', components: 1 };
  const model = fit(A, { ...pca, featureNames: ['a', 'b, c'] });

  test.each([
    ['a,id,"b"\n13,p,23\n7,q,17\n11,r,19\n9,s,21\n', 'PC1,id\n#,p\n-#,q\n0,r\n0,s\n'],
    [
      '| a | b |\n|---|--:|\n| 13 | 23 |\n| 7 | 17 |\n| 11 | 19 |\n| 9 | 21 |',
      '| PC1 |\n|---|\n| # |\n| -# |\n| 0 |\n| 0 |',
    ],
    ['[[13, 23], [7, 17], [11, 19], [9, 21]]', '[[#], [-#], [0], [0]]'],
    [
      '[{"a": 13, "b": 23}, {"b": 17, "id": "q", "a": 7}, {a: 11, b: 19}, {"a": 9, "b": 21}]',
      '[{"PC1": #}, {"PC1": -#, "id": "q"}, {PC1: 0}, {"PC1": 0}]',
    ],
    ['{"a": [13, 7, 11, 9], "b": [23, 17, 19, 21]}', '{"PC1": [#, -#, 0, 0]}'],
    [
      "DataFrame([[13, 23], [7, 17], [11, 19], [9, 21]], columns=['a', 'b'])",
      "DataFrame([[#], [-#], [0], [0]], columns=['PC1'])",
    ],
  ])('%j', (text, expected) => {
    expect(rewritten(text, pca).replace(/-?[\d.]+e-1\d/g, '0')).toBe(expected.replaceAll('#', '1.41421'));
  });

  test('features in rows lose rows', () => {
    expect(rewritten('a 13 7\nb 23 17\n', pca, { featuresIn: 'rows' })).toBe('PC1 1 -1\n');
  });

  test.each([
    ['PC1;id\n0;p\n0;q\n', 'a;b, c;id\n10;20;p\n10;20;q\n'],
    ['id,PC1\np,0\nq,0\n', 'id,a,"b, c"\np,10,20\nq,10,20\n'],
    ['| PC1 |\n|--:|\n| 0 |\n| 0 |', '| a | b, c |\n|--:|--:|\n| 10 | 20 |\n| 10 | 20 |'],
    ['[[0], [0]]', '[[10, 20], [10, 20]]'],
    ['{"id": "p", "PC1": 0}\n{PC1: 0}\n', '{"id": "p", "a": 10, "b, c": 20}\n{a: 10, "b, c": 20}\n'],
    ['{"PC1": [0, 0], "id": ["p", "q"]}', '{"a": [10, 10], "b, c": [20, 20], "id": ["p", "q"]}'],
    ['0 0 0\n', '10 10 10\n20 20 20\n'],
  ])('the inverse of %j', (text, expected) =>
    expect(rewritten(text, {}, { model, inverse: true })).toBe(expected),
  );

  test('a shape that code fixes cannot change', () => {
    expect(errorOf(() => rewritten('matrix(c(13, 7, 11, 9, 23, 17, 19, 21), nrow = 4)', pca)).code).toBe(
      'shape',
    );
  });

  test('a name that is taken is refused', () => {
    expect(errorOf(() => rewritten('PC1,a,b\nx,1,2\ny,3,5\nz,4,4', pca)).message).toContain('"PC1"');
  });
});
