import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { trackOffset, trackSpans } from '../src/host/tracking.js';

const change = (rangeOffset, rangeLength, text) => ({ rangeOffset, rangeLength, text });
const edited = (text, changes) =>
  changes.reduce(
    (now, c) => now.slice(0, c.rangeOffset) + c.text + now.slice(c.rangeOffset + c.rangeLength),
    text,
  );

/** What is selected after the changes, where `part` of the text was selected before. */
function selected(text, part, ...changes) {
  const start = text.indexOf(part);
  const spans = trackSpans([{ start, end: start + part.length, wholeLines: part.endsWith('\n') }], changes);
  return spans && edited(text, changes).slice(spans[0].start, spans[0].end);
}

describe('a selection', () => {
  const text = 'a\n1 2\n3 4\nb';

  test('moves with an edit above it and ignores one below', () => {
    expect(selected(text, '1 2\n3 4', change(10, 1, 'below'), change(0, 1, 'above\n\n'))).toBe('1 2\n3 4');
  });

  test('takes in digits and signs typed at its edges', () => {
    expect(selected(text, '1 2\n3 4', change(9, 0, '5'), change(2, 0, '-'))).toBe('-1 2\n3 45');
  });

  test('leaves out lines added at its edges', () => {
    expect(selected(text, '1 2\n3 4', change(9, 0, '\n7 8'), change(2, 0, '5 6\n  '))).toBe('1 2\n3 4');
  });

  test('of whole lines leaves out what is typed on the next line', () => {
    expect(selected(text, '1 2\n3 4\n', change(10, 0, '9'))).toBe('1 2\n3 4\n');
  });

  test('survives being replaced, and being deleted and typed again', () => {
    expect(selected(text, '1 2\n3 4', change(2, 7, '10 20'))).toBe('10 20');
    expect(selected(text, '1 2\n3 4', change(2, 7, ''), change(2, 0, '5 6\n'))).toBe('5 6\n');
  });

  test('is lost when an edit crosses its edge or swallows it', () => {
    expect(selected(text, '1 2\n3 4', change(0, 3, ''))).toBeUndefined();
    expect(selected(text, '1 2\n3 4', change(8, 3, 'x'))).toBeUndefined();
    expect(selected(text, '1 2\n3 4', change(0, text.length, text))).toBeUndefined();
  });

  test('ends up in the same place whether changes come together or one by one', () => {
    const spans = [10, 30, 50, 70].map((start) => ({ start, end: start + 8, wholeLines: false }));
    const one = fc
      .tuple(fc.nat(85), fc.nat(3), fc.constantFrom('', '7', '\n', '12\n'))
      .map((c) => change(...c));
    fc.assert(
      fc.property(fc.array(one, { maxLength: 6 }), fc.boolean(), (changes, sort) => {
        if (sort) changes.sort((a, b) => b.rangeOffset - a.rangeOffset);
        const singly = changes.reduce((now, c) => now && trackSpans(now, [c]), spans);
        expect(trackSpans(spans, changes)).toEqual(singly);
      }),
      { seed: 5, numRuns: 2000 },
    );
  });
});

test('a cursor stays with its table', () => {
  expect(trackOffset(10, [change(20, 2, ''), change(0, 0, 'abc')])).toBe(13);
  expect(trackOffset(10, [change(10, 0, 'a new line\n')])).toBe(21);
  expect(trackOffset(10, [change(5, 20, 'longer than it was before it')])).toBe(10);
  expect(trackOffset(10, [change(5, 20, 'ab')])).toBe(7);
});
