import { GAP, isNumber, PLAIN, TEXT } from '../cells.js';
import { plural } from '../errors.js';
import { looksLikeTypo, STAYS } from '../grid.js';
import type { Source } from '../source.js';
import { namedByNumbers } from './number-names.js';
import { type Row, resemblesRow, type Sample, textsOf } from './sample.js';

/** What stands above the data of a delimited text. */
export interface Layout {
  width: number;
  /** The rows that follow the columns without being data: group names, names, a rule, units. */
  heads: Row[];
  header?: Row;
  /** One a column; that of an index is empty. */
  names?: string[];
  indexed: boolean;
  /** Where the data starts. */
  start: number;
}

/** A header is looked for among this many rows. */
const PREAMBLE_ROWS = 40;
const UNIT =
  /^(?:[([<].*[)\]>]|[kcmµun]?(?:m|g|s|l|L|V|A|W|J|N|Hz|Pa|mol)(?:[/·^]\S+|[²³])?|%|°[CF]?|K|h|min|ft|in|lbs?|years?|days?|units?|USD|EUR|[$€£])$/;

export function findLayout(source: Source, sample: Sample): Layout {
  const { rows, body } = sample;
  const numeric = numericColumns(sample);
  const first = firstDataRow(sample, numeric);
  const at = source.options.header === false ? -1 : findHeader(source, sample, numeric, first);
  if (at < 0) {
    const start = rows[headlessStart(source, sample, first)].start;
    const indexed = sample.width === 2 && /^(?:Name: .*, )?dtype: \w+\s*$/m.test(source.text.slice(-200));
    // A last column that is empty so far may be filled further down.
    return { width: sample.partial ? sample.width : usedWidth(sample, body), heads: [], indexed, start };
  }

  const header = rows[at];
  let from = at;
  while (
    from > 0 &&
    !rows[from].afterBlank &&
    rows[from - 1].count === sample.width &&
    rows[from - 1].filled > 1
  )
    from--;
  let to = at + 1;
  while (to < rows.length && (rows[to].rule || (to < first && isUnits(sample, rows[to], numeric)))) to++;
  for (const row of rows.slice(at + 1, to).filter(({ rule }) => !rule)) {
    source.notes.push(`Line ${source.place(row.start).line + 1} is taken as a row of units and ${STAYS}.`);
  }
  const heads = rows.slice(from, to);
  const short = isShortHeader(source, sample, header);
  const width = usedWidth(sample, short ? body : [...body, header]);
  const names = [...(short ? [''] : []), ...textsOf(sample, header)].slice(0, width);
  const counts =
    /^(?:|Unnamed: 0)$/.test(names[0]) && body.every((row) => sample.cells.kind[row.first] === PLAIN);
  return {
    width,
    heads: heads.filter((row) => row === header || row.count >= width),
    header,
    names,
    indexed: width > 1 && (short || counts),
    start: rows[to - 1].end,
  };
}

function numericColumns({ cells, body, width }: Sample): number[] {
  const all = Array.from({ length: width }, (_, column) => column);
  const share = (column: number): number =>
    body.reduce(
      (sum, row) =>
        sum +
        (isNumber(cells.kind[row.first + column]) ? 1 : cells.kind[row.first + column] === TEXT ? -1 : 0),
      0,
    );
  const numeric = all.filter((column) => share(column) > 0);
  return numeric.length > 0 ? numeric : all.filter((column) => isNumber(cells.kind[body[0].first + column]));
}

/** Columns at the right that are empty in every row come from a delimiter at the end of each line. */
function usedWidth({ cells, width }: Sample, rows: Row[]): number {
  const empty = (row: Row, column: number): boolean =>
    column >= row.count || cells.end[row.first + column] === cells.start[row.first + column];
  let used = width;
  while (used > 1 && rows.every((row) => empty(row, used - 1))) used--;
  return used;
}

function kindsIn({ cells }: Sample, row: Row, columns: number[]): number[] {
  return columns.map((column) => cells.kind[row.first + column]);
}

function firstDataRow(sample: Sample, numeric: number[]): number {
  const { rows, width } = sample;
  const isData = (row: Row): boolean =>
    row.count === width && 2 * kindsIn(sample, row, numeric).filter(isNumber).length > numeric.length;
  // Details of an export may hold numbers too; an empty row and a full header follow them.
  let data = 0;
  let from = 0;
  for (const [i, row] of rows.slice(0, PREAMBLE_ROWS).entries()) {
    if (
      row.afterBlank &&
      width > 1 &&
      row.filled === width &&
      2 * data <= i &&
      namesColumns(sample, row, numeric)
    )
      from = i;
    if (isData(row)) data++;
    if (from > 0 && isData(row)) break;
  }
  const first = rows.findIndex((row, i) => i >= from && isData(row));
  return first >= 0 ? first : rows.indexOf(sample.body[0]);
}

/** The row has names, and no numbers, above the numeric columns. */
function namesColumns(sample: Sample, row: Row, numeric: number[]): boolean {
  if (row.rule || row.count !== sample.width) return false;
  const isName = (column: number): boolean =>
    sample.cells.kind[row.first + column] === TEXT &&
    !looksLikeTypo(sample.reader.content(row.first + column));
  return numeric.some(isName) && !kindsIn(sample, row, numeric).some(isNumber);
}

function isUnits(sample: Sample, row: Row, numeric: number[]): boolean {
  if (row.count !== sample.width || row.numbers > 0) return false;
  const texts = textsOf(sample, row);
  const units = numeric.map((column) => texts[column]).filter((text) => text !== '');
  if (units.some((unit) => UNIT.test(unit))) return true;
  // A dash under every name says that the columns have no unit.
  if (units.length > 1 && texts.every((text) => text === '' || text === '-')) return true;
  return (
    units.length > 1 &&
    !units.some((unit) => /\d/.test(unit)) &&
    !kindsIn(sample, row, numeric).every((kind) => kind === GAP)
  );
}

/** R and pandas print no name above the row labels. */
function isShortHeader(source: Source, sample: Sample, row: Row): boolean {
  if (row.count !== sample.width - 1 || row.rule || usedWidth(sample, sample.body) < sample.width)
    return false;
  const indented =
    sample.dialect.delimiter === ' ' &&
    /[ \t]/.test(source.text[row.start]) &&
    /\S/.test(source.text[sample.body[0].start]);
  const counts = textsOf(sample, row).every((text, i) => text === String(i));
  if (row.numbers > 0) return indented && counts && row.start < sample.body[0].start;
  const labelled = sample.body.every(
    ({ first }) => sample.cells.kind[first] === TEXT || source.text[sample.cells.start[first] - 1] === '"',
  );
  const numbered = sample.body.every(({ first }, i) => sample.cells.value[first] === i + 1);
  return (
    indented ||
    (numbered && row.count > 1 && sample.body.length > 2 && row.end + 2 >= sample.body[0].start) ||
    (labelled && (row.count > 1 || source.text[row.start] === '"')) ||
    source.text.startsWith('[,1]', sample.cells.start[row.first])
  );
}

/** The position of the header in the sample's rows, or -1. */
function findHeader(source: Source, sample: Sample, numeric: number[], first: number): number {
  const { rows, width } = sample;
  const ruled = rows.findIndex((row, i) => i > 0 && i <= first + 1 && row.rule && !rows[i - 1].rule);
  if (ruled > 0 && rows[ruled - 1].count === width) return ruled - 1;

  // Of the rows just above the data, the one with most distinct names: titles, groups and units have fewer.
  let best = -1;
  let most = 0;
  for (let i = first - 1; i >= 0; i--) {
    const row = rows[i];
    const uneven = row.count !== width && row.numbers === 0 && row.filled === usedWidth(sample, sample.body);
    if (namesColumns(sample, row, numeric) || isShortHeader(source, sample, row) || (uneven && !row.rule)) {
      const distinct = new Set(textsOf(sample, row).filter((text) => text !== '')).size;
      if (distinct >= most) [best, most] = [i, distinct];
    }
    if (row.afterBlank && best >= 0) break;
  }
  if (best >= 0) return best;
  const top = rows.findIndex((row) => row.count === width);
  return source.options.header || namedByNumbers(source, sample, rows[top]) ? top : -1;
}

/** With no header, only titles are passed over: a row above the first good one may be data with a fault in it. */
function headlessStart(source: Source, sample: Sample, first: number): number {
  const { rows, width, dialect } = sample;
  let start = first;
  for (let i = first - 1; i >= 0; i--) {
    const row = rows[i];
    const fits = row.count === width && !row.rule;
    const onlyGaps = sample.cells.kind
      .subarray(row.first, row.first + row.count)
      .every((kind) => kind === GAP);
    const typo = fits && textsOf(sample, row).some(looksLikeTypo);
    const adjacent = !rows[i + 1].afterBlank;
    const damaged =
      adjacent && (fits || resemblesRow(sample.cells, row, rows[first], dialect.delimiter === ' '));
    if (row.numbers === row.filled || onlyGaps || typo || damaged) start = i;
  }
  const above = rows[start - 1];
  if (
    above &&
    above.filled > 1 &&
    above.count !== width &&
    !above.rule &&
    !rows[start].afterBlank &&
    dialect.delimiter !== ' ' &&
    source.options.header === undefined
  ) {
    const counts = `${plural(above.count, 'name')} where the rows below have ${plural(width, 'value')}`;
    throw source.error(
      'shape',
      above.start,
      above.end,
      ` has ${counts}. If it is not a header, use ${source.setting('header', false)}.`,
    );
  }
  return start;
}
