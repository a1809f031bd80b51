import { listOf, toList } from '../linalg/matrix.js';
import type { CheckedOptions } from '../options.js';
import { indicesOf, precisionOf, spreadOf } from '../statistics/moments.js';
import type { Quartiles } from '../statistics/quartiles.js';
import type { Extremes, Variances } from '../statistics/summary.js';
import type { ScalerParameters } from './parameters.js';

/** `standard` is (x - mean) / (sd + epsilon), and `center` is x - mean. */
export function fitVariances(summary: Variances, options: CheckedOptions): ScalerParameters {
  const { sd, constant } = spreadOf(summary, options);
  const scale = sd.map((value, j) =>
    constant[j] || options.method === 'center' ? 1 : value + (options.epsilon ?? 0),
  );
  return {
    count: summary.count,
    constantFeatures: indicesOf(constant),
    centre: toList(summary.mean),
    offset: scale.map((value, j) => 0 - summary.meanRest[j] / value + 0),
    scale,
    gain: 1,
    sd,
  };
}

/** Whether two values are as close as rounding can leave two copies of one. */
function isTie(low: number, high: number, precision: number): boolean {
  return high - low <= 2 * precision * Math.max(-low, high);
}

/** `minmax` is (x - min) / (max - min) laid onto the range, and `maxabs` is x / max |x|. */
export function fitExtremes(summary: Extremes, options: CheckedOptions): ScalerParameters {
  const { count, min, max } = summary;
  const [low, high] = options.range ?? [0, 1];
  const precision = precisionOf(summary, options);
  const constant = Array.from(min, (least, j) => isTie(least, max[j], precision));
  const centred = options.method === 'minmax';
  return {
    count,
    constantFeatures: indicesOf(constant),
    centre: listOf(min.length, (j) => (centred ? min[j] + 0 : 0)),
    offset: listOf(min.length, () => low + 0),
    scale: listOf(min.length, (j) =>
      centred ? (constant[j] ? 1 : max[j] - min[j]) : Math.max(-min[j], max[j]) || 1,
    ),
    // Rounded down where rounding up would carry the maximum out of the range.
    gain: (high - low) * (low + (high - low) > high ? 1 - 2 ** -53 : 1),
  };
}

/** `robust` is (x - median) / interquartile range. */
export function fitQuartiles(summary: Quartiles, options: CheckedOptions): ScalerParameters {
  const { count, quartiles } = summary;
  const precision = precisionOf(summary, options);
  const constant = quartiles.map(([lower, , upper]) => isTie(lower, upper, precision));
  return {
    count,
    constantFeatures: indicesOf(constant),
    centre: quartiles.map(([, median]) => median + 0),
    offset: quartiles.map(() => 0),
    scale: quartiles.map(([lower, , upper], j) => (constant[j] ? 1 : upper - lower)),
    gain: 1,
  };
}
