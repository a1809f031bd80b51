import { type PlotOptions, rect } from '@observablehq/plot';
import type { JSX } from 'preact';
import type { Statistics } from '../shared/preview.js';
import { Chart } from './chart.js';
import { brief } from './format.js';

type Values = NonNullable<Statistics['spectrum']>;

export function Spectrum({ spectrum }: { spectrum: Values }): JSX.Element {
  const { eigenvalues, explained, kept, of } = spectrum;
  const positive = eigenvalues.filter((value) => value > 0);
  const log = positive[0] > 1000 * positive[positive.length - 1];
  const share = explained.slice(0, kept).reduce((sum, part) => sum + part, 0);
  return (
    <section class="spectrum" aria-labelledby="spectrum">
      <header>
        <h2 id="spectrum">Eigenvalues</h2>
        <span class="muted">
          of the {of} before{log && ', log scale'}
          {kept < positive.length && `; ${kept} kept, with ${percent(share)} of the variance`}
        </span>
      </header>
      <Chart
        label={`Eigenvalues: ${positive
          .slice(0, 10)
          .map((value) => brief(value))
          .join(', ')}`}
        inputs={[spectrum]}
        options={() => draw(spectrum, positive, log)}
      />
    </section>
  );
}

function draw({ eigenvalues, explained, kept }: Values, values: number[], log: boolean): PlotOptions {
  // A few zeros show as gaps; hundreds would squeeze the bars.
  const length = Math.min(eigenvalues.length, 2 * values.length + 2);
  const floor = log ? values[values.length - 1] / 10 : 0;
  const half = length > 60 ? 0.5 : Math.min(0.4, 0.08 * length);
  return {
    height: 150,
    marginLeft: 44,
    marginRight: 10,
    marginTop: 8,
    marginBottom: 22,
    x: {
      domain: [0.5, length + 0.5],
      label: null,
      tickSize: 0,
      tickPadding: 6,
      ticks: length <= 6 ? Array.from({ length }, (_, k) => k + 1) : 5,
      tickFormat: (k: number) => `PC${k}`,
    },
    y: {
      type: log ? 'log' : 'linear',
      label: null,
      grid: true,
      nice: !log,
      tickSize: 0,
      ticks: log ? decades(floor, values[0]) : 4,
      tickFormat: (value: number) => brief(value, 3),
    },
    marks: [
      rect(values, {
        x1: (_, k) => k + 1 - half,
        x2: (_, k) => k + 1 + half,
        y1: floor,
        y2: (value) => value,
        fill: { value: (_, k) => (k < kept ? 'var(--accent)' : 'var(--dropped)'), scale: null },
        title: (value, k) => `PC${k + 1}: ${brief(value)}, ${percent(explained[k])} of the variance`,
      }),
    ],
  };
}

/** At most five powers of ten between the two. */
function decades(low: number, high: number): number[] {
  const [first, last] = [Math.ceil(Math.log10(low)), Math.floor(Math.log10(high))];
  const stride = Math.ceil((last - first + 1) / 5);
  return Array.from({ length: Math.floor((last - first) / stride) + 1 }, (_, i) => 10 ** (last - i * stride));
}

function percent(share: number): string {
  return `${brief(100 * share, 3)}%`;
}
