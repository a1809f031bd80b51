import { isPrintedVector, printedVectorScanner } from './delimited/printouts.js';
import { DelimitedScanner } from './delimited/scanner.js';
import { TextError } from './errors.js';
import type { Scanner } from './grid.js';
import { isLiteral } from './literal/recognise.js';
import { LiteralScanner } from './literal/scanner.js';
import type { Source } from './source.js';

/** Recognises the form of a text from its start. */
export function scannerFor(source: Source): Scanner {
  checkSettings(source);
  if (!/\S/.test(source.text))
    throw new TextError('format', 'There is nothing to read: the text is empty.', { place: source.place(0) });
  if (isPrintedVector(source.text)) return printedVectorScanner;
  return isLiteral(source.text) ? new LiteralScanner(source) : new DelimitedScanner(source);
}

function checkSettings(source: Source): void {
  const { delimiter, decimal, featuresIn, inverse, model } = source.options;
  const refuse = (option: string, need: string): never => {
    throw new TextError('option', `${source.setting(option)} ${need}.`, { option });
  };
  if (delimiter !== undefined && !/^[^\p{L}\p{N}".+\r\n\ufeff\u{10000}-\u{10ffff}-]$/u.test(delimiter))
    refuse('delimiter', 'must be one character that cannot be part of a number or a word, and no emoji');
  if (decimal !== undefined && decimal !== '.' && decimal !== ',')
    refuse('decimal', 'must be a point or a comma');
  if (featuresIn !== undefined && featuresIn !== 'columns' && featuresIn !== 'rows')
    refuse('featuresIn', 'must be columns or rows');
  if (inverse && !model) refuse('inverse', `needs a saved model: add ${source.setting('model')}`);
}
