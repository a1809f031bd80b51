// Tells numeric columns from the others by their cells. danfo's dtypes come from the first 20 rows only.
import { WhitenError } from '@whiten/core';
import { notANumber, raggedRow, toNumber } from './cells.js';
import type { Table } from './table.js';
import { rowName } from './wording.js';

/** What one column has held so far. Missing cells and numeric text count as neither number nor word. */
interface Tally {
  numbers: number;
  /** Distinct texts with a letter in them: a repeated "unknown", or "2,100", does not make a column text. */
  words: number;
  seen?: Set<string>;
  /** Of the cells that cannot be read, the formatted numbers less the others. */
  formatted: number;
  /** The first cell that cannot be read as a number. Its row is a label if it was in an earlier chunk. */
  stray?: { cell: unknown; row: number; label: string; earlier?: boolean };
}

export type Survey = ReadonlyMap<string, Readonly<Tally>>;

/** Past this many, every word counts as distinct, which keeps a stream's memory flat. */
const REMEMBERED_WORDS = 1000;
const LETTER = /\p{L}/u;
/** As in 2,100 or 13,5 or $7 or 12%. They are not read, because 2,100 has two meanings. */
const FORMATTED = /^[-+−\p{Sc}\s]*(\d{1,3}([,.'\s]\d{3})+|\d+)([.,]\d+)?[%\p{Sc}\s]*$/u;

/** `readCSV` leaves 6.02e23 and +1.5 as text. With no point or exponent, such text may be an id or a phone number. */
function isUnreadNumber(cell: unknown, value: number): boolean {
  if (typeof cell !== 'string' || !/[.e]/i.test(cell)) return false;
  return cell.trimStart().startsWith('+') || Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

function countOther(tally: Tally, cell: unknown, table: Table, row: number): void {
  const value = toNumber(cell);
  if (typeof cell === 'bigint' || (value !== undefined && isUnreadNumber(cell, value))) return;
  tally.numbers--;
  if (value !== undefined) return;
  tally.stray ??= { cell, row, label: rowName(table.index[row]) };
  tally.formatted += typeof cell === 'string' && FORMATTED.test(cell) ? 1 : -1;
  if (typeof cell !== 'string' || !LETTER.test(cell)) return;
  tally.seen ??= new Set();
  if (tally.seen.has(cell)) return;
  tally.words++;
  if (tally.seen.size < REMEMBERED_WORDS) tally.seen.add(cell);
}

/** The `earlier` survey, extended by the table's columns at `positions`. */
export function surveyColumns(table: Table, positions: readonly number[], earlier?: Survey): Survey {
  const { rows, names } = table;
  const survey = new Map(earlier);
  const tallies = positions.map((position): Tally => {
    const { numbers = 0, words = 0, formatted = 0, seen, stray } = survey.get(names[position]) ?? {};
    const tally = {
      numbers: numbers + rows.length,
      words,
      seen,
      formatted,
      stray: stray && { ...stray, earlier: true },
    };
    survey.set(names[position], tally);
    return tally;
  });
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (row?.length !== names.length) throw raggedRow(table, i);
    for (let j = 0; j < positions.length; j++) {
      const cell = row[positions[j]];
      if (typeof cell !== 'number' || Number.isNaN(cell)) countOther(tallies[j], cell, table, i);
    }
  }
  return survey;
}

/**
 * The columns that hold numbers. One with more words than numbers is text: `readCSV` takes the airport code
 * 0E8 for a number. Any other mixture is an error, and so is a column of formatted numbers.
 */
export function numericColumns(survey: Survey): string[] {
  const numeric: string[] = [];
  for (const [name, { numbers, words, formatted, stray }] of survey) {
    if (formatted <= 0 && (numbers === 0 || words > numbers)) continue;
    if (stray) {
      throw notANumber(
        stray.earlier ? `In ${stray.label}` : { row: stray.row },
        numeric.length,
        name,
        stray.cell,
      );
    }
    numeric.push(name);
  }
  return numeric;
}

/** Whether some column has had neither a number nor a word, so that later rows may yet make it numeric. */
export function isUndecided(survey: Survey): boolean {
  for (const { numbers, stray } of survey.values()) if (numbers === 0 && !stray) return true;
  return false;
}

export function noNumericColumn(): WhitenError {
  return new WhitenError(
    'columns',
    'No column holds numbers. If they were read as text, name them in ',
    { option: 'columns' },
    "; if they were read as one column, give readCSV the file's delimiter.",
  );
}
