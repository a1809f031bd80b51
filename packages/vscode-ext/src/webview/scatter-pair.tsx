import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Point, Preview, Stage } from '../shared/preview.js';
import { Select } from './fields.js';
import { brief } from './format.js';
import { change, tell } from './host.js';
import { Icon } from './icon.js';
import { ORDER_COLOURS, ScatterPlot } from './scatter-plot.js';
import { MOVE_MS } from './scene.js';

const MAX_CHOICES = 1000;

export function ScatterPair({ preview, frozen }: { preview: Preview; frozen: boolean }): JSX.Element {
  const { stages, origins, axes, single } = preview.scatter;
  const [chosen, setChosen] = useState<Stage['step']>();
  const [active, setActive] = useState<number>();
  const stage = stages.find(({ step }) => step === chosen) ?? stages[stages.length - 1];
  const origin = active === undefined ? undefined : origins[active];
  useEffect(() => tell({ type: 'highlight', cells: origin?.cells ?? [] }), [origin]);

  const shared = {
    equal: !single,
    active,
    onActive: setActive,
    onOpen: (index: number): void => tell({ type: 'reveal', span: origins[index].cells[0] }),
  };
  const choices = preview.statistics.before.names.slice(0, MAX_CHOICES).map((name, j) => [j, name] as const);
  const coordinates = (point: Point): string =>
    single ? brief(point[0]) : `(${point.map((value) => brief(value)).join(', ')})`;
  return (
    <section aria-labelledby="samples">
      <header>
        <h2 id="samples">Samples</h2>
        {!single && (
          <fieldset class="axes" disabled={frozen}>
            <Select
              label="x"
              value={axes[0]}
              choices={choices}
              onChange={(x) => change({ axes: [x, x === axes[1] ? axes[0] : axes[1]] })}
            />
            <Select
              label="y"
              value={axes[1]}
              choices={choices}
              onChange={(y) => change({ axes: [y === axes[0] ? axes[1] : axes[0], y] })}
            />
          </fieldset>
        )}
      </header>
      <div class="pair">
        <figure class="before">
          <figcaption>Before</figcaption>
          <ScatterPlot {...shared} title="Before" stage={stages[0]} origin={false} />
        </figure>
        <figure class="after">
          <figcaption>
            {stage === stages.at(-1) ? 'After' : `Step ${stages.indexOf(stage)} of ${stages.length - 1}`}
          </figcaption>
          <ScatterPlot {...shared} title="After" stage={stage} origin={stage === stages[0]} />
        </figure>
      </div>
      {stages.length > 2 && (
        <Stepper steps={stages.map(({ step }) => step)} current={stage.step} onStep={setChosen} />
      )}
      <p class="readout" aria-live="polite">
        {origin && active !== undefined ? (
          <span class="sample">
            <b>Line {origin.line + 1}</b> {coordinates(stages[0].points[active])} →{' '}
            {coordinates(stage.points[active])} <code>{origin.excerpt}</code>
          </span>
        ) : (
          <Legend plotted={origins.length} samples={preview.samples} ellipse={!single} />
        )}
      </p>
    </section>
  );
}

function Legend({
  plotted,
  samples,
  ellipse,
}: {
  plotted: number;
  samples: number;
  ellipse: boolean;
}): JSX.Element {
  return (
    <>
      <span>
        first <i class="ramp" style={{ background: `linear-gradient(to right, ${ORDER_COLOURS.join()})` }} />{' '}
        last sample
      </span>
      {ellipse && (
        <span>
          <i class="dash" /> covariance ellipse, 2 sd
        </span>
      )}
      {plotted < samples && (
        <span>
          Plots show {plotted.toLocaleString('en')} of {samples.toLocaleString('en')} samples; the result has
          all.
        </span>
      )}
    </>
  );
}

interface StepperProps {
  steps: Stage['step'][];
  current: Stage['step'];
  /** Undefined stands for the last step, whatever the method. */
  onStep(step: Stage['step'] | undefined): void;
}

function Stepper({ steps, current, onStep }: StepperProps): JSX.Element {
  const [playing, setPlaying] = useState(false);
  const at = steps.indexOf(current);
  const go = (index: number, play: boolean): void => {
    const last = index >= steps.length - 1;
    setPlaying(play && !last);
    onStep(last ? undefined : steps[index]);
  };
  useEffect(() => {
    const timer = playing ? setTimeout(() => go(at + 1, true), MOVE_MS + 500) : undefined;
    return () => clearTimeout(timer);
  }, [playing, at]);
  return (
    <fieldset class="stepper" aria-label="Steps">
      <button
        type="button"
        aria-label="Play the steps"
        title="Play the steps"
        aria-pressed={playing}
        onClick={() => (playing ? setPlaying(false) : go(0, true))}
      >
        <Icon name="play" />
      </button>
      <div class="switch">
        {steps.map((step, index) => (
          <button key={step} type="button" aria-pressed={index === at} onClick={() => go(index, false)}>
            {step}
          </button>
        ))}
      </div>
    </fieldset>
  );
}
