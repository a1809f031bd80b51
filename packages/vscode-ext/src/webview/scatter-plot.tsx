import { dot, frame, line, type PlotOptions, ruleX, ruleY, type ScaleOptions } from '@observablehq/plot';
import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { Point, Stage } from '../shared/preview.js';
import { Chart, useWidth } from './chart.js';
import { brief, shorten } from './format.js';
import { type Scene, sceneOf, useMotion } from './scene.js';

/** First row to last. They stand out from light and dark backgrounds alike. */
export const ORDER_COLOURS = ['#2f8fff', '#cf5fd3', '#f59a0b'];
/** Both pairs add up to the same, so a square figure has a square plotting area. */
const MARGINS = { marginLeft: 44, marginRight: 10, marginTop: 20, marginBottom: 34 };
const HOVER_PIXELS = 24;

interface Props {
  title: string;
  stage: Stage;
  equal: boolean;
  origin: boolean;
  /** The index of the point that is singled out. */
  active?: number;
  onActive(index: number | undefined): void;
  onOpen(index: number): void;
}

export function ScatterPlot({ title, stage, equal, origin, active, onActive, onOpen }: Props): JSX.Element {
  const holder = useRef<HTMLButtonElement>(null);
  const side = useWidth(holder) - MARGINS.marginLeft - MARGINS.marginRight;
  const scene = useMotion(useMemo(() => sceneOf(stage, { equal, origin }), [stage, equal, origin]));
  const [[left, bottom], [right, top]] = scene.view;
  const pixel = ([x, y]: Point): Point => [
    MARGINS.marginLeft + (side * (x - left)) / (right - left),
    MARGINS.marginTop + (side * (top - y)) / (top - bottom),
  ];

  function hover({ clientX, clientY }: MouseEvent): void {
    const box = holder.current?.getBoundingClientRect();
    if (!box) return;
    const distances = scene.points
      .map(pixel)
      .map(([x, y]) => Math.hypot(box.left + x - clientX, box.top + y - clientY));
    const nearest = distances.indexOf(Math.min(HOVER_PIXELS, ...distances));
    onActive(nearest < 0 ? undefined : nearest);
  }

  function step(event: KeyboardEvent): void {
    const last = scene.points.length - 1;
    const to = { ArrowRight: (active ?? -1) + 1, ArrowLeft: (active ?? 1) - 1, Home: 0, End: last }[
      event.key
    ];
    if (to === undefined || last < 0) return;
    event.preventDefault();
    onActive(Math.max(0, Math.min(last, to)));
  }

  const marked = active === undefined ? undefined : scene.points[active];
  const [x, y] = marked ? pixel(marked) : [];
  return (
    <button
      type="button"
      class="scatter"
      ref={holder}
      aria-label={`${title} scatter plot. The left and right arrows go through the samples, and Enter goes to the line.`}
      onMouseMove={hover}
      onMouseLeave={() => onActive(undefined)}
      onBlur={() => onActive(undefined)}
      onKeyDown={step}
      onClick={() => active !== undefined && onOpen(active)}
    >
      <Chart
        label={stage.labels.join(' against ')}
        inputs={[scene, stage]}
        options={(width) => draw(scene, stage, width)}
      />
      {marked && <span class="ring" style={{ left: `${x}px`, top: `${y}px` }} />}
    </button>
  );
}

function draw({ points, ellipse, view: [from, to] }: Scene, { labels }: Stage, width: number): PlotOptions {
  const few = points.length <= 200;
  return {
    ...MARGINS,
    height: width,
    x: axis(labels[0], from[0], to[0], width),
    y: axis(labels[1], from[1], to[1], width),
    color: { type: 'linear', domain: [0, 0.5, 1], range: ORDER_COLOURS },
    marks: [
      frame({ className: 'frame' }),
      ruleX(from[0] < 0 && to[0] > 0 ? [0] : [], { className: 'zero' }),
      ruleY(from[1] < 0 && to[1] > 0 ? [0] : [], { className: 'zero' }),
      dot(points, {
        className: 'points',
        r: few ? 3 : 2,
        fillOpacity: few ? 0.9 : 0.7,
        fill: (_, i) => i / Math.max(1, points.length - 1),
      }),
      line(ellipse, { className: 'ellipse' }),
    ],
  };
}

function axis(name: string, from: number, to: number, width: number): ScaleOptions {
  // Far from 0, as with timestamps, ticks would all read the same. They then count from a round number.
  const unit = 10 ** Math.ceil(Math.log10(to - from));
  const offset =
    Math.abs(from) > 100 * (to - from) ? Number((Math.round(from / unit) * unit).toPrecision(15)) : 0;
  const shift = offset === 0 ? '' : ` ${offset < 0 ? '+' : '−'} ${brief(Math.abs(offset), 15)}`;
  return {
    domain: [from, to],
    label: shorten(name, Math.floor(width / 10)) + shift,
    labelArrow: 'none',
    grid: true,
    tickSize: 0,
    tickPadding: 5,
    ticks: Math.max(2, Math.min(6, Math.floor(width / 60))),
    tickFormat: (value: number) =>
      brief(Math.abs(value - offset) < 1e-4 * (to - from) ? 0 : value - offset, 5, 1e4),
  };
}
