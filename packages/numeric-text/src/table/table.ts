import type { Flat } from '@whiten/core';
import { COMMA, COMMA_OR_GROUP, POINT, POINT_OR_GROUP, TEXT } from '../cells.js';
import { quote, TextError } from '../errors.js';
import type { Ambiguity, Column, Form, Place, Table } from '../types.js';
import type { Plan } from './plan.js';
import { cellOf, type View } from './view.js';

/** The numbers of a text, or of one chunk of it, with all that is needed to write them back. */
export class ParsedTable implements Table {
  readonly form: Form;
  readonly detected: Table['detected'];
  readonly ambiguities: readonly Ambiguity[];
  readonly notes: readonly string[];
  readonly columns: readonly Column[];
  readonly used: readonly number[];
  readonly names?: readonly string[];
  readonly data: Flat<Float64Array>;
  readonly weights?: Float64Array;

  constructor(
    readonly view: View,
    plan: Plan,
  ) {
    const { form, delimiter, source } = view.grid;
    this.form = form;
    this.detected = {
      delimiter,
      decimal: plan.decimal,
      header: view.names !== undefined,
      featuresIn: view.featuresIn,
    };
    this.ambiguities = source.ambiguities;
    this.notes = source.notes;
    this.columns = plan.columns;
    this.used = plan.used;
    this.names = view.names && plan.used.map((i) => plan.columns[i].name);
    this.data = { data: this.gather(plan.used), shape: [view.samples, plan.used.length] };
    if (plan.weights !== undefined) this.weights = this.gather([plan.weights]);
  }

  /** The table behind the public type. */
  static from(table: Table): ParsedTable {
    if (table instanceof ParsedTable) return table;
    throw new TextError('state', 'Pass the table that readTable returned, not a copy of it.');
  }

  locate(sample: number, feature = 0): Place {
    return this.placeOf(cellOf(this.view, sample, this.used[feature]));
  }

  lines(): Int32Array {
    return Int32Array.from({ length: this.view.samples }, (_, sample) => this.locate(sample).line);
  }

  /** A column, by its position in `columns`, as a message names it. */
  describe(column: number): string {
    const { name } = this.columns[column];
    return this.view.names ? `${this.view.featuresIn === 'rows' ? 'row' : 'column'} ${quote(name)}` : name;
  }

  private placeOf(cell: number): Place {
    const { grid } = this.view;
    const { start, end } =
      grid.cells.start[cell] < 0
        ? grid.rowMember(Math.floor(cell / grid.width))
        : { start: grid.cells.start[cell], end: grid.cells.end[cell] };
    return grid.source.place(start, end);
  }

  private gather(columns: readonly number[]): Float64Array {
    const { view } = this;
    const { kind, value } = view.grid.cells;
    const [foreign, grouped] =
      this.detected.decimal === '.' ? [COMMA, COMMA_OR_GROUP] : [POINT, POINT_OR_GROUP];
    const offsets = Int32Array.from(columns, (column) => column * view.featureStep);
    const data = new Float64Array(view.samples * columns.length);
    for (let sample = 0, i = 0; sample < view.samples; sample++) {
      const first = cellOf(view, sample, 0);
      for (let j = 0; j < offsets.length; j++, i++) {
        const cell = first + offsets[j];
        if (kind[cell] === TEXT || kind[cell] === foreign) throw this.notANumber(sample, columns[j]);
        data[i] = kind[cell] === grouped ? Math.round(value[cell] * 1000) : value[cell];
      }
    }
    return data;
  }

  private notANumber(sample: number, column: number): TextError {
    const { view } = this;
    const { source, cells } = view.grid;
    const cell = cellOf(view, sample, column);
    const place = this.placeOf(cell);
    const where = view.featuresIn === 'rows' && !view.names ? '' : `, ${this.describe(column)}`;
    const mark = this.detected.decimal === '.' ? 'point' : 'comma';
    const cause =
      cells.kind[cell] === TEXT
        ? 'is not a number'
        : `is not a number where the decimal mark (${source.setting('decimal')}) is a ${mark}`;
    const fixes = [
      ...(this.used.length > 1 && this.used.includes(column)
        ? [`leave the ${view.featuresIn === 'rows' ? 'row' : 'column'} out with ${source.setting('exclude')}`]
        : []),
      ...(sample === 0 && !view.names && view.featuresIn === 'columns'
        ? [`use ${source.setting('header', true)} if this line holds names`]
        : []),
    ];
    const advice = fixes.length > 0 ? ` Correct it, or ${fixes.join(', or ')}.` : '';
    const message = `Line ${place.line + 1}${where}: ${quote(view.grid.cellText(cell))} ${cause}.${advice}`;
    return new TextError('value', message, { place, columns: this.columns });
  }
}
