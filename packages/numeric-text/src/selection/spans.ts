import { quote, TextError } from '../errors.js';
import { Source } from '../source.js';
import type { Span } from '../types.js';

const NUMBER = /[-+−]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?/g;

/** The spans of a selection in text order, once they are known to lie apart and to cut no number. */
export function checkedSpans(text: string, selection: readonly Span[]): Span[] {
  const spans = selection.map(({ start, end }) => ({ start, end })).sort((a, b) => a.start - b.start);
  const sound = spans.every(
    ({ start, end }, i) =>
      Number.isInteger(start) &&
      Number.isInteger(end) &&
      start >= (spans[i - 1]?.end ?? 0) &&
      start <= end &&
      end <= text.length,
  );
  if (spans.length === 0 || !sound)
    throw new TextError('option', 'A selection is one or more spans of the text that do not overlap.');
  for (const { start, end } of spans) {
    if (start < end) for (const edge of [start, end]) refuseCut(text, edge);
  }
  return spans;
}

function refuseCut(text: string, edge: number): void {
  if (!/\S\S/.test(text.slice(Math.max(0, edge - 1), edge + 1))) return;
  const from = Math.max(0, edge - 40);
  for (const match of text.slice(from, edge + 40).matchAll(NUMBER)) {
    const start = from + match.index;
    const end = start + match[0].length;
    if (start < edge && edge < end) throw cutError(text, start, end);
  }
}

export function cutError(text: string, start: number, end: number): TextError {
  const cause = `: the selection cuts through ${quote(text.slice(start, end))}. Select whole numbers.`;
  return new Source(text, {}).error('format', start, end, cause);
}
