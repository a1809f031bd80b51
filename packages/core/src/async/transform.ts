import type { Data } from '../data/forms.js';
import { Sink } from '../data/sink.js';
import { loadModel } from '../model/load.js';
import { inputTable, Model } from '../model/model.js';
import { checkCallOptions, methodInfo, type Options } from '../options.js';
import { chunkRows, dealChunks } from './chunks.js';
import { withPool } from './pool.js';
import type { Host } from './protocol.js';
import { ASYNC_OPTIONS, type AsyncOptions, isSmall, throwIfAborted } from './settings.js';

export interface AsyncTransformOptions extends AsyncOptions, Pick<Options, 'featuresIn'> {
  inverse?: boolean;
}

export async function transformOn(
  host: Host,
  given: Model,
  data: Data,
  options: AsyncTransformOptions = {},
): Promise<unknown> {
  const {
    featuresIn,
    inverse = false,
    ...settings
  } = checkCallOptions(options, [...ASYNC_OPTIONS, 'featuresIn', 'inverse']);
  throwIfAborted(settings.signal);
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
    const loads = pool.workers.map((worker) => pool.run(worker, 'load', ...stored));
    const pass = dealChunks(pool, table, {
      size,
      width: model.inputs + model.outputs,
      async work(worker, chunk, start) {
        const result = await pool.run(worker, 'transform', chunk, inverse);
        sink.write(start, result.shape[0], result.data);
        return result;
      },
      onProgress,
    });
    return Promise.all([...loads, pass]);
  });
  return sink.result;
}
