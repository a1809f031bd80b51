// Compiled by `npm run typecheck`, never run.
import type * as browser from 'danfojs';
import type * as node from 'danfojs-node';
import { expectTypeOf } from 'vitest';
import { StandardScaler, Whitener } from '../src/index.js';

declare const frame: node.DataFrame;
declare const series: node.Series;
declare const browserFrame: browser.DataFrame;
declare const DataFrame: typeof node.DataFrame;
const scaler = new StandardScaler();
const whitener = new Whitener({ method: 'pca', columns: ['a', 2020] }).fit(frame);

expectTypeOf(whitener.transform(frame)).toEqualTypeOf<node.DataFrame>();
expectTypeOf(whitener.inverseTransform(browserFrame)).toEqualTypeOf<browser.DataFrame>();
expectTypeOf(whitener.transform(frame, { inplace: true })).toEqualTypeOf<undefined>();
expectTypeOf(whitener.loadings(DataFrame)).toEqualTypeOf<node.DataFrame>();
expectTypeOf(scaler.fitTransform(series)).toEqualTypeOf<node.Series>();
expectTypeOf(scaler.fitTransform([1, null])).toEqualTypeOf<number[]>();
expectTypeOf(scaler.fitTransform([[1, null]])).toEqualTypeOf<number[][]>();
expectTypeOf(scaler.fitTransform(frame.values)).toEqualTypeOf<number[] | number[][]>();
expectTypeOf(scaler.fitTransform(frame.tensor)).toBeAny();
// @ts-expect-error: a range belongs to MinMaxScaler
new StandardScaler({ range: [0, 1] });
