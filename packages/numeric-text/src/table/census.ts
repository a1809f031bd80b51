import {
  CODE,
  COMMA,
  COMMA_OR_GROUP,
  GAP,
  grown,
  KINDS,
  PLAIN,
  POINT,
  POINT_OR_GROUP,
  TEXT,
} from '../cells.js';
import { quote } from '../errors.js';
import type { Decimal } from '../types.js';
import { cellOf, type View } from './view.js';

/** Counts what each column holds, over all the chunks of a text. */
export class Census {
  samples = 0;
  private counts = new Float64Array(0);
  /** Like `counts`: the fewest characters in a cell of each kind, or 0. */
  private shortest = new Int32Array(0);

  add(view: View): void {
    const { features, samples, featureStep } = view;
    const { kind, start, end } = view.grid.cells;
    if (this.counts.length < features * KINDS) {
      this.counts = grown(this.counts, features * KINDS);
      this.shortest = grown(this.shortest, features * KINDS);
    }
    const { counts, shortest } = this;
    for (let sample = 0; sample < samples; sample++) {
      for (
        let feature = 0, cell = cellOf(view, sample, 0);
        feature < features;
        feature++, cell += featureStep
      ) {
        const slot = feature * KINDS + kind[cell];
        if (counts[slot]++ === 0 || end[cell] - start[cell] < shortest[slot])
          shortest[slot] = end[cell] - start[cell];
      }
    }
    this.samples += samples;
  }

  private count(features: readonly number[], ...kinds: number[]): number {
    let sum = 0;
    for (const feature of features) for (const kind of kinds) sum += this.counts[feature * KINDS + kind];
    return sum;
  }

  isNumeric(feature: number): boolean {
    const counts = this.counts.subarray(feature * KINDS, (feature + 1) * KINDS);
    const shortest = this.shortest.subarray(feature * KINDS);
    const filled = counts.reduce((sum, count) => sum + count) - counts[GAP];
    const numbers = filled - counts[TEXT];
    // Among postal codes such as 02134, 10001 is a code too.
    const codes =
      counts[CODE] > 0 &&
      counts[CODE] + counts[PLAIN] === numbers &&
      (counts[PLAIN] === 0 || shortest[PLAIN] >= shortest[CODE]);
    return !codes && 2 * numbers > filled;
  }

  /** The decimal mark that the used columns show, or else the other numeric ones. */
  decimal(view: View, used: readonly number[], numeric: readonly number[]): Decimal {
    const { source, delimiter, cells } = view.grid;
    if (source.options.decimal) return source.options.decimal;
    for (const features of [used, numeric]) {
      const [points, commas] = [this.count(features, POINT), this.count(features, COMMA)];
      if (points + commas > 0) return commas > points ? ',' : '.';
    }
    // Semicolons are the sign of a locale in which 1.234 may be a whole number.
    const doubt =
      this.count(used, COMMA_OR_GROUP) > 0
        ? COMMA_OR_GROUP
        : delimiter === ';' && this.count(used, POINT_OR_GROUP) > 0
          ? POINT_OR_GROUP
          : undefined;
    if (doubt === undefined) return '.';

    const cell = cells.kind.subarray(0, cells.length).indexOf(doubt, view.base);
    const example = cell >= 0 ? view.grid.cellText(cell) : doubt === COMMA_OR_GROUP ? '1,234' : '1.234';
    const [whole, fraction] = [example.replace(/[.,]/, ''), example.replace(',', '.')];
    const point = {
      value: '.' as const,
      label: `a decimal point (${doubt === COMMA_OR_GROUP ? whole : fraction})`,
    };
    const comma = {
      value: ',' as const,
      label: `a decimal comma (${doubt === COMMA_OR_GROUP ? fraction : whole})`,
    };
    const span =
      cell >= 0 ? { start: cells.start[cell], end: cells.end[cell] } : view.grid.rowMember(view.grid.head);
    const cause = `${quote(example)} may be ${whole} or ${fraction}, and no other number shows the decimal mark.`;
    return source.choose(
      'decimal',
      cause,
      span,
      delimiter === ';' && doubt === COMMA_OR_GROUP ? [comma, point] : [point, comma],
    );
  }
}
