import { CODE, COMMA_OR_GROUP, GAP, POINT_OR_GROUP, TEXT } from '../cells.js';
import type { ParsedTable } from '../table/table.js';
import { cellOf } from '../table/view.js';
import type { Result } from '../types.js';
import { outerOf } from './alignment.js';
import type { Sink } from './sink.js';
import { assignSlots, DROP, KEEP } from './slots.js';

export type JsonForm = 'json' | 'jsonl';

const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?$/;

/** Writes a result as records where the text has names, and otherwise as arrays that are the text's rows. */
export function writeJson(
  table: ParsedTable,
  result: Result,
  sink: Sink,
  form: JsonForm,
  { first, final }: { first: boolean; final: boolean },
): void {
  const { view, columns } = table;
  const { data, shape } = result.data;
  const slots = assignSlots(table, result);
  const fields = columns.flatMap(({ name }, column) => {
    const slot = slots.of[column];
    const outputs = slot === DROP ? [] : slot === table.used.length - 1 ? [slot, ...slots.extra] : [slot];
    return outputs.map((output) => ({
      column,
      output,
      key: view.names ? `${JSON.stringify(slots.names?.[output] ?? name)}:` : '',
    }));
  });
  const put = (sample: number, { column, output, key }: (typeof fields)[number]): void => {
    sink.text(key);
    if (output === KEEP) sink.text(keptCell(table, cellOf(view, sample, column), columns[column].numeric));
    else if (Number.isFinite(data[sample * shape[1] + output])) sink.number(data[sample * shape[1] + output]);
    else sink.text('null');
  };

  const transposed = view.featuresIn === 'rows' && !view.names;
  const [rows, length] = transposed ? [fields.length, view.samples] : [view.samples, fields.length];
  const [open, close] = view.names ? '{}' : '[]';
  for (let row = 0; row < rows; row++) {
    if (form === 'json') sink.text(first && row === 0 ? '[\n  ' : ',\n  ');
    for (let i = 0; i < length; i++) {
      sink.text(i === 0 ? open : ',');
      if (transposed) put(i, fields[row]);
      else put(row, fields[i]);
    }
    sink.text(form === 'json' ? close : `${close}\n`);
  }
  if (final && form === 'json') sink.text('\n]\n');
}

function keptCell(table: ParsedTable, cell: number, numeric: boolean): string {
  const { grid } = table.view;
  const { kind, value, start } = grid.cells;
  const text = grid.cellText(cell);
  const bare = grid.delimiter === undefined && outerOf(grid, cell).start === start[cell];
  if (kind[cell] === GAP && (numeric || bare || text === '')) return 'null';
  if (bare && /^(?:true|false)$/i.test(text)) return text.toLowerCase();
  if (!(numeric || bare) || kind[cell] === TEXT || kind[cell] === CODE || !Number.isFinite(value[cell]))
    return JSON.stringify(text);
  const comma = table.detected.decimal === ',';
  if (kind[cell] === (comma ? POINT_OR_GROUP : COMMA_OR_GROUP)) return String(Math.round(value[cell] * 1000));
  // The digits themselves, since an identifier may have more of them than a double holds.
  return JSON_NUMBER.test(text) ? text : String(value[cell]);
}
