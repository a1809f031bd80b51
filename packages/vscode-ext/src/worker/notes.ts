import { fit, type Model, methodInfo, type Options } from '@whiten/core';
import type { Result, Table } from '@whiten/numeric-text';
import { counted } from '../shared/labels.js';
import type { Note } from '../shared/preview.js';
import { optional } from './optional.js';
import { completeRows, usedNames } from './slices.js';

const NAMED = 4;

/** What a user should know of the result, in plain words. `options` is absent for a saved model. */
export function explain(table: Table, { model }: Result, options?: Options): Note[] {
  const warnings = [
    ...leftOut(table),
    gaps(table, model),
    ...(options ? [constants(table, model), dependence(table, model)] : []),
  ];
  const text = table.columns.filter((column) => !column.numeric).map((column) => column.name);
  const notes: Note[] = warnings.flatMap((warning) => (warning ? { level: 'warning', text: warning } : []));
  if (text.length > 0) {
    notes.push({
      level: 'info',
      text: `${list(text)} ${text.length > 1 ? 'are not numeric and stay as they are' : 'is not numeric and stays as it is'}.`,
    });
  }
  return notes;
}

/** Lines that look like data but were not taken as such, as a row of totals. */
function leftOut({ notes }: Table): string[] {
  if (notes.length <= NAMED + 1) return [...notes];
  return [...notes.slice(0, NAMED), `${counted(notes.length - NAMED, 'more line')} are left out too.`];
}

function gaps(table: Table, model: Model): string | undefined {
  const affected = table.data.shape[0] - completeRows(table.data).length;
  if (affected === 0) return undefined;
  const first = table.data.data.findIndex(Number.isNaN);
  const width = table.data.shape[1];
  const line = table.locate(Math.floor(first / width), first % width).line + 1;
  const found =
    affected === 1
      ? `1 sample has a gap, on line ${line}.`
      : `${counted(affected, 'sample')} have gaps, the first on line ${line}.`;
  if (!methodInfo(model.method).whitening)
    return `${found} A gap stays a gap and does not count towards the scale.`;
  return model.options.missing === 'mean'
    ? `${found} Each gap is filled with the mean of its feature.`
    : `${found} Such a sample is left out of the fit, and all its numbers become gaps.`;
}

function constants(table: Table, { constantFeatures, method }: Model): string | undefined {
  if (constantFeatures.length === 0) return undefined;
  const names = usedNames(table);
  const many = constantFeatures.length > 1;
  const subject = list(constantFeatures.map((j) => names[j]));
  if (method === 'robust')
    return `The middle half of the values does not vary in ${subject}, so ${many ? 'they are' : 'it is'} centred but not scaled.`;
  if (methodInfo(method).principal)
    return `${subject} ${many ? 'are constant and add' : 'is constant and adds'} nothing to the components.`;
  return `${subject} ${many ? 'are' : 'is'} constant, so there is no spread to scale and ${many ? 'they stay' : 'it stays'} constant.`;
}

function dependence(
  table: Table,
  { rank, inputs, count, constantFeatures, options }: Model,
): string | undefined {
  if (rank === undefined || rank >= inputs - constantFeatures.length) return undefined;
  const effect = `The data varies in only ${rank} of ${counted(inputs, 'direction')}, and the result stays flat in the rest.`;
  if (rank >= count - 1)
    return `${counted(count, 'sample')} are too few for ${counted(inputs, 'feature')}. ${effect}`;
  // Cholesky whitening gives 0 for just those features that depend on earlier ones.
  const matrix = optional(() => fit(table.data, { method: 'cholesky', missing: options.missing }).matrix);
  const names = usedNames(table).filter((_, j) => matrix?.[j][j] === 0 && !constantFeatures.includes(j));
  const subject =
    names.length === 0 ? 'Some features are' : `${list(names)} ${names.length > 1 ? 'are each' : 'is'}`;
  return `${subject} a combination of the features before, such as a copy or a total. ${effect}`;
}

function list(names: string[]): string {
  const quoted = names.slice(0, NAMED).map((name) => `“${name}”`);
  if (names.length > NAMED) quoted.push(`${(names.length - NAMED).toLocaleString('en')} more`);
  return quoted.length > 1 ? `${quoted.slice(0, -1).join(', ')} and ${quoted.at(-1)}` : quoted[0];
}
