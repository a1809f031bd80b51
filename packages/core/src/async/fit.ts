import { fit, tableFor } from '../api/fit.js';
import type { Data } from '../data/forms.js';
import type { Table } from '../data/table.js';
import { addMatrix, zeros } from '../linalg/matrix.js';
import type { Parameters } from '../methods/parameters.js';
import { Model } from '../model/model.js';
import {
  type CheckedOptions,
  checkCallOptions,
  checkOptions,
  methodInfo,
  needsAllRows,
  OPTION_NAMES,
  type Options,
} from '../options.js';
import { bufferFor, chunkRows, copyRows, dealChunks } from './chunks.js';
import { withPool } from './pool.js';
import type { Host } from './protocol.js';
import { ASYNC_OPTIONS, type AsyncOptions, isSmall, throwIfAborted } from './settings.js';

export async function fitOn(host: Host, data: Data, given: Options & AsyncOptions = {}): Promise<Model> {
  const { workers, signal, onProgress, ...rest } = checkCallOptions(given, [
    ...OPTION_NAMES,
    ...ASYNC_OPTIONS,
  ]);
  throwIfAborted(signal);
  const options = checkOptions(rest);
  const table = tableFor(data, options);
  const { whitening } = methodInfo(options.method);
  const small = isSmall(table, whitening, true);
  const model = small
    ? fit(data, options)
    : new Model(await fitOnWorkers(host, table, options, { workers, signal, onProgress }), options);
  if (small) onProgress?.({ phase: 'rows', fraction: 1 });
  if (whitening) onProgress?.({ phase: 'eigensolver', fraction: 1 });
  return model;
}

function fitOnWorkers(
  host: Host,
  table: Table,
  { weights, featuresIn: _, ...options }: CheckedOptions,
  settings: AsyncOptions,
): Promise<Parameters> {
  const { rows, columns } = table;
  const weightsOf = (start: number, count: number): Float64Array | undefined =>
    weights && Float64Array.from({ length: count }, (_, i) => weights[start + i]);
  const onProgress = (fraction: number): void => settings.onProgress?.({ phase: 'rows', fraction });
  if (needsAllRows(options)) {
    const chunk = copyRows(table, 0, rows, bufferFor(table, rows * columns));
    onProgress(1);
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
    await pool.run(
      0,
      'merge',
      await Promise.all(pool.workers.slice(1).map((worker) => pool.run(worker, 'summary'))),
    );
    const reply = await pool.run(0, 'solve', options);
    if (!('directions' in reply)) return reply;

    await dealChunks(pool, table, {
      size,
      width: columns,
      work: (worker, chunk, start) =>
        pool.run(
          worker,
          'project',
          chunk,
          weightsOf(start, chunk.shape[0]),
          reply,
          options.missing === 'skip',
        ),
    });
    const answer = zeros(reply.directions.rows, columns);
    for (const part of await Promise.all(pool.workers.map((worker) => pool.run(worker, 'answer'))))
      if (part) addMatrix(answer, part);
    return (await pool.run(0, 'solve', options, answer)) as Parameters;
  });
}
