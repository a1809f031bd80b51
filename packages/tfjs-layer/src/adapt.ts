import {
  createFitter,
  type Data,
  type Fitter,
  fit,
  imageOptions,
  type Model,
  methodInfo,
  WhitenError,
} from '@whiten/core';
import { type Batch, disposeElement, readBatch } from './batch.js';
import type { Tf } from './host.js';
import { namingRows } from './places.js';
import type { Settings } from './settings.js';
import { checkSample, countFeatures, sameShape } from './shapes.js';
import type { AdaptData, AdaptOptions, DatasetLike, Shape } from './types.js';

/** What the layer knows of its data so far. */
interface Job {
  settings: Settings;
  features?: number;
  sample?: Shape;
  weights?: ArrayLike<number>;
}

interface Fit {
  model: Model;
  sample: Shape;
}

interface Table {
  data: Data;
  sample: Shape;
  samples: number;
  features: number;
  rowsPerSample: number;
}

const FLOAT32_PRECISION = 2 ** -24;

export function readWeights(tf: Tf, options: AdaptOptions): ArrayLike<number> | undefined {
  const { weights, ...others } = options ?? {};
  const [option] = Object.keys(others);
  if (option) {
    const found = options instanceof tf.Tensor ? 'The second tensor' : { option };
    throw new WhitenError('option', found, ' is not an option of adapt, which takes only { weights }.');
  }
  return weights instanceof tf.Tensor ? weights.dataSync() : (weights as ArrayLike<number> | undefined);
}

/** Fits a core model to whatever `adapt` was given. */
export async function fitData(tf: Tf, data: AdaptData, job: Job): Promise<Fit> {
  if (typeof (data as DatasetLike)?.iterator === 'function') return fitDataset(tf, data as DatasetLike, job);
  const batch = await readBatch(tf, data);
  if (batch.shape[0] === 0) throw noSamples();
  const table = toTable(batch, batch.shape.length === 0, job);
  checkWeightCount(job, table.samples);
  const options = { ...fitOptions(job, table), weights: rowWeights(job, table, 0) };
  return { model: namingRows(table, () => fit(table.data, options)), sample: table.sample };
}

async function fitDataset(tf: Tf, dataset: DatasetLike, given: Job): Promise<Fit> {
  if (dataset.size === Infinity) {
    throw new WhitenError('limit', 'The dataset never ends. Adapt before repeat(), or on take(n) of it.');
  }
  // Refuses a method that cannot stream before anything is read.
  let fitter: Fitter = createFitter(given.settings.options);
  const job = { ...given };
  let first: Table | undefined;
  let seen = 0;
  const iterator = await dataset.iterator();
  // Only the pipeline's description tells a batch of plain numbers from a row.
  const batched = iterator.summary?.().includes('RowMajorBatch') ?? false;
  for (let next = await iterator.next(); !next.done; next = await iterator.next()) {
    const { value } = next;
    try {
      const batch = await readBatch(tf, (value as { xs?: unknown })?.xs ?? value);
      if (batch.shape[0] === 0) continue;
      const table = toTable(batch, isOneSample(batch.shape, job, batched), job);
      if (!first) {
        first = table;
        fitter = createFitter(fitOptions(job, table));
        job.features = table.features;
        job.sample ??= table.sample;
      }
      if (seen + table.samples > (job.weights?.length ?? Infinity))
        checkWeightCount(job, seen + table.samples);
      namingRows({ rowsPerSample: table.rowsPerSample, before: seen }, () =>
        fitter.add(table.data, { weights: rowWeights(job, table, seen) }),
      );
      seen += table.samples;
    } finally {
      // The consumer owns a dataset's tensors, as in fitDataset.
      disposeElement(tf, value);
    }
  }
  if (!first) throw noSamples();
  checkWeightCount(job, seen);
  return { model: fitter.finish(), sample: first.sample };
}

/** An element of a dataset is a batch, unless it is a single row or has the shape of the layer's samples. */
function isOneSample(shape: Shape, { features, sample }: Job, batched: boolean): boolean {
  if (shape.length === 1) return features === undefined ? !batched : features !== 1;
  return shape.length === 0 || (sample !== undefined && sameShape(sample, shape));
}

function toTable(batch: Batch, oneSample: boolean, job: Job): Table {
  const [samples, ...axes] = oneSample ? [1, ...batch.shape] : batch.shape;
  const sample = axes.length > 0 ? axes : [1];
  checkSample(job.settings, sample, job);
  const features = countFeatures(job.settings, sample);
  const rowsPerSample = sample.reduce((product, size) => product * size) / features;
  return { data: batch.rows(features), sample, samples, features, rowsPerSample };
}

function fitOptions({ settings, sample = [] }: Job, table: Table): Settings['options'] {
  const options = { ...settings.options };
  // Even if these values are doubles, the layer's input is float32: whitening its rounding would give noise.
  if (methodInfo(options.method).whitening) options.precision ??= FLOAT32_PRECISION;
  const images = settings.over === 'sample' && Math.max(sample.length, table.sample.length) > 1;
  return images ? imageOptions(options) : options;
}

function rowWeights(
  { weights }: Job,
  { samples, rowsPerSample }: Table,
  first: number,
): number[] | undefined {
  if (!weights) return undefined;
  return Array.from(
    { length: samples * rowsPerSample },
    (_, row) => weights[first + Math.floor(row / rowsPerSample)],
  );
}

function checkWeightCount({ weights }: Job, samples: number): void {
  if (weights === undefined || weights.length === samples) return;
  throw new WhitenError(
    'option',
    { option: 'weights' },
    ` must be an array with one number per sample, but its length is ${weights.length} after ${samples} samples.`,
  );
}

function noSamples(): WhitenError {
  return new WhitenError('shape', 'adapt got no samples: the data is empty.');
}
