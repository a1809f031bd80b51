import { WhitenError } from '@whiten/core';
import { Estimator } from './estimator.js';
import type { Frame, FrameClass, Label } from './input.js';
import { checkObject, readSettings, type Settings, type WhitenerOptions } from './settings.js';

function whitenerSettings(options: WhitenerOptions = {}): Settings {
  checkObject(options);
  const settings = readSettings(options);
  if (settings.columns || options.columns || options.exclude) return settings;
  throw new WhitenError(
    'option',
    'Choose the features, so that no id or label is mixed into them: give their names as ',
    { option: 'columns' },
    ', the others as ',
    { option: 'exclude' },
    ', or use ',
    { option: 'columns', value: 'numeric' },
    '.',
  );
}

function componentNames(components: readonly unknown[]): string[] {
  return components.map((_, k) => `PC${k + 1}`);
}

/** Applies any method of the core, ZCA by default, to chosen columns. */
export class Whitener extends Estimator {
  constructor(options: WhitenerOptions) {
    super(whitenerSettings(options));
  }

  /**
   * The principal axes as unit vectors: a row for each feature and a column for each kept axis.
   * @param DataFrame The class to build; by default, that of the last DataFrame seen.
   */
  loadings<F extends Frame = Frame>(DataFrame?: FrameClass<F>): F {
    const { centre, featureNames } = this.fitted;
    const axes = this.#require(this.fitted.axes);
    const rows = centre.map((_, j) => axes.map((axis) => axis[j]));
    return this.#report(rows, featureNames && [...featureNames], componentNames(axes), DataFrame);
  }

  /**
   * A row for each principal axis, kept or not: its `variance`, its `fraction` of the total, and their `cumulative` sum.
   * @param DataFrame The class to build; by default, that of the last DataFrame seen.
   */
  explainedVariance<F extends Frame = Frame>(DataFrame?: FrameClass<F>): F {
    const variances = this.#require(this.fitted.eigenvalues);
    let cumulative = 0;
    const rows = this.#require(this.fitted.explainedVariance).map((fraction, k) => {
      cumulative += fraction;
      return [variances[k], fraction, cumulative];
    });
    return this.#report(rows, componentNames(rows), ['variance', 'fraction', 'cumulative'], DataFrame);
  }

  #require<T>(value: T | undefined): T {
    if (value !== undefined) return value;
    const [method, pca] = [this.fitted.method, 'pca'].map((value) => ({ option: 'method', value }));
    throw new WhitenError('option', method, ' finds no principal axes. Use ', pca, '.');
  }

  #report<F extends Frame>(
    rows: number[][],
    index: Label[] | undefined,
    columns: string[],
    given?: FrameClass<F>,
  ): F {
    const DataFrame = given ?? (this.frameClass as FrameClass<F> | undefined);
    if (!DataFrame) {
      throw new WhitenError(
        'state',
        'No DataFrame has been seen yet. Pass the class, as in loadings(dfd.DataFrame).',
      );
    }
    return new DataFrame(rows, { index, columns, dtypes: columns.map(() => 'float32') });
  }
}
