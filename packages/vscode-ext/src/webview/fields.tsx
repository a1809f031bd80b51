import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

interface SelectProps<T> {
  label: string;
  value: T;
  choices: readonly (readonly [value: T, label: string])[];
  onChange(value: T): void;
  hint?: string;
}

export function Select<T>({ label, value, choices, onChange, hint }: SelectProps<T>): JSX.Element {
  return (
    <label class="field" title={hint}>
      <span>{label}</span>
      <select
        aria-label={label}
        value={choices.findIndex(([choice]) => choice === value)}
        onChange={({ currentTarget }) => onChange(choices[currentTarget.selectedIndex][0])}
      >
        {choices.map(([choice, text], i) => (
          <option key={String(choice)} value={i}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

interface NumberProps {
  label: string;
  value?: number;
  /** What an empty field means. */
  placeholder: string;
  hint: string;
  limits?: { min?: number; max?: number; step?: number };
  onChange(value: number | undefined): void;
}

/** Owns its text, so that an echo from the host never overwrites what is being typed. */
export function NumberField({ label, value, placeholder, hint, limits, onChange }: NumberProps): JSX.Element {
  const [initial] = useState(value);
  return (
    <label class="field" title={hint}>
      <span>{label}</span>
      <input
        type="number"
        step="any"
        {...limits}
        placeholder={placeholder}
        defaultValue={initial}
        onInput={({ currentTarget: input }) =>
          input.validity.badInput || onChange(input.value === '' ? undefined : input.valueAsNumber)
        }
      />
    </label>
  );
}
