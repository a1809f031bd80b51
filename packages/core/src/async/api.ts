import { fit, tableFor } from '../api/fit.js';
import type { Data, Output } from '../data/forms.js';
import { Sink } from '../data/sink.js';
import type { Table } from '../data/table.js';
import { show, WhitenError } from '../errors.js';
import type { Parameters } from '../methods/parameters.js';
import { loadModel } from '../model/load.js';
import { inputTable, Model } from '../model/model.js';
import {
  type CheckedOptions,
  checkCallOptions,
  checkOptions,
  methodInfo,
  needsAllRows,
  type Options,
} from '../options.js';
import { bufferFor, chunkRows, copyRows, dealChunks } from './chunks.js';
import { Pool, type Signal } from './pool.js';
import type { Host } from './protocol.js';

export interface Progress {
  /** A whitening fit passes over the `rows`, then runs the eigensolver. */
  phase: 'rows' | 'eigensolver';
  /** Of this phase, from 0 to 1. The eigensolver's is an estimate. */
  fraction: number;
}

export interface AsyncOptions {
  /** The most workers to start. Default: one per core, up to 8. */
  workers?: number;
  signal?: Signal;
  onProgress?: (progress: Progress) => void;
}

export interface AsyncApi {
  /** `fit` on workers. The data must not change until the promise settles. */
  fitAsync(data: Data, options?: Options & AsyncOptions): Promise<Model>;
  /** `model.transform` on workers, or `model.inverseTransform` with `inverse`. */
  transformAsync<D extends Data>(
    model: Model,
    data: D,
    options?: AsyncOptions & Pick<Options, 'featuresIn'> & { inverse?: boolean },
  ): Promise<Output<D>>;
}

/** Operations that take less time than starting a worker. Such a job runs on the calling thread. */
const SMALL_JOB = 2e7;

/** Reading a value costs about as much as 16 multiplications. The eigensolver takes about 30 d^3. */
function isSmall({ rows, columns }: Table, whitening: boolean, solves: boolean): boolean {
  return (
    rows * columns * (16 + (whitening ? columns : 0)) + (whitening && solves ? 30 * columns ** 3 : 0) <=
      SMALL_JOB || rows === 0
  );
}

function checkSettings({ workers, signal }: AsyncOptions): void {
  if (workers !== undefined && !(Number.isInteger(workers) && workers >= 1)) {
    throw new WhitenError(
      'option',
      { option: 'workers' },
      ` must be a whole number, 1 or more, but got ${show(workers)}.`,
    );
  }
  if (signal?.aborted) throw signal.reason;
}

async function withPool<Result>(
  host: Host,
  chunks: number,
  { workers, signal, onProgress }: AsyncOptions,
  use: (pool: Pool) => Promise<Result>,
): Promise<Result> {
  const size = Math.min(chunks, workers ?? Math.min(8, host.cores));
  const pool = new Pool(host, size, signal, (fraction) => onProgress?.({ phase: 'eigensolver', fraction }));
  try {
    return await use(pool);
  } finally {
    pool.stop();
  }
}

function fitOnWorkers(
  host: Host,
  table: Table,
  { weights: given, featuresIn: _, ...options }: CheckedOptions,
  settings: AsyncOptions,
): Promise<Parameters> {
  const { rows, columns } = table;
  const weightsOf = (start: number, count: number): Float64Array | undefined =>
    given && Float64Array.from({ length: count }, (_, i) => given[start + i]);
  const onProgress = (fraction: number): void => settings.onProgress?.({ phase: 'rows', fraction });
  if (needsAllRows(options)) {
    const chunk = copyRows(table, 0, rows, bufferFor(table, rows * columns));
    onProgress(1);
    checkSettings(settings);
    return withPool(host, 1, settings, (pool) =>
      pool.run(0, 'fit', chunk, { ...options, weights: weightsOf(0, rows) }),
    );
  }
  const size = chunkRows(table, methodInfo(options.method).whitening);
  return withPool(host, Math.ceil(rows / size), settings, async (pool) => {
    await dealChunks(pool, table, {
      size,
      width: columns,
      work: (worker, chunk, start) =>
        pool.run(worker, 'add', chunk, weightsOf(start, chunk.shape[0]), options),
      onProgress,
    });
    const others = await Promise.all(
      Array.from({ length: pool.size - 1 }, (_, i) => pool.run(i + 1, 'summary')),
    );
    return pool.run(0, 'finish', others, options);
  });
}

export function createAsyncApi(host: Host): AsyncApi {
  return {
    async fitAsync(data, { workers, signal, onProgress, ...given } = {}) {
      const settings = { workers, signal, onProgress };
      checkSettings(settings);
      const options = checkOptions(given);
      const table = tableFor(data, options);
      const { whitening } = methodInfo(options.method);
      const small = isSmall(table, whitening, true);
      const model = small
        ? fit(data, options)
        : new Model(await fitOnWorkers(host, table, options, settings), options);
      if (small) onProgress?.({ phase: 'rows', fraction: 1 });
      if (whitening) onProgress?.({ phase: 'eigensolver', fraction: 1 });
      return model;
    },

    async transformAsync<D extends Data>(given: Model, data: D, options = {}) {
      const allowed = ['workers', 'signal', 'onProgress', 'featuresIn', 'inverse'];
      const {
        featuresIn,
        inverse = false,
        ...settings
      }: AsyncOptions & Pick<Options, 'featuresIn'> & { inverse?: boolean } = checkCallOptions(
        options,
        allowed,
      );
      checkSettings(settings);
      const model = loadModel(given);
      const table = inputTable(model, data, inverse, featuresIn);
      const { whitening } = methodInfo(model.method);
      const onProgress = (fraction: number): void => settings.onProgress?.({ phase: 'rows', fraction });
      if (isSmall(table, whitening, false)) {
        const result = model[inverse ? 'inverseTransform' : 'transform'](data, { featuresIn });
        onProgress(1);
        return result;
      }
      const sink = new Sink(table, inverse ? model.inputs : model.outputs);
      const size = chunkRows(table, whitening);
      await withPool(host, Math.ceil(table.rows / size), settings, (pool) => {
        const stored = [
          Model.parametersOf(model),
          { ...model.options, featureNames: model.featureNames },
        ] as const;
        const loads = Array.from({ length: pool.size }, (_, worker) => pool.run(worker, 'load', ...stored));
        const pass = dealChunks(pool, table, {
          size,
          width: model.inputs,
          async work(worker, chunk, start) {
            const result = await pool.run(worker, 'transform', chunk, inverse);
            sink.write(start, result.shape[0], result.data);
            return result;
          },
          onProgress,
        });
        return Promise.all([...loads, pass]);
      });
      return sink.result as Output<D>;
    },
  };
}
