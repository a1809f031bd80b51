import { readFileSync } from 'node:fs';

type Row = Record<string, number | string | null>;

/** The rows of a vega-datasets table that have all of `columns`; every fourth is held out for validation. */
export function loadTable(file: string, columns: string[]): { training: Row[]; validation: Row[] } {
  const text = readFileSync(new URL(`../data/${file}`, import.meta.resolve('vega-datasets')), 'utf8');
  const rows = (JSON.parse(text) as Row[]).filter((row) => columns.every((column) => row[column] !== null));
  return { training: rows.filter((_, i) => i % 4 !== 0), validation: rows.filter((_, i) => i % 4 === 0) };
}

export function numbers(rows: Row[], columns: string[]): number[][] {
  return rows.map((row) => columns.map((column) => Number(row[column])));
}
