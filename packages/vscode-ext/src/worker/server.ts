import { loadModel, type Model, WhitenError } from '@whiten/core';
import { TextError, transformTable, writeTable } from '@whiten/numeric-text';
import type { Answers, FromWorker, ModelFile, Task, ToWorker } from '../shared/jobs.js';
import { wordOption } from '../shared/labels.js';
import type { Problem } from '../shared/preview.js';
import { generateCode } from './code.js';
import { explain } from './notes.js';
import { coreOptions } from './options.js';
import { checkSize, read, select } from './reading.js';
import { scatter } from './scatter.js';
import { statistics } from './statistics.js';

const SHOWN_LINES = 500;
const SHOWN_CHARACTERS = 60_000;

/**
 * Returns the handler of the host's jobs. Each step keeps its last result, so that a change of one control
 * repeats only the steps that depend on it.
 */
export function createServer(post: (message: FromWorker) => void): (job: ToWorker) => void {
  let text = '';
  let model: ToWorker['model'];
  const steps = new Map<string, { inputs: unknown[]; output: unknown }>();

  function step<T>(stage: string, inputs: unknown[], compute: () => T): T {
    const last = steps.get(stage);
    if (last?.inputs.every((input, i) => input === inputs[i])) return last.output as T;
    steps.delete(stage);
    post({ kind: 'progress', stage });
    const output = compute();
    steps.set(stage, { inputs, output });
    return output;
  }

  /** Notes in `known` how far the reading got, for the case that a later step fails. */
  function answer({ task, target, settings, guess }: ToWorker, known: Partial<Problem>): Answers[Task] {
    const { delimiter, decimal, header, featuresIn, exclude, digits, ddof } = settings;
    const file = model;
    const saved = file ? step('Loading the model', [file.text], () => load(file)) : undefined;
    const inverse = saved && settings.inverse;
    const selection = step('Finding the table', [text, JSON.stringify(target)], () => select(text, target));
    known.spans = selection;
    const reading = { delimiter, decimal, header, featuresIn, inverse, guess, exclude };
    const table = step('Reading the text', [selection, saved, JSON.stringify(reading)], () =>
      read(text, { ...reading, selection, model: saved }),
    );
    const { detected, ambiguities, columns } = table;
    Object.assign(known, { detected, ambiguities, columns });
    checkSize(table);

    const options = saved ? undefined : coreOptions(settings);
    const result = step('Transforming', [table, JSON.stringify(options)], () =>
      transformTable(table, options),
    );
    if (task === 'model') return { kind: 'text', text: `${JSON.stringify(result.model)}\n` };
    if (task === 'core' || task === 'tfjs' || task === 'danfo') {
      return { kind: 'text', text: generateCode(task, { table, model: result.model, options, inverse }) };
    }

    const edits = step('Writing the numbers', [result, digits], () => writeTable(table, result, { digits }));
    const written = edits.map((edit) => edit.text).join('\n');
    if (task === 'text') return { kind: 'text', text: written };
    const [samples, features] = table.data.shape;
    const notes = step('Checking the columns', [result], () => explain(table, result, options));
    if (task === 'replacement') return { kind: 'replacement', edits, samples, features, notes };

    const head = written.slice(0, SHOWN_CHARACTERS).split('\n', SHOWN_LINES).join('\n');
    const fitted = !saved;
    return {
      kind: 'preview',
      spans: edits.map(({ start, end }) => ({ start, end })),
      samples,
      detected,
      ambiguities,
      columns,
      notes,
      statistics: step('Measuring', [result, ddof], () => statistics(table, result, { fitted, ddof })),
      scatter: step('Plotting', [result, ddof, String(settings.axes)], () =>
        scatter(text, table, result, { ...settings, fitted }),
      ),
      text: { head, whole: head.length === written.length },
    };
  }

  return (job) => {
    text = job.text ?? text;
    if (job.model !== undefined) model = job.model;
    const known: Partial<Problem> = {};
    try {
      post(answer(job, known));
    } catch (error) {
      post({ ...known, ...asProblem(error, known) });
    }
  };
}

function load({ name, text }: ModelFile): Model {
  try {
    return loadModel(text);
  } catch (error) {
    throw error instanceof WhitenError ? new WhitenError(error.code, `${name}: ${error.message}`) : error;
  }
}

function asProblem(error: unknown, known: Partial<Problem>): Problem {
  if (error instanceof TextError) {
    const { message, place, ambiguity, columns = known.columns } = error;
    return { kind: 'problem', message, place, ambiguity, columns };
  }
  const worded = error instanceof WhitenError ? error.reword({ option: wordOption }) : error;
  return { kind: 'problem', message: worded instanceof Error ? worded.message : String(worded) };
}
