import { type Model, methodInfo, type Options } from '@whiten/core';
import type { Table } from '@whiten/numeric-text';
import type { CodeTarget } from '../shared/jobs.js';
import { counted } from '../shared/labels.js';
import { indices, usedNames } from './slices.js';

/** Past this many numbers, the code holds the fitted model and a few samples in place of all of them. */
const MAX_NUMBERS = 10_000;
const EXAMPLE_SAMPLES = 5;

interface Recipe {
  table: Table;
  model: Model;
  /** What the model was fitted with; absent for a saved model. */
  options?: Options;
  inverse?: boolean;
}

interface Parts {
  /** The options to fit with, as the inside of an object literal; absent where the code has a `fitted` model. */
  options?: string;
  inverse: boolean;
  /** Of the columns of `rows`. */
  names: readonly string[];
  /** The model's inputs, if its inverse gives other columns than it takes. */
  inputs?: readonly string[];
}

const GENERATORS: Record<CodeTarget, (parts: Parts) => { imports: string[]; body: string[] }> = {
  core: ({ options, inverse }) => ({
    imports: options ? ["import { fit } from '@whiten/core';"] : [],
    body: [
      ...(options ? [`const fitted = fit(rows, { ${options} });`] : []),
      `const result = fitted.${inverse ? 'inverseTransform' : 'transform'}(rows);`,
      'console.log(result);',
    ],
  }),
  tfjs: ({ options, inverse, names }) => ({
    imports: ["import * as tf from '@tensorflow/tfjs';", "import { whitening } from '@whiten/tfjs-layer';"],
    body: [
      `const layer = whitening({ ${options ?? 'fitted'}${inverse ? ', invert: true' : ''}, inputShape: [${names.length}] });`,
      ...(options ? ['await layer.adapt(rows);'] : []),
      'const model = tf.sequential({ layers: [layer] });',
      'const result = model.predict(tf.tensor2d(rows));',
      'console.log(String(result));',
    ],
  }),
  danfo: ({ options, inverse, names, inputs }) => ({
    imports: [
      "import { Whitener } from '@whiten/danfo-adapter';",
      "import { DataFrame } from 'danfojs-node';",
    ],
    body: [
      `const columns = ${literal(names)};`,
      'const frame = new DataFrame(rows, { columns });',
      options
        ? `const whitener = new Whitener({ ${options}, columns }).fit(frame);`
        : `const whitener = new Whitener({ fitted, columns${inputs ? `: ${literal(inputs)}` : ''} });`,
      `const result = whitener.${inverse ? 'inverseTransform' : 'transform'}(frame);`,
      'result.print();',
    ],
  }),
};

/** A module, valid as JavaScript and as TypeScript, that computes the previewed numbers as `result`. */
export function generateCode(target: CodeTarget, { table, model, options, inverse = false }: Recipe): string {
  const {
    data,
    shape: [samples, width],
  } = table.data;
  const whole = data.length <= MAX_NUMBERS || samples <= EXAMPLE_SAMPLES;
  const refit = whole ? options : undefined;
  const { imports, body } = GENERATORS[target]({
    options:
      refit &&
      Object.entries(refit)
        .map(([name, value]) => `${name}: ${literal(value)}`)
        .join(', '),
    inverse,
    ...columnNames(table, model, inverse),
  });
  const rows = indices(whole ? samples : EXAMPLE_SAMPLES).map(
    (i) => `  [${data.subarray(i * width, (i + 1) * width).join(', ')}],`,
  );
  return [
    ...(refit ? [] : ["import { loadModel } from '@whiten/core';"]),
    ...imports,
    '',
    ...(refit ? [] : [`const fitted = loadModel(${JSON.stringify(model)});`, '']),
    whole
      ? '// One row for each sample.'
      : `// The first ${EXAMPLE_SAMPLES} of ${counted(samples, 'sample')}.`,
    'const rows = [',
    ...rows,
    '];',
    '',
    ...body,
    '',
  ].join('\n');
}

/** A model's own names come first, since it matches columns by them. */
function columnNames(table: Table, model: Model, inverse: boolean): Pick<Parts, 'names' | 'inputs'> {
  if (!inverse || !methodInfo(model.method).principal)
    return { names: model.featureNames ?? usedNames(table) };
  const inputs = model.featureNames ?? indices(model.inputs).map((j) => `column ${j + 1}`);
  return { names: model.outputNames ?? usedNames(table), inputs };
}

function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  return typeof value === 'string' && /^[\w .-]*$/.test(value) ? `'${value}'` : JSON.stringify(value);
}
