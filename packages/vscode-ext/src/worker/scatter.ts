import { describe, eigh, fit, type Model, methodInfo, multiply } from '@whiten/core';
import type { Result, Table } from '@whiten/numeric-text';
import type { Origin, Point, Scatter, Stage } from '../shared/preview.js';
import { optional } from './optional.js';
import { completeRows, indices, type Matrix, slice, usedNames } from './slices.js';

const MAX_POINTS = 1000;
const ELLIPSE_POINTS = 64;
const EXCERPT = 120;

/** Two columns of every plottable sample at one step. */
type Plane = Pick<Stage, 'step' | 'labels'> & { data: Matrix };
type Pair = [number, number];

/** What is plotted: the samples, the two features (`axes`) and the two principal axes (`pair`). */
interface View {
  rows: number[];
  axes: Pair;
  pair: Pair;
  before: Plane;
  after: Plane;
}

export function scatter(
  text: string,
  table: Table,
  result: Result,
  { fitted, axes: chosen = [0, 1], ddof }: { fitted: boolean; axes?: Pair; ddof?: number },
): Scatter {
  const { model } = result;
  const names = usedNames(table);
  const within = (width: number): Pair => (chosen.every((j) => j < width) ? chosen : [0, 1]);
  const axes = within(names.length);
  const outputs = within(result.names.length);
  const rows = completeRows(methodInfo(model.method).whitening ? table.data : slice(table.data, axes));
  const plane = (step: Stage['step'], data: Matrix, labels: readonly string[], [x, y]: Pair): Plane => ({
    step,
    labels: [labels[x] ?? '', labels[y] ?? ''],
    data: slice(data, [x, y], rows),
  });

  const single = names.length === 1;
  const before = plane('Original', table.data, names, axes);
  const after = plane('Result', result.data, result.names, outputs);
  const steps =
    fitted && model.axes && !single
      ? optional(() =>
          principalSteps(table, result, { rows, before, after, axes, pair: within(model.axes?.length ?? 0) }),
        )
      : undefined;
  const shown = spread(rows.length);
  return {
    axes,
    single,
    origins: shown.map((i) => origin(text, table, rows[i], single ? [0] : axes)),
    stages: [before, ...(steps ?? [after])].map(({ step, labels, data }) => ({
      step,
      labels: single ? [labels[0], 'sample'] : labels,
      points: shown.map((i): Point => [data.data[2 * i], single ? rows[i] + 1 : data.data[2 * i + 1]]),
      ellipse: single ? [] : (optional(() => ellipse(data, model.options.ddof ?? ddof)) ?? []),
    })),
  };
}

/** Centre, rotate, scale and rotate back, as far as the method goes. */
function principalSteps(table: Table, result: Result, { rows, before, after, axes, pair }: View): Plane[] {
  const { model } = result;
  const { method, inputs } = model;
  const all = indices(inputs);
  const { correlation, principal } = methodInfo(method);
  const complete = slice(table.data, all, rows);
  // A sample whose gaps are filled counts towards the mean, though it is not plotted.
  const counted = model.options.missing === 'mean' ? table.data : complete;
  const prepared = fit(
    counted,
    correlation ? { method: 'standard', ddof: model.options.ddof } : { method: 'center' },
  ).transform(complete);
  const labels = pair.map((k) => (model.axes?.[k] ? `PC${k + 1}` : '')) as Stage['labels'];
  const project = (data: Matrix): Matrix => multiply(data, axisColumns(model, pair)) as Matrix;

  const centred: Plane = {
    ...before,
    step: correlation ? 'Standardize' : 'Centre',
    data: slice(prepared, axes),
  };
  if (method === 'rotate') return [centred, { ...after, step: 'Rotate' }];
  const rotated: Plane = { step: 'Rotate', labels, data: project(prepared) };
  if (principal) return [centred, rotated, { ...after, step: 'Scale' }];
  const scaled: Plane = { step: 'Scale', labels, data: project(slice(result.data, all, rows)) };
  return [centred, rotated, scaled, { ...after, step: 'Rotate back' }];
}

function axisColumns({ axes = [], inputs }: Model, pair: Pair): Matrix {
  return {
    data: Float64Array.from({ length: 2 * inputs }, (_, i) => axes[pair[i % 2]]?.[i >> 1] ?? 0),
    shape: [inputs, 2],
  };
}

/** The unit circle under twice the covariance's symmetric root, so that its points correspond from step to step. */
function ellipse(data: Matrix, ddof?: number): Point[] {
  const { mean, covariance } = describe(data, { ddof });
  const { values, vectors } = eigh(covariance);
  return indices(ELLIPSE_POINTS + 1).map((i) => {
    const angle = (2 * Math.PI * i) / ELLIPSE_POINTS;
    const [a, b] = vectors.map(
      ([x, y], k) => 2 * Math.sqrt(Math.max(values[k], 0)) * (x * Math.cos(angle) + y * Math.sin(angle)),
    );
    return [mean[0] + a * vectors[0][0] + b * vectors[1][0], mean[1] + a * vectors[0][1] + b * vectors[1][1]];
  });
}

/** One position from each equal stretch, at a varying place in it, so that a period in the data does not hide a group. */
function spread(count: number): number[] {
  if (count <= MAX_POINTS) return indices(count);
  const start = (i: number): number => Math.floor((i * count) / MAX_POINTS);
  return indices(MAX_POINTS).map(
    (i) => start(i) + Math.floor(((i * 0.618034) % 1) * (start(i + 1) - start(i))),
  );
}

function origin(text: string, table: Table, sample: number, features: number[]): Origin {
  const places = features.map((feature) => table.locate(sample, feature));
  const [{ line, start, character }] = places;
  const skipped = character > EXCERPT - 20 ? character : 0;
  const from = start - character + skipped;
  const excerpt = text
    .slice(from, from + EXCERPT)
    .split(/[\r\n]/, 1)[0]
    .trim();
  return {
    sample,
    line,
    cells: places.map(({ start, end }) => ({ start, end })),
    excerpt: skipped ? `… ${excerpt}` : excerpt,
  };
}
