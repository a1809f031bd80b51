import { checkOptions, METHODS, type Options, WhitenError } from '@whiten/core';
import type { StreamOptions } from '@whiten/numeric-text';
import { Command, InvalidArgumentError, Option } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { DELIMITER_NAMES, wording } from './messages.js';

export interface Arguments {
  /** Undefined for standard input and output. */
  input?: string;
  output?: string;
  model?: string;
  save?: string;
  encoding?: string;
  quiet?: boolean;
  text: StreamOptions;
}

type Flags = Omit<Arguments, 'input' | 'text'> &
  Omit<Options, 'weights'> &
  Omit<NonNullable<StreamOptions['read']>, 'model'> &
  Pick<StreamOptions, 'digits' | 'to'>;

const EXAMPLES = `
Examples:
  whiten data.csv                    ZCA of the numeric columns, in the same format
  whiten train.csv --method pca --components 8 --columns a,b,c --save model.json -o out.csv
  whiten test.csv --model model.json          columns are matched by name
  whiten out.csv --model model.json --inverse
  whiten data.txt --features-in rows --to json
  gunzip -c big.csv.gz | whiten --method standard --exclude id --digits 6`;

function number(text: string): number {
  if (text.trim() === '' || Number.isNaN(Number(text)))
    throw new InvalidArgumentError('It must be a number.');
  return Number(text);
}

/** `\,` is a comma inside a name. The flag may be repeated. */
function names(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(/(?<!\\),/).map((name) => name.replaceAll('\\,', ','))];
}

/** The options that say how to fit, which a saved model already holds. */
function fittingOptions(): Option[] {
  return [
    new Option('-m, --method <name>', 'the transform; zca unless given').choices(METHODS),
    new Option(
      '--epsilon <number>',
      'regularizer, added to the eigenvalues or the sd (default: 0)',
    ).argParser(number),
    new Option('--ddof <number>', 'the variance divisor is n - ddof (default: 0)').argParser(number),
    new Option('--components <count>', 'keep this many axes').argParser(number),
    new Option('--keep-variance <fraction>', 'keep the fewest axes that explain this much').argParser(number),
    new Option('--shrinkage <amount>', 'a number from 0 to 1, oas or ledoit-wolf').argParser((text) =>
      /^[a-z]/i.test(text) ? text : number(text),
    ),
    new Option('--range <low,high>', 'for minmax (default: 0,1)').argParser((text) =>
      text.split(',').map(number),
    ),
    new Option('--clip', 'for minmax: hold new values inside the range'),
    new Option('--precision <number>', 'relative rounding error of the data, for the rank').argParser(number),
    new Option('--weights <column>', 'a column of frequency weights'),
    new Option('--feature-names <names>', "names to save in the model (default: the header's)").argParser(
      names,
    ),
    new Option('--save <file>', 'save the fitted model as JSON'),
  ];
}

export function parseArguments(argv: string[]): Arguments {
  const program = new Command('whiten')
    .description(
      'Scales or whitens the numeric columns of a table, and leaves the rest of the text as it is.',
    )
    .version(manifest.version)
    .argument(
      '[file]',
      'delimited text, JSON, JSON Lines, Markdown or an array literal (default: standard input)',
    )
    .allowExcessArguments()
    .addHelpText('after', EXAMPLES)
    .configureOutput({
      outputError: (text, write) =>
        write(
          `whiten: ${text
            .replace(/^error: /, '')
            .trim()
            .replaceAll('\n', ' ')}\n`,
        ),
    })
    .optionsGroup('Fitting:');
  for (const option of fittingOptions()) program.addOption(option.conflicts('model'));
  program
    .addOption(
      new Option('--missing <policy>', 'gaps when whitening; error unless given').choices([
        'error',
        'skip',
        'mean',
      ]),
    )
    .optionsGroup('A saved model:')
    .option('--model <file>', 'apply a saved model instead of fitting one')
    .option('--inverse', "apply the model's inverse")
    .optionsGroup('Reading (detected unless given):')
    .option('-c, --columns <names>', 'use these columns: names, or positions from 1', names)
    .option('-x, --exclude <names>', 'pass these columns through', names)
    .addOption(new Option('--features-in <way>', 'how the features lie').choices(['columns', 'rows']))
    .option(
      '-d, --delimiter <character>',
      `one character, or ${[...DELIMITER_NAMES.keys()].join(', ')}`,
      (text) => DELIMITER_NAMES.get(text) ?? (text === '\\t' ? '\t' : text),
    )
    .option('--decimal <mark>', 'point or comma', (text) =>
      text === 'point' ? '.' : text === 'comma' ? ',' : text,
    )
    .option('--header', 'the first row holds names')
    .option('--no-header', 'the first row holds data')
    .option('--encoding <name>', 'such as utf-8, utf-16le or windows-1252')
    .optionsGroup('Writing:')
    .option('-o, --output <file>', 'may be the input file (default: standard output)')
    .option('--digits <count>', 'significant digits (default: all)', number)
    .addOption(
      new Option('--to <format>', "write this instead of the input's format").choices(['json', 'jsonl']),
    )
    .option('-q, --quiet', 'no summary and no progress bar')
    .parse(argv);
  if (argv.length === 2 && process.stdin.isTTY) program.help({ error: true });

  const { output, model, save, encoding, quiet, digits, to, ...flags } = program.opts<Flags>();
  const { columns, exclude, weights, featuresIn, delimiter, decimal, header, inverse, ...fit } = flags;
  if (inverse && model === undefined)
    throw new WhitenError('option', '--inverse needs a saved model: add --model.');
  if (program.args.length > 1)
    throw new WhitenError(
      'option',
      `One file is read at a time, not ${program.args.length}. Name the result with --output.`,
    );
  if (save === '-') throw new WhitenError('option', '--save needs the name of a file.');
  checkOptions(fit);
  const read = { columns, exclude, weights, featuresIn, delimiter, decimal, header, inverse, wording };
  const unlessStandard = (path?: string): string | undefined => (path === '-' ? undefined : path);
  return {
    input: unlessStandard(program.args[0]),
    output: unlessStandard(output),
    model,
    save,
    encoding,
    quiet,
    text: { read, fit, digits, to },
  };
}
