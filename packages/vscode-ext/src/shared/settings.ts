import type { Method, Options } from '@whiten/core';
import type { ReadOptions } from '@whiten/numeric-text';

/** How the text is read. Whatever is left undefined is detected. */
type Reading = Pick<ReadOptions, 'delimiter' | 'decimal' | 'header' | 'featuresIn'> & {
  /** The numeric columns that are left alone: by name, since an edit may move them. */
  exclude?: string[];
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
