import { fit } from '@whiten/core';
import { describe, expect, test } from 'vitest';
import { LIMITS, readTable, transformTable } from '../src/index.js';
import { errorOf, fixture, rowsOf } from './support.js';

const ROWS = [
  [13.5, 23],
  [7, -17.25],
  [11, 19],
  [9, 2100],
];
const NAMES = ['height', 'weight'];
const { cases } = JSON.parse(fixture('numeric-text.json'));

describe('the forms in the fixture', () => {
  test.each(cases.filter((item) => item.rows))('$name', ({ text, rows, header }) => {
    const table = readTable(text);
    expect(rowsOf(table)).toEqual(rows);
    expect(table.names).toEqual(header);
  });
  test.each(cases.filter((item) => item.error))('$name', ({ text, error }) => {
    expect(errorOf(() => readTable(text)).message.toLowerCase()).toContain(error);
  });
});

describe('tables with names', () => {
  test.each(
    Object.entries({
      'old Mac line ends': 'height,weight\r13.5,23\r7,-17.25\r11,19\r9,2100\r',
      'mixed line ends and quotes': '"height","weight"\r\n"13.5","23"\n"7","-17.25"\r"11","19"\r\n"9","2100"',
      'blanks before quotes':
        'name, height, weight\n "Doe, J", 13.5, 23\n"a ""b"", c" , 7, -17.25\nC, "11", 19\nD, 9, 2100\n',
      'a line end in a cell': 'name,height,weight\n"a\n1,2,3\n\nb",13.5,23\nB,7,-17.25\nC,11,19\nD,9,2100\n',
      'stray quotes':
        'name\theight\tweight\n"Big" Joe\t13.5\t23\n5" nail\t7\t-17.25\n"C"\t11\t19\nD\t9\t2100\n',
      'a delimiter after each row': 'height;weight;\n13,5;23;\n7;-17,25;\n11;19;\n9;2.100;\n;;\n',
      'a delimiter after the header alone': 'height,weight,\n13.5,23\n7,-17.25\n11,19\n9,2100\n',
      "Excel's sep line": 'sep=;\nheight;weight\n13,5;23\n7;-17,25\n11;19\n9;2\u00a0100\n',
      'details of an export': 'Exported by,Ann\nRows,4\n\nheight,weight\n13.5,23\n7,-17.25\n11,19\n9,2100\n',
      'groups and units': 'Body,Body\nheight,weight\ncm,kg\n13.5,23\n7,-17.25\n11,19\n9,2100\n',
      'dashes for units': 'name,height,weight\n,-,-\nA,13.5,23\nB,7,-17.25\nC,11,19\nD,9,2100\n',
      'a bracket left open in a cell':
        'name,height,weight\n\x1b[32mA (b,13.5,23\nB,7,-17.25\nC,11,19\nD,9,2100\n',
      'a bracket left open after a word': 'name,height,weight\nf(x,13.5,23\nB,7,-17.25\nC,11,19\nD,9,2100\n',
      'JSON under a comment':
        '// 4 rows\n[{"height":13.5,"weight":23},{"height":7,"weight":-17.25},{"height":11,"weight":19},{"height":9,"weight":2100}]',
      'blanks inside padded cells':
        '  home town  height  weight\n0  New York    13.5      23\n1      Rome       7  -17.25\n2   Area 51      11      19\n3      Oslo       9    2100\n',
      'a row of totals': 'name,height,weight\nA,13.5,23\nB,7,-17.25\nC,11,19\nD,9,2100\nTotal,40.5,2124.75\n',
      'a footnote': 'height,weight\n13.5,23\n7,-17.25\n11,19\n9,2100\n\nSource: a survey\n',
      'a footnote with a number':
        'height,weight\n13.5,23\n7,-17.25\n11,19\n9,2100\n\nSource: a survey, wave, 2\n',
      "R's write.table without quotes": 'height weight\n1 13.5 23\n2 7 -17.25\n3 11 19\n4 9 2100\n',
      'records under keys':
        '{"p":{"height":13.5,"weight":23},"q":{"height":7,"weight":-17.25},"r":{"height":11,"weight":19},"s":{"height":9,"weight":2100}}',
      'a code fence': '```csv\nheight,weight\n13.5,23\n7,-17.25\n11,19\n9,2100\n```\n',
      'dates and codes':
        'day,zip,height,weight\n2024-01-31,02134,13.5,23\n31.01.2024,10001,7,-17.25\n1/31/2024,94110,11,19\n2024-02-01,60601,9,2100\n',
      'rows that start with #':
        'colour,height,weight\n#ff0000,13.5,23\n#note\n#00ff00,7,-17.25\n# a,1,2\n#0000ff,11,19\n#fff,9,2100\n',
      'pipes and a rule':
        ' height | weight\n--------+--------\n   13.5 |     23\n      7 | -17.25\n     11 |     19\n      9 |   2100\n(4 rows)\n',
      'Markdown without borders': 'height | weight\n--- | ---\n13.5 | 23\n7 | -17.25\n11 | 19\n9 | 2100\n',
      'a pandas index': ',height,weight\n0,13.5,23\n1,7,-17.25\n2,11,19\n3,9,2100\n',
      'a pandas printout':
        '   height   weight\n0    13.5    23.00\n1     7.0   -17.25\n2    11.0    19.00\n3     9.0  2100.00\n\n[4 rows x 2 columns]',
      "R's write.table": '"height" "weight"\n"1" 13.5 23\n"2" 7 -17.25\n"3" 11 19\n"4" 9 2100\n',
      "R's data.frame": 'data.frame(height = c(13.5, 7, 11, 9), weight = c(23, -17.25, 19, 2100L))',
      'JSON Lines':
        '{"height":13.5,"weight":23}\n{"height":7,"weight":-17.25}\n\n{"height":11,"weight":19}\n{"height":"9","weight":2100}\n',
      'JSON with a header row': '[["height","weight"],[13.5,23],[7,-17.25],[11,19],[9,2100]]',
      'JSON columns': '{"height":[13.5,7,11,9],"weight":[23,-17.25,19,2100]}',
      "pandas' JSON": '{"height":{"0":13.5,"1":7,"2":11,"3":9},"weight":{"0":23,"1":-17.25,"2":19,"3":2100}}',
      "pandas' split JSON":
        '{"columns":["height","weight"],"index":[0,1,2,3],"data":[[13.5,23],[7,-17.25],[11,19],[9,2100]]}',
      'records in an envelope':
        '{"page":1,"rows":[{"height":13.5,"weight":23},{"height":7,"weight":-17.25},{"height":11,"weight":19},{"height":9,"weight":2100}]}',
      'JavaScript objects':
        "[{ height: 13.5, weight: 23, id: 'a1' }, { height: 7, weight: -17.25 }, { height: 11, weight: 19 }, { height: 9, weight: 2100 },]",
      'a DataFrame call':
        "df = pd.DataFrame([[13.5, 23], [7, -17.25], [11, 19], [9, 2100]], columns=['height', 'weight'])",
      'one variable a feature': 'height = [13.5, 7, 11, 9]\nweight = [23, -17.25, 19, 2100]\n',
    }),
  )('%s', (_, text) => {
    const table = readTable(text);
    expect(rowsOf(table)).toEqual(ROWS);
    expect(table.names).toEqual(NAMES);
  });
});

describe('tables without names', () => {
  test.each(
    Object.entries({
      'decimal commas between blanks': '13,5 23\n7 -17,25\n11 19\n9 2100\n',
      'tabs and blanks mixed': '13.5\t23\n7  -17.25\n11\t\t19\n9 2100 # last\n',
      'a title': 'Results\n13.5 23\n7 -17.25\n11 19\n9 2100\n',
      'other digits and exponents': '１３.５ 2.3D+01\n7 −17.25\n+11 .19e2\n9. 2100\n',
      torch:
        "tensor([[  13.5000,   23.0000],\n        [   7.0000,  -17.2500],\n        [  11.0000,   19.0000],\n        [   9.0000, 2100.0000]], device='cuda:0', grad_fn=<AddBackward0>)",
      'a notebook cell': 'Out[3]: array([[13.5, 23], [7, -17.25], [11, 19], [9, 2100]])',
      'Python tuples': 'x = [(13.5, 23), (7, -17.25),  # day 2\n (11, np.float64(19.0)), (9, 2_100)]',
      reshape: 'np.array([13.5, 23, 7, -17.25, 11, 19, 9, 2100]).reshape(-1, 2)',
      tensor2d: 'tf.tensor2d([13.5, 23, 7, -17.25, 11, 19, 9, 2100], [4, 2])',
      'typed arrays':
        '[Float64Array(2) [13.5, 23], new Float32Array([7, -17.25]), [11, 19], /* 5 */ [9, 2100]]',
      C: 'float a[4][2] = {{13.5f, 23}, {7, -17.25f}, {11, 19}, {9, 2100}};',
      'JSON Lines of arrays': '[13.5,23]\n[7,-17.25]\n[11,19]\n[9,2100]\n',
      'MATLAB over lines': 'A = [13.5 23 % first 1\n     7, ...\n -17.25\n     11, 19\n     9 2100];',
      "MATLAB's printout":
        'ans =\n\n   1.0e+03 *\n\n    0.0135    0.0230\n    0.0070   -0.01725\n    0.0110    0.0190\n    0.0090    2.1000\n',
      "R's matrix": 'm <- matrix(c(13.5, 7, 11, 9, 23, -17.25, 19, 2100), nrow = 4)',
      "R's matrix by row": 'matrix(c(13.5, 23, 7, -17.25, 11, 19, 9, 2100), ncol = 2, byrow = TRUE)',
      rbind: 'rbind(c(13.5, 23), c(7, -17.25), c(11, 19), c(9, 2100))',
      cbind: 'cbind(c(13.5, 7, 11, 9), c(23, -17.25, 19, 2100))',
    }),
  )('%s', (_, text) => {
    const table = readTable(text);
    expect(rowsOf(table)).toEqual(ROWS);
    expect(table.names).toBeUndefined();
  });

  test("R's printed matrix", () => {
    expect(
      rowsOf(
        readTable(
          '     [,1]    [,2]\n[1,] 13.5   23.00\n[2,]  7.0  -17.25\n[3,] 11.0   19.00\n[4,]  9.0 2100.00\n',
        ),
      ),
    ).toEqual(ROWS);
  });

  test.each([
    '[13.5, 7,\n 11, 9]',
    'c(13.5, 7, 11, 9)',
    '[1] 13.5  7.0\n[3] 11.0  9.0',
    '13,5\n7\n11\n9',
    'x\n13.5\n7\n11\n9',
    '0    13.5\n1     7.0\n2    11.0\n3     9.0\ndtype: float64',
  ])('%j is one feature', (text) => {
    expect(rowsOf(readTable(text))).toEqual([[13.5], [7], [11], [9]]);
  });

  test('a list that numpy folded is one feature', () => {
    const line = Array(6).fill('0.12345678').join(' ');
    expect(readTable(`[${line}\n ${line}\n 0.5        0.25      ]`).data.shape).toEqual([14, 1]);
    expect(errorOf(() => readTable(`[${line}\n ${line}]`)).ambiguity.option).toBe('featuresIn');
  });
});

describe('two readings', () => {
  test('1,234 on every line', () => {
    const text = '1,234\n2,345\n3,456\n';
    expect(errorOf(() => readTable(text)).ambiguity.option).toBe('delimiter');
    expect(rowsOf(readTable(text, { delimiter: ',' }))[0]).toEqual([1, 234]);
    expect(rowsOf(readTable(text, { decimal: ',' }))[0]).toEqual([1.234]);
    expect(errorOf(() => readTable(text, { delimiter: ' ' })).ambiguity.option).toBe('decimal');
    expect(rowsOf(readTable(text, { delimiter: ' ', decimal: '.' }))[0]).toEqual([1234]);
    expect(rowsOf(readTable(`a,b\n${text}`))[0]).toEqual([1, 234]);
  });

  test.each([
    ['a\tb\n1,234\t5\n2,345\t6\n', 'decimal'],
    ['a;b\n1.234;5\n2.345;6\n', 'decimal'],
    ['height\n13,5\n7,25\n11,5\n', 'delimiter'],
    ['1,05\n2,50\n3,25\n', 'delimiter'],
    ['0,1,2\n0.5,1.5,2.25\n0.1,1.2,2.5\n0.3,1.1,2.75\n', 'header'],
    ['country,2019\nA,1.5\nB,3.5\nC,4.5\n', 'header'],
    ['sample,400.5,411,420.5\nA,0.1,0.2,0.3\nB,0.3,0.5,0.1\nC,0.4,0.9,0.2\n', 'header'],
    ['1 2 3\n4 5 7\n', 'featuresIn'],
    ['{"a":{"x":1,"y":3,"z":4},"b":{"x":2,"y":9,"z":5}}', 'featuresIn'],
  ])('%j names %s', (text, option) => {
    const error = errorOf(() => readTable(text, { wording: { option: (name) => `<${name}>` } }));
    expect(error.message).toContain(`<${option}>`);
    const guessed = readTable(text, { guess: true });
    expect(guessed.ambiguities[0].option).toBe(option);
    expect(rowsOf(readTable(text, { [option]: error.ambiguity.choices[0].value, guess: true }))).toEqual(
      rowsOf(guessed),
    );
  });

  test('lines that are left out are noted', () => {
    const { notes } = readTable('n,a,b\n,foo,bar\n# of cats,1,2\np,3,5\nq,4,4\nr,1,1\nTotal,8,10\n');
    expect(notes.map((note) => note.slice(0, 6)).sort()).toEqual(['Line 2', 'Line 3', 'Line 7']);
  });

  test('an index is not data, whatever the names hold', () => {
    const { names } = readTable(
      '   sepal length  sepal width\n0           5.1          3.5\n1           4.9          3.0\n',
    );
    expect(names).toEqual(['sepal length', 'sepal width']);
  });

  test.each(['2020,2021,2022', '2022,2021,2020', '1990,2000,2015'])('the years %s name columns', (years) => {
    expect(readTable(`country,${years}\nA,1,2,3\nB,3,5,1\nC,4,4,9\n`).names).toEqual(years.split(','));
  });

  test('rows that count up are data', () => {
    expect(readTable('1,2,3\n4,5,6\n7,8,9\n10,11,12\n').data.shape).toEqual([4, 3]);
  });

  test("pandas' JSON with named rows has its features under the outer keys", () => {
    const text = '{"a":{"x":1,"y":3,"z":4},"b":{"x":2,"y":9,"z":5}}';
    expect(readTable(text, { featuresIn: 'rows' }).names).toEqual(['a', 'b']);
    expect(readTable(text, { featuresIn: 'columns' }).names).toEqual(['x', 'y', 'z']);
    const model = fit(ROWS, { featureNames: ['b', 'a'] });
    expect(rowsOf(readTable(text, { model }))[1]).toEqual([9, 3]);
  });

  test('of several tables, the one that is read is named', () => {
    const { notes } = readTable('{"train":[[1,2],[3,5],[4,9]],"test":[[1,2],[7,7]]}');
    expect(notes).toEqual(['Only the largest table, "train", is read; "test" is not.']);
  });

  test('a column may be empty for a long way', () => {
    expect(rowsOf(readTable(`${'1,2,\n'.repeat(600)}3,4,5\n`)).at(-1)).toEqual([3, 4, 5]);
    expect(rowsOf(readTable(`id,a\n${'x,\n'.repeat(600)}y,4\nz,5\n`)).at(-1)).toEqual([5]);
  });

  test('the tutorial data is guessed to lie in rows, and embeddings are not', () => {
    expect(readTable(fixture('tutorial-2x45.txt'), { guess: true }).data.shape).toEqual([45, 2]);
    const embeddings = Array.from({ length: 5 }, (_, i) =>
      Array.from({ length: 384 }, (_, j) => Math.sin(i * 384 + j)),
    );
    expect(readTable(JSON.stringify(embeddings), { guess: true }).data.shape).toEqual([5, 384]);
  });

  test("a saved model's width settles the orientation", () => {
    expect(readTable('1 2 3\n4 5 7', { model: fit(ROWS) }).detected.featuresIn).toBe('rows');
    expect(rowsOf(readTable('1, 2', { model: fit(ROWS) }))).toEqual([[1, 2]]);
  });
});

describe('faults have a place', () => {
  test.each([
    ['name,h\nAnn,1l\nBob,7\nCy,8\n', '1l', 'Line 2, column "h"'],
    ['name,h\nAnn,about 5\nBob,7\nCy,8\n', 'about 5', 'Line 2, column "h"'],
    ['1l\n7\n8\n', '1l', 'Line 1'],
    ['1l,2\n7,3\n8,4\n', '1l', 'header: true'],
    ['1l, 7, 8, 9', '1l', 'Line 1'],
    ['7\n1 2\n3 4\n', '7', 'Line 1 has 1 value'],
    ['a,b\n1,2\n3,4\n5', '5', 'Line 4 has 1 value'],
    ['n,c,d,a\np,x,y,1\nq,x,y,3\nDoe, J,x,y,7\n', 'Doe, J,x,y,7', 'Line 4 has 5 values'],
    ['n,c,d,a,b\np,x,y,1,2\nq,x,y,3,5\nr,x,y,7', 'r,x,y,7', 'Line 4 has 4 values'],
    ['n a\np 1\nq 3\nr 4\nNew York 7\n', 'New York 7', 'Line 5 has 3 values'],
    ['New York 7\np 1\nq 3\nr 4\n', 'New York 7', 'Line 1 has 3 values'],
    ['[{"a":1},{"a":2},5,{"a":4}]', '5', 'where the others have a record'],
    ['{"a":{"0":1,"1":3,"2":4},"b":{"0":2,"2":9,"1":5}}', '"2":9', 'cannot be paired'],
    ['a,b\n1,2\noops\n3,4\n5,6\n', 'oops', 'Line 3 has 1 value'],
    ['a,b\n13,5,23,1\n7,5,1,2\n', 'a,b', 'Line 1 has 2 names'],
    ['a;b\n1,5;2\n2.5;3\n3,5;4\n', '2.5', 'decimal'],
    ['a,b\n1,2\n3,4\n"5,6\n', '"', 'never closed'],
    ['[[1,2],[3,4],[5', '[', 'never closed'],
    ['[{"a":1},{"a":}]', '"a"', 'no value'],
    ['[[1,2],[3,,4]]', ',', 'no value before it'],
    ['[[1, 2], [3, 4 -1], [5, 6]]', '[3, 4 -1]', '3 values'],
    ['[1, 2 -1, 5]', '-1', 'no comma'],
    ['[1/3, 2, 5]', '1/3', 'not a number'],
    ['[[[1,2],[3,4]],[[5,6],[7,8]]]', '[1,2]', 'three or more dimensions'],
    ['[{"a":1,"a":2},{"a":3}]', '"a":2', 'twice'],
    ['    a  b\n0   1  2\n..  .. ..\n9   3  4\n', '..', 'left out'],
    [
      '  Columns 1 through 2\n\n 1 2\n 3 4\n\n  Columns 3 through 4\n\n 5 6\n 7 8\n',
      '  Columns 1 through 2',
      'folded',
    ],
    [`${'['.repeat(100)}1,2${']'.repeat(100)}`, '[', `${LIMITS.depth} deep`],
  ])('%j', (text, fault, message) => {
    const error = errorOf(() => readTable(text));
    expect(error.message).toContain(message);
    expect(text.slice(error.place.start, error.place.end)).toBe(fault);
  });

  test("the core's errors name lines and columns", () => {
    const error = errorOf(() => transformTable(readTable('# note\nid,a,b\nx,1,2\n\ny,3,\nz,5,7\n')));
    expect(error.message).toMatch(/^Line 5, column "b" is missing/);
    expect(error).toMatchObject({ code: 'missing', place: { line: 4, character: 4 } });
  });

  test.each(['1,2\n', '[],'])('too many values such as %j are refused', (unit) => {
    const text = `${unit === '[],' ? '[[1],' : ''}${unit.repeat(LIMITS.values)}`;
    expect(errorOf(() => readTable(text)).message).toContain('5,000,000 values');
  });

  test('a text past the limit is refused', () => {
    expect(errorOf(() => readTable('1 '.repeat(LIMITS.textLength / 2 + 1))).code).toBe('limit');
  });
});

describe('columns', () => {
  const text = 'a,b,__proto__,a\n1,2,3,4\n5,x,7,8\n9,10,11,12\n';

  test('a column with a typo can be left out', () => {
    expect(errorOf(() => readTable(text)).columns.map(({ name }) => name)).toEqual([
      'a',
      'b',
      '__proto__',
      'a (2)',
    ]);
    expect(readTable(text, { exclude: ['b'] }).names).toEqual(['a', '__proto__', 'a (2)']);
    expect(readTable(text, { columns: [2, '1'] }).names).toEqual(['a', '__proto__']);
    expect(errorOf(() => readTable(text, { exclude: [4] })).message).toContain('column 5');
  });

  test('a saved model finds its columns by name', () => {
    const model = fit(
      [
        [0, 100],
        [2, 300],
      ],
      { method: 'standard', featureNames: ['a', 'b'] },
    );
    expect([...transformTable(readTable('b,c,a\n300,5,0\n', { model })).data.data]).toEqual([-1, 1]);
    expect(errorOf(() => readTable('b,c\n300,5\n', { model })).message).toContain('"a"');
  });

  test('nested values are columns', () => {
    const lines = '{"id":1,"v":[1,2],"p":{"x":5}}\n{"id":2,"v":[3,5],"p":{"x":6}}\n';
    expect(readTable(lines).names).toEqual(['id', 'v[0]', 'v[1]', 'p.x']);
    expect(rowsOf(readTable(lines, { columns: ['v'] }))).toEqual([
      [1, 2],
      [3, 5],
    ]);
  });

  test('a column of weights weighs the rows', () => {
    const { model } = transformTable(readTable('x,w\n0,3\n4,1\n100,0\n', { weights: 'w' }), {
      method: 'standard',
    });
    expect(model.mean).toEqual([1]);
  });

  test('every sample knows its line', () => {
    expect([...readTable('a,b\n1,2\n\n# c\n3,4\r\n5,6').lines()]).toEqual([1, 4, 5]);
  });
});
