import type { Method, Options } from '@whiten/core';
import type { ReadOptions } from '@whiten/numeric-text';

/** How the text is read. Whatever is left undefined is detected. */
export type Reading = Pick<ReadOptions, 'delimiter' | 'decimal' | 'header' | 'featuresIn'> & {
  /** Positions of the numeric columns that are left alone. */
  exclude?: number[];
};

/** What the preview's controls set. An option that the method does not take is remembered but not used. */
export interface Settings
  extends Reading,
    Pick<Options, 'epsilon' | 'ddof' | 'components' | 'range' | 'missing'> {
  method: Method;
  digits?: number;
  /** Whether a saved model, if there is one, runs backwards. */
  inverse?: boolean;
  /** Positions, among the columns used, of the two that are plotted. */
  axes?: [number, number];
}
