// Keeps a selection on the same text while its document is edited.
import type { Edit, Span } from '@whiten/numeric-text';

/** As VS Code reports it. Of several, each applies to the text that the one before it left. */
export interface Change {
  rangeOffset: number;
  rangeLength: number;
  text: string;
}

export interface TrackedSpan extends Span {
  /** It ends with a line break, so that what is typed at its end is on the next line. */
  wholeLines: boolean;
}

/**
 * Moves spans, given in text order, through changes. Typing at the edge of a span joins it, since it may lengthen
 * a number; a new line there does not. Returns undefined if a change crosses an edge: the selection is then lost.
 */
export function trackSpans(spans: TrackedSpan[], changes: readonly Change[]): TrackedSpan[] | undefined {
  let moved: TrackedSpan[] | undefined = spans;
  for (const run of independentRuns(changes)) moved &&= moveSpans(moved, run);
  return moved;
}

/** Edits in text order, as the changes that they make. */
export function asChanges(edits: Edit[]): Change[] {
  return edits
    .map(({ start, end, text }) => ({ rangeOffset: start, rangeLength: end - start, text }))
    .reverse();
}

/** A change that replaces the text around the offset leaves it where it was, as far as the new text reaches. */
export function trackOffset(offset: number, changes: readonly Change[]): number {
  return changes.reduce((at, { rangeOffset, rangeLength, text }) => {
    if (at < rangeOffset || (at === rangeOffset && !(rangeLength === 0 && text.endsWith('\n')))) return at;
    return at >= rangeOffset + rangeLength
      ? at + text.length - rangeLength
      : Math.min(at, rangeOffset + text.length);
  }, offset);
}

/**
 * Changes that come last first all have offsets in the same text. Grouping them, in text order, lets an edit with
 * thousands of cursors pass over thousands of spans once.
 */
function independentRuns(changes: readonly Change[]): Change[][] {
  const runs: Change[][] = [];
  changes.forEach((change, i) => {
    if (i > 0 && change.rangeOffset + change.rangeLength < changes[i - 1].rangeOffset)
      runs[runs.length - 1].push(change);
    else runs.push([change]);
  });
  return runs.map((run) => run.reverse());
}

function moveSpans(spans: TrackedSpan[], changes: Change[]): TrackedSpan[] | undefined {
  const moved: TrackedSpan[] = [];
  let next = 0;
  let shift = 0;
  for (const span of spans) {
    let growth = 0;
    for (; next < changes.length; next++) {
      const change = changes[next];
      const side = sideOf(change, span);
      if (side === 'after') break;
      if (side === 'across') return undefined;
      if (side === 'before') shift += change.text.length - change.rangeLength;
      else growth += change.text.length - change.rangeLength;
    }
    moved.push({ ...span, start: span.start + shift, end: span.end + shift + growth });
    shift += growth;
  }
  return moved;
}

function sideOf(
  { rangeOffset: from, rangeLength, text }: Change,
  { start, end, wholeLines }: TrackedSpan,
): 'before' | 'inside' | 'after' | 'across' {
  const to = from + rangeLength;
  if (rangeLength === 0 && start < end) {
    if (from === start && /\n[ \t]*$/.test(text.slice(-200))) return 'before';
    if (from === end && (wholeLines || /^[\r\n]/.test(text))) return 'after';
  }
  if (from >= start && to <= end) return 'inside';
  if (to <= start) return 'before';
  return from >= end ? 'after' : 'across';
}
