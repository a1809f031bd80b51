import { PLAIN } from '../cells.js';
import { quote } from '../errors.js';
import type { Source } from '../source.js';
import type { Row, Sample } from './sample.js';

/** The first row is compared with this many below it. */
const ROWS_COMPARED = 20;
/** A number stands apart from its column when it is this many times the column's range away. */
const APART = 3;

/** Whether a first row of numbers names the columns, as years, wavelengths and pandas' 0, 1, 2 do. */
export function namedByNumbers(source: Source, { cells, body, width, reader }: Sample, row: Row): boolean {
  const columns = Array.from({ length: width }, (_, column) => column).filter(
    (column) => !Number.isNaN(cells.value[row.first + column]),
  );
  const values = columns.map((column) => cells.value[row.first + column]);
  const others = body.filter((other) => other !== row).slice(0, ROWS_COMPARED);
  const steps = values.slice(1).map((value, i) => value - values[i]);
  const ordered = steps.every((step) => step > 0) || steps.every((step) => step < 0);
  if (values.length === 0 || others.length < 2 || !ordered) return false;

  const below = columns.map((column) =>
    others.map(({ first }) => cells.value[first + column]).filter((value) => !Number.isNaN(value)),
  );
  const all = below.flat();
  const whole = columns.every((column) => cells.kind[row.first + column] === PLAIN);
  const even = whole && steps.length > 0 && steps.every((step) => step === steps[0]);
  const counts = even && values[0] === 0 && steps[0] === 1;
  const labelled = values.length < width;
  const apart = values.filter((value, i) => standsApart(value, below[i])).length;
  const years = whole && values.every(isYear) && (labelled || values.length > 1);
  if (years && labelled && (even || values.length > 2) && !all.some(isYear)) return true;
  if (counts && reader.content(row.first) === '' && cells.value[others[0].first] === 0) return true;

  const fractions = 2 * all.filter((value) => !Number.isInteger(value)).length > all.length;
  const doubtful =
    (years && (apart > 0 || (even && !all.some(isYear)))) ||
    (even && steps[0] > 0 && fractions && (values.length > 2 || (counts && others.length > 9))) ||
    (values.length > 2 && others.length > 2 && 2 * apart > values.length);
  if (!doubtful) return false;
  const cause = `The first row, ${quote(source.text.slice(row.start, row.end))}, may be column names or data.`;
  return source.choose('header', cause, row, [
    { value: true, label: 'names in the first row' },
    { value: false, label: 'data in the first row' },
  ]);
}

function isYear(value: number): boolean {
  return Number.isInteger(value) && value >= 1800 && value <= 2200;
}

function standsApart(value: number, column: number[]): boolean {
  const [low, high] = [Math.min(...column), Math.max(...column)];
  return high > low && Math.max(low - value, value - high) > APART * (high - low);
}
