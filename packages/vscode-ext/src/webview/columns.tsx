import type { Column } from '@whiten/numeric-text';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { CONTROLS } from '../shared/labels.js';
import type { Outcome } from '../shared/preview.js';
import { change } from './host.js';

const FEW_COLUMNS = 6;
const MAX_COLUMNS = 1000;

/** A box to tick for each column. */
export function Columns({
  outcome,
  exclude = [],
}: {
  outcome?: Outcome;
  exclude?: string[];
}): JSX.Element | null {
  // An error may come without the columns; the last known ones let the user take back the choice that caused it.
  const known = useRef<readonly Column[]>([]);
  known.current = outcome?.columns ?? known.current;
  const columns = known.current;
  // Kept here too, so that a second click need not wait for the host's answer to the first.
  const [left, setLeft] = useState(exclude);
  useLayoutEffect(() => setLeft(exclude), [JSON.stringify(exclude)]);
  // Judged when the outcome arrives, which is when `exclude` is the one that it was computed with.
  const refusals = useMemo(
    () =>
      columns.map(({ name, numeric, used }) => {
        if (!numeric) return `${name} is not numeric`;
        return outcome?.kind === 'preview' && !used && !exclude.includes(name)
          ? `${name} is not in the model`
          : undefined;
      }),
    [outcome],
  );
  if (columns.length === 0) return null;

  const leave = (names: string[]): void => {
    setLeft(names);
    change({ exclude: names, axes: undefined });
  };
  const toggle = (name: string): void =>
    leave(left.includes(name) ? left.filter((other) => other !== name) : [...left, name]);
  return (
    <fieldset class="chips" aria-label={CONTROLS.columns.label}>
      <span class="muted">{CONTROLS.columns.label}</span>
      {columns.length > FEW_COLUMNS && (
        <button
          type="button"
          class="link"
          onClick={() => leave(left.length > 0 ? [] : columns.map(({ name }) => name))}
        >
          {left.length > 0 ? 'Tick all' : 'Untick all'}
        </button>
      )}
      {columns.slice(0, MAX_COLUMNS).map(({ name }, position) => (
        <label key={position} title={refusals[position] ?? name}>
          <input
            type="checkbox"
            disabled={refusals[position] !== undefined}
            checked={refusals[position] === undefined && !left.includes(name)}
            onChange={() => toggle(name)}
          />
          <span>{name}</span>
        </label>
      ))}
      {columns.length > MAX_COLUMNS && (
        <span class="muted">and {(columns.length - MAX_COLUMNS).toLocaleString('en')} more</span>
      )}
    </fieldset>
  );
}
