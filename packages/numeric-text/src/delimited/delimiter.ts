import { CODE, TEXT } from '../cells.js';
import { quote } from '../errors.js';
import { SAMPLE_LENGTH } from '../limits.js';
import type { Mirror } from '../mirror.js';
import type { Source } from '../source.js';
import { type Row, type Sample, takeSample } from './sample.js';

/** `' '` is any run of blanks. */
export const DELIMITERS = [',', '\t', ';', '|', ' ', '，'] as const;

/** These never stand inside a number, so they win a tie with the comma and the blank. */
const FIRM = ['\t', ';', '|', '，'];
const THOUSANDS = /^\s*[-+−]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?\s*$/;

/** Returns the sample as cut by the delimiter under which most rows agree. */
export function detectDelimiter(source: Source): Sample {
  const { text, mirror, options } = source;
  const head = text.slice(0, SAMPLE_LENGTH);
  const given = options.delimiter ?? /^\ufeff?sep=([^\w"\r\n])$/m.exec(head.slice(0, 7))?.[1];
  if (given !== undefined) return given === ' ' ? cutByBlanks(mirror) : takeSample(mirror, given);

  const cutBy = (delimiter: string): Sample[] => {
    const sample = text.includes(delimiter) ? takeSample(mirror, delimiter) : undefined;
    return sample && sample.width > (sample.dialect.markdown ? 0 : 1) ? [sample] : [];
  };
  const [comma] = cutBy(',');
  const blank = cutByBlanks(mirror);
  const firm = FIRM.flatMap(cutBy);
  const loose = blank.width > 0 && !mostRowsHave(blank, /\d[,;|，]|[,;|，][-+]?\d|^[,;|，]$/) ? [blank] : [];
  const best = [...firm, ...(comma ? [comma] : []), ...loose].reduce<Sample | undefined>(
    (leader, sample) => (leader && support(leader) >= support(sample) ? leader : sample),
    undefined,
  );
  if (!best) return blank;
  return comma && loose.length > 0 && !firm.includes(best) ? commaOrBlank(source, comma, blank) : best;
}

/** In a padded printout, a single blank may be part of a name, as in "sepal length" or "New York". */
function cutByBlanks(mirror: Mirror): Sample {
  const words = takeSample(mirror, ' ');
  if (!/[^\s\d] \S/.test(mirror.text.slice(0, SAMPLE_LENGTH))) return words;
  const phrases = takeSample(mirror, ' ', true);
  const fit = (sample: Sample): number => {
    const overIndex = sample.rows.some(
      (row) => row.numbers === 0 && row.count > 1 && row.count === sample.width - 1,
    );
    return sample.body.length + (hasNames(sample) ? 0.5 : overIndex ? 0.25 : 0);
  };
  return phrases.width > 1 && fit(phrases) > fit(words) ? phrases : words;
}

/** How many rows have the common width. A header counts once, as does a line whose quote hides whether it is one. */
function support(sample: Sample): number {
  const hidden = sample.unclosed !== undefined && sample.dialect.delimiter !== ' ';
  return sample.body.length + (hidden || hasNames(sample) ? 1 : 0);
}

function hasNames({ rows, width }: Sample): boolean {
  return rows.some((row) => row.count === width && row.numbers === 0 && !row.rule);
}

function mostRowsHave({ body, cells, reader }: Sample, pattern: RegExp): boolean {
  const rows = body.filter((row) => {
    for (let cell = row.first; cell < row.first + row.count; cell++) {
      if (cells.kind[cell] !== TEXT || reader.outer(cell).start < cells.start[cell]) continue;
      if (pattern.test(reader.content(cell))) return true;
    }
    return false;
  });
  return 2 * rows.length > body.length;
}

/** Both readings give numbers, so the commas may be delimiters or parts of numbers. */
function commaOrBlank(source: Source, comma: Sample, blank: Sample): Sample {
  const line = (row: Row): string => source.text.slice(row.start, row.end);
  if (support(comma) > support(blank) || comma.body.every((row) => /,\s/.test(line(row)))) return comma;
  if (hasNames(comma) && support(comma) === support(blank)) return comma;
  if (blank.width === 1 && comma.rows.some((row) => row.numbers === 0 && row.filled > 1)) return comma;
  if (source.options.decimal === ',') return blank;
  if (blank.width > 1) {
    if (support(blank) > support(comma) || !mostRowsHave(blank, /./)) return blank;
  } else if (support(comma) === support(blank)) {
    const padded = comma.body.some((row) => comma.cells.kind[row.first + 1] === CODE);
    if (!padded && !comma.body.every((row) => THOUSANDS.test(line(row)))) return comma;
  }
  const [row] = comma.body;
  const columns = { value: ',', label: 'columns separated by commas' };
  const numbers = { value: ' ', label: 'commas inside the numbers' };
  const cause = `The comma in ${quote(line(row))} may separate two values or be part of one.`;
  const choices = support(blank) > support(comma) ? [numbers, columns] : [columns, numbers];
  return source.choose('delimiter', cause, row, choices) === ',' ? comma : blank;
}
