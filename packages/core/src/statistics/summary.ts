// A summary is all that a method needs to know of the rows. It is plain data, so it can cross to a worker.

export interface Tally {
  /** Rows that counted, and their total weight. */
  rows: number;
  count: number;
  /** The coarsest relative rounding error among the inputs. */
  precision: number;
  /** Per column, the weight of the rows that have a value. */
  present: Float64Array;
}

export interface Extremes extends Tally {
  kind: 'extremes';
  min: Float64Array;
  max: Float64Array;
}

export interface Means extends Tally {
  /** The mean is `mean + meanRest`. One double alone is off by 1e-4 deviations at an offset of 1e12. */
  mean: Float64Array;
  meanRest: Float64Array;
  /** Per column, the power of two in which deviations are measured, so that their squares stay in range. */
  unit: Float64Array;
}

export interface Variances extends Means {
  kind: 'variances';
  squares: Float64Array;
}

/** With Y the deviations (0 in a gap) and P the presence of values (1 or 0), weighted and row-major: */
export interface Covariances extends Means {
  kind: 'covariances';
  /** Y'Y */
  products: Float64Array;
  /** Y'P and P'P, kept only where gaps stand for the mean, which moves with every merge. */
  mixed?: Float64Array;
  overlap?: Float64Array;
}

export type Summary = Extremes | Variances | Covariances;

const SMALLEST_UNIT = 2 ** -960;
/** Deviations stay below this many units. */
const UNIT_REACH = 2 ** 32;

export function emptyTally(columns: number): Tally {
  return { rows: 0, count: 0, precision: 0, present: new Float64Array(columns) };
}

export function emptyMeans(columns: number): Means {
  return {
    ...emptyTally(columns),
    mean: new Float64Array(columns),
    meanRest: new Float64Array(columns),
    unit: new Float64Array(columns).fill(SMALLEST_UNIT),
  };
}

export function addTally(target: Tally, { rows, count, precision }: Omit<Tally, 'present'>): void {
  target.rows += rows;
  target.count += count;
  target.precision = Math.max(target.precision, precision);
}

/** `unit`, or a larger one that covers the deviation. Ordinary data has the unit 1. */
export function coveringUnit(unit: number, deviation: number): number {
  if (deviation <= unit * UNIT_REACH) return unit;
  if (deviation <= UNIT_REACH && deviation >= 1 / UNIT_REACH) return 1;
  return 2 ** Math.min(960, 64 * Math.round(Math.log2(deviation) / 64));
}

/**
 * Takes a part whose mean is `origin + shift` into the mean of column j.
 * Returns how far that part's mean lay from the earlier one, or 0 if there was none.
 */
export function absorbMean(
  { present, mean, meanRest }: Means,
  j: number,
  weight: number,
  origin: number,
  shift: number,
): number {
  const before = present[j];
  const distance = before === 0 ? 0 : origin - mean[j] + (shift - meanRest[j]);
  const total = before + weight;
  // Stepping from the heavier part keeps the step, and so its rounding error, small.
  const base = weight > before ? origin : mean[j];
  const step =
    weight > before ? shift - distance * (before / total) : meanRest[j] + distance * (weight / total);
  const sum = base + step;
  const taken = sum - base;
  present[j] = total;
  mean[j] = sum;
  meanRest[j] = base - (sum - taken) + (step - taken);
  return distance;
}

/** The rows of positive weight among `count` from `start`, and their weight. */
export function tallyRows(
  weights: ArrayLike<number> | undefined,
  start: number,
  count: number,
): { rows: number; count: number } {
  if (!weights) return { rows: count, count };
  const tally = { rows: 0, count: 0 };
  for (let i = start; i < start + count; i++) {
    if (weights[i] > 0) tally.rows++;
    tally.count += weights[i];
  }
  return tally;
}
