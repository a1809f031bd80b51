import { type Method, methodInfo, type OptionName } from '@whiten/core';
import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { CONTROLS, METHOD_LABELS } from '../shared/labels.js';
import type { Outcome } from '../shared/preview.js';
import type { State } from '../shared/protocol.js';
import type { Settings } from '../shared/settings.js';
import { Columns } from './columns.js';
import { NumberField, Select } from './fields.js';
import { change, changeReading, tell } from './host.js';

const METHOD_CHOICES = Object.entries(METHOD_LABELS).map(
  ([method, { name }]) => [method as Method, name] as const,
);
const READING = ['delimiter', 'decimal', 'header', 'featuresIn'] as const;

export function Controls({
  state: { settings, model },
  outcome,
}: {
  state: State;
  outcome?: Outcome;
}): JSX.Element {
  return (
    <section class="controls" aria-label="Settings">
      <div class="fields">
        {model === undefined ? (
          <MethodFields settings={settings} />
        ) : (
          <ModelFields name={model} settings={settings} />
        )}
        <NumberField
          label={CONTROLS.digits.label}
          hint="Significant digits to write"
          placeholder="all"
          limits={{ min: 1, max: 17, step: 1 }}
          value={settings.digits}
          onChange={(digits) => change({ digits })}
        />
      </div>
      <Columns outcome={outcome} exclude={settings.exclude} />
      <Reading settings={settings} outcome={outcome} />
    </section>
  );
}

function MethodFields({ settings }: { settings: Settings }): JSX.Element {
  const { method, range: [low, high] = [0, 1] } = settings;
  const takes = (option: OptionName): boolean => methodInfo(method).options.includes(option);
  return (
    <>
      <Select
        label={CONTROLS.method.label}
        hint={METHOD_LABELS[method].about}
        value={method}
        choices={METHOD_CHOICES}
        onChange={(method) => change({ method })}
      />
      {takes('epsilon') && (
        <NumberField
          label={CONTROLS.epsilon.label}
          hint="Keeps directions with little variance from being magnified"
          placeholder="0"
          limits={{ min: 0 }}
          value={settings.epsilon}
          onChange={(epsilon) => change({ epsilon })}
        />
      )}
      {takes('components') && (
        <NumberField
          label={CONTROLS.components.label}
          hint="How many principal axes to keep"
          placeholder="all"
          limits={{ min: 1, step: 1 }}
          value={settings.components}
          onChange={(components) => change({ components })}
        />
      )}
      {takes('range') && (
        <>
          <NumberField
            label={`${CONTROLS.range.label} from`}
            hint="What the smallest value becomes"
            placeholder="0"
            value={low}
            onChange={(from = 0) => change({ range: [from, high] })}
          />
          <NumberField
            label={`${CONTROLS.range.label} to`}
            hint="What the largest value becomes"
            placeholder="1"
            value={high}
            onChange={(to = 1) => change({ range: [low, to] })}
          />
        </>
      )}
      {takes('ddof') && (
        <Select<number>
          {...CONTROLS.ddof}
          hint="What variances are divided by"
          value={settings.ddof ?? 0}
          onChange={(ddof) => change({ ddof })}
        />
      )}
      {takes('missing') && (
        <Select
          {...CONTROLS.missing}
          hint="What to do with a sample that has a gap"
          value={settings.missing ?? 'error'}
          onChange={(missing) => change({ missing })}
        />
      )}
    </>
  );
}

function ModelFields({ name, settings }: { name: string; settings: Settings }): JSX.Element {
  return (
    <>
      <Select
        label="Model"
        value={true}
        choices={[
          [true, name],
          [false, 'Fit a new one'],
        ]}
        onChange={() => tell({ type: 'dropModel' })}
      />
      <Select
        label="Direction"
        value={settings.inverse ?? false}
        choices={[
          [false, 'Forward'],
          [true, 'Inverse'],
        ]}
        onChange={(inverse) => change({ inverse })}
      />
    </>
  );
}

function Reading({ settings, outcome }: { settings: Settings; outcome?: Outcome }): JSX.Element {
  const detected = outcome?.detected;
  const [open, setOpen] = useState(false);
  const unread = outcome !== undefined && !detected;
  useLayoutEffect(() => {
    if (unread) setOpen(true);
  }, [unread]);
  const found = (option: (typeof READING)[number]): string | undefined =>
    CONTROLS[option].choices.find(([value]) => value === detected?.[option])?.[1];
  const summary = detected && [
    detected.delimiter && `separated by ${found('delimiter')}`,
    detected.decimal === ',' && 'decimal commas',
    detected.header ? 'with a header' : 'no header',
    `features in ${detected.featuresIn}`,
  ];
  return (
    <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        Reading <span class="muted">{summary?.filter(Boolean).join(' · ').toLowerCase()}</span>
      </summary>
      <div class="fields">
        {READING.map((option) => (
          <Select<unknown>
            key={option}
            label={CONTROLS[option].label}
            value={settings[option]}
            choices={[
              [
                undefined,
                settings[option] === undefined && found(option)
                  ? `Auto (${found(option)?.toLowerCase()})`
                  : 'Auto',
              ],
              ...CONTROLS[option].choices,
            ]}
            onChange={(value) => changeReading(option, value)}
          />
        ))}
      </div>
    </details>
  );
}
