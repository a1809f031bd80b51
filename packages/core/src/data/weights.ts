import { plural, show, WhitenError } from '../errors.js';

export type Weights = ArrayLike<number> | undefined;

/** Keeps weighted sums of squares well inside the range of a double. */
export const MAX_WEIGHT = 1e100;

export function checkWeights(weights: Weights, rows: number): void {
  if (weights === undefined) return;
  if (weights.length !== rows) {
    throw new WhitenError(
      'option',
      { option: 'weights' },
      ` has ${plural(weights.length, 'value')}, but the data has ${plural(rows, 'row')}. Give one weight per row.`,
    );
  }
  for (let row = 0; row < rows; row++) {
    const weight = weights[row];
    if (typeof weight !== 'number' || !(weight >= 0 && weight <= MAX_WEIGHT)) {
      throw new WhitenError(
        'value',
        { row },
        ` has the weight ${show(weight)}. `,
        { option: 'weights' },
        ` must be numbers from 0 to ${MAX_WEIGHT}.`,
      );
    }
  }
}
