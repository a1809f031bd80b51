// The script of a worker. The build embeds it in the asynchronous entry as text.
import { fitParameters } from '../api/fit.js';
import { isSingle } from '../data/forms.js';
import { Table } from '../data/table.js';
import { WhitenError } from '../errors.js';
import { addMatrix, type Matrix } from '../linalg/matrix.js';
import { solve } from '../methods/solve.js';
import { Model } from '../model/model.js';
import { type Projection, projectedProducts } from '../statistics/deviations.js';
import { mergeSummaries, summarize } from '../statistics/summarize.js';
import type { Summary } from '../statistics/summary.js';
import { type Jobs, type Reply, type Request, transferOf } from './protocol.js';

declare const port: {
  onmessage: (event: { data: Request }) => void;
  postMessage(reply: Reply, transfer?: ArrayBuffer[]): void;
};

let summary: Summary | undefined;
let answer: Matrix | undefined;
let model: Model;
const onSweep = (fraction: number): void => port.postMessage({ fraction });

const jobs: Jobs = {
  add(chunk, weights, options) {
    summary = mergeSummaries(
      summary,
      summarize(new Table(chunk, { featureNames: options.featureNames }), weights, options),
    );
    return chunk;
  },
  summary: () => summary,
  merge(others) {
    for (const other of others) if (other) summary = mergeSummaries(summary, other);
  },
  solve(options, given) {
    let asked: Projection | undefined;
    const project = (projection: Projection): Matrix => {
      if (given) return given;
      asked = projection;
      throw new Error('The rows are needed.');
    };
    try {
      return solve(summary as Summary, options, { onSweep, project });
    } catch (error) {
      if (asked) return asked;
      throw error;
    }
  },
  project(chunk, weights, projection, skipGaps) {
    const part = projectedProducts({ table: new Table(chunk), weights, skipGaps }, projection);
    answer = answer ? addMatrix(answer, part) : part;
    return chunk;
  },
  answer: () => answer,
  fit: (chunk, options) => fitParameters(chunk, options, { onSweep }),
  load(parameters, options) {
    model = new Model(parameters, options);
  },
  transform(chunk, inverse) {
    const { data, shape } = chunk;
    const width = inverse ? model.inputs : model.outputs;
    const Values = isSingle(data) ? Float32Array : Float64Array;
    const out = new Values(data.buffer as ArrayBuffer, data.byteLength, shape[0] * width);
    model[inverse ? 'inverseTransform' : 'transform'](chunk, { out });
    return { data: out, shape: [shape[0], width] };
  },
};

port.onmessage = ({ data: { job, args } }) => {
  try {
    const result = (jobs[job] as (...given: unknown[]) => unknown)(...args);
    port.postMessage({ result }, transferOf(result));
  } catch (error) {
    port.postMessage(
      error instanceof WhitenError
        ? { code: error.code, parts: [...error.parts] }
        : { code: 'environment', parts: [`A worker failed: ${error}`] },
    );
  }
};
