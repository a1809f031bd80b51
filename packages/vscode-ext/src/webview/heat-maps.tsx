import { cell, type PlotOptions, text } from '@observablehq/plot';
import type { JSX } from 'preact';
import type { Side, Statistics } from '../shared/preview.js';
import { Chart } from './chart.js';
import { shorten } from './format.js';

const LABEL_PIXELS = 72;
const MAX_CELL_PIXELS = 42;

export function HeatMaps({ statistics: { before, after } }: { statistics: Statistics }): JSX.Element | null {
  const shown = before.correlation?.length ?? 0;
  if (shown < 2) return null;
  return (
    <section aria-labelledby="correlation">
      <header>
        <h2 id="correlation">Correlation</h2>
        {shown < before.names.length && (
          <span class="muted">
            the first {shown} of {before.names.length.toLocaleString('en')} features
          </span>
        )}
        <span class="muted key">
          −1 <i class="ramp signed" /> 1
        </span>
      </header>
      <div class="pair">
        {Object.entries({ Before: before, After: after }).map(([title, side]) => (
          <figure key={title}>
            <figcaption>{title}</figcaption>
            <Chart
              label={`Correlation ${title.toLowerCase()}`}
              inputs={[side]}
              options={(width) => draw(side, width)}
            />
          </figure>
        ))}
      </div>
    </section>
  );
}

function draw({ names, correlation = [] }: Side, available: number): PlotOptions {
  const count = Math.max(1, correlation.length);
  const size = Math.min(MAX_CELL_PIXELS, (available - LABEL_PIXELS - 10) / count);
  const cells = correlation.flatMap((row, y) =>
    row.map((r, x) => ({ x, y, r: r ?? 0, label: r === null ? '–' : decimals(r) })),
  );
  const ticks = correlation.map((_, j) => j).filter((j) => j % Math.ceil(13 / size) === 0);
  const longest = Math.min(12, Math.max(0, ...ticks.map((j) => names[j].length)));
  const slanted = 6 * longest > size;
  const marginBottom = slanted ? 16 + 5 * longest : 20;
  const axis = {
    ticks,
    tickSize: 0,
    tickPadding: 5,
    label: null,
    padding: 0,
    round: false,
    tickFormat: (j: number) => shorten(names[j], 12),
  };
  return {
    width: LABEL_PIXELS + size * count,
    height: marginBottom + size * count,
    margin: 0,
    marginLeft: LABEL_PIXELS,
    marginBottom,
    x: { ...axis, type: 'band', tickRotate: slanted ? -55 : 0 },
    y: { ...axis, type: 'band' },
    opacity: { domain: [0, 1], range: [0, 0.85] },
    marks: [
      cell(cells, { x: 'x', y: 'y', inset: 0.5, className: 'blank' }),
      cell(cells, {
        x: 'x',
        y: 'y',
        inset: 0.5,
        fill: { value: ({ r }) => (r < 0 ? 'var(--negative)' : 'var(--positive)'), scale: null },
        fillOpacity: ({ r }) => Math.abs(r),
        title: ({ x, y, label }) => `${names[y]} and ${names[x]}: ${label}`,
      }),
      size >= 32 ? text(cells, { x: 'x', y: 'y', text: 'label', className: 'values' }) : null,
    ],
  };
}

function decimals(r: number): string {
  return String(Number(r.toFixed(2))).replace('-', '−');
}
