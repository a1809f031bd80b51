import type { Ambiguity } from '@whiten/numeric-text';
import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Note, Outcome, Problem } from '../shared/preview.js';
import type { Status } from '../shared/protocol.js';
import type { Settings } from '../shared/settings.js';
import { changeReading, tell } from './host.js';
import { Icon, type IconName } from './icon.js';

const QUESTIONS: Record<Ambiguity['option'], string> = {
  featuresIn: 'Are the features in rows or in columns?',
  decimal: 'Which mark is the decimal one?',
  delimiter: 'What separates the columns?',
  header: 'Is the first line a header?',
};

function Banner({
  level,
  text,
  children,
}: {
  level: IconName;
  text: string;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class={`banner ${level}`} role={level === 'error' ? 'alert' : 'status'}>
      <p>
        <Icon name={level} />
        <span>{text}</span>
      </p>
      {children && <div class="actions">{children}</div>}
    </div>
  );
}

export function StatusBanner({ status, file }: { status: Status; file: string }): JSX.Element | null {
  const button = (label: string, type: 'refresh' | 'undo'): JSX.Element => (
    <button type="button" onClick={() => tell({ type })}>
      {label}
    </button>
  );
  switch (status.kind) {
    case 'applied':
      return (
        <Banner level="done" text={`Applied to ${file}. You can still save the model or copy the code.`}>
          {button('Undo', 'undo')}
          {button('Preview the new numbers', 'refresh')}
        </Banner>
      );
    case 'cancelled':
      return (
        <Banner level="info" text="Cancelled. Change a setting, or run it again.">
          {button('Run again', 'refresh')}
        </Banner>
      );
    case 'detached':
      return (
        <Banner
          level="warning"
          text={`${status.reason} To go on, select the numbers and choose “Whiten: Preview” again.`}
        />
      );
    default:
      return null;
  }
}

export function ProblemBanner({ problem: { message, place } }: { problem: Problem }): JSX.Element {
  return (
    <Banner level="error" text={message}>
      {place && (
        <button type="button" onClick={() => tell({ type: 'reveal', span: place })}>
          Go to line {place.line + 1}
        </button>
      )}
    </Banner>
  );
}

export function Notes({ notes }: { notes: Note[] }): JSX.Element {
  return (
    <>
      {notes.map(({ level, text }) => (
        <Banner key={text} level={level} text={text} />
      ))}
    </>
  );
}

/** A switch for each doubt about the reading. An answer removes the doubt, but the switch stays, to switch back. */
export function Ambiguities({ outcome, settings }: { outcome?: Outcome; settings: Settings }): JSX.Element {
  const seen = useRef(new Map<Ambiguity['option'], Ambiguity>()).current;
  const open = [
    ...(outcome?.ambiguities ?? []),
    ...(outcome?.kind === 'problem' && outcome.ambiguity ? [outcome.ambiguity] : []),
  ];
  for (const ambiguity of open) seen.set(ambiguity.option, ambiguity);
  const shown = [...seen.values()].filter(
    (ambiguity) => open.includes(ambiguity) || settings[ambiguity.option] !== undefined,
  );
  return (
    <>
      {shown.map(({ option, choices }) => (
        <Banner key={option} level="warning" text={QUESTIONS[option]}>
          <fieldset class="switch" aria-label={QUESTIONS[option]}>
            {choices.map(({ value, label }) => (
              <button
                key={label}
                type="button"
                aria-pressed={value === (settings[option] ?? choices[0].value)}
                onClick={() => changeReading(option, value)}
              >
                {label}
              </button>
            ))}
          </fieldset>
        </Banner>
      ))}
    </>
  );
}
