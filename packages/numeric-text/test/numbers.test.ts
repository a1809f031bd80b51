import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Cells } from '../src/cells.js';
import { Mirror } from '../src/mirror.js';
import { roundTo, writeNumber } from '../src/numbers/format.js';
import { readPlain } from '../src/numbers/plain.js';

const mirror = new Mirror('');
const cells = new Cells();
const bytes = Buffer.alloc(25);
const view = new DataView(bytes.buffer, bytes.byteOffset, 25);
const format = (value) => bytes.toString('latin1', 0, writeNumber(value, view, 0, 46));
const parse = (text) =>
  readPlain(mirror.load(text), 0, cells, 0) === text.length ? cells.value[0] : undefined;

/** Seeded numbers of every size that the fast paths take, with all digits, with few, and at the edges. */
function* samples(count) {
  let state = 7;
  const uniform = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  for (let i = 0; i < count; i++) {
    const value = (uniform() - 0.5 + uniform() * 1e-9) * 10 ** Math.floor(uniform() * 26 - 8);
    yield* [value, Math.fround(value), Number(value.toPrecision(1 + (i % 16)))];
  }
  for (let power = -30; power < 60; power++) {
    for (const edge of [2 ** power, Number(`1e${power}`), 5 * Number(`1e${power}`)]) {
      for (let ulps = -4; ulps <= 4; ulps++) yield edge * (1 + ulps * 2 ** -53);
    }
  }
  yield* fc.sample(fc.double({ noNaN: true, noDefaultInfinity: true }), { seed: 1, numRuns: 2000 });
}
const COUNT = Number(process.env.NUMBER_SAMPLES ?? 40_000);

test('numbers are written as String writes them', () => {
  const wrong = [];
  for (const value of samples(COUNT)) if (format(value) !== String(value)) wrong.push([value, format(value)]);
  expect(wrong).toEqual([]);
});

test('numbers are read as Number reads them', () => {
  const wrong = [];
  for (const value of samples(COUNT)) {
    for (const text of [String(value), value.toExponential(18), value.toPrecision(21), value.toFixed(6)]) {
      if (!Object.is(parse(text), Number(text))) wrong.push(text);
    }
  }
  for (const tie of [
    '9007199254740993',
    '9007199254740995',
    '4503599627370496.5',
    '4503599627370497.5',
    '1e999',
    '1e-999',
  ]) {
    if (parse(tie) !== Number(tie)) wrong.push(tie);
  }
  expect(wrong).toEqual([]);
});

test('numbers are rounded as toPrecision rounds them', () => {
  const wrong = [];
  let digits = 0;
  for (const value of samples(COUNT)) {
    digits = (digits % 16) + 1;
    const expected = Number(value.toPrecision(digits));
    if (Number.isFinite(expected) && roundTo(value, digits) !== expected) wrong.push([value, digits]);
  }
  expect(wrong).toEqual([]);
});
