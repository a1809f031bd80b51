import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { type AsyncApi, createAsyncApi } from './async/api.js';

export const { fitAsync, transformAsync }: AsyncApi = createAsyncApi({
  cores: availableParallelism(),
  start(script, onReply, onFailure) {
    // With the parent's flags (--input-type, loaders) the script might not run as CommonJS.
    const worker = new Worker(`const port = require('node:worker_threads').parentPort;${script}`, {
      eval: true,
      execArgv: [],
    });
    worker.on('message', onReply).on('error', onFailure);
    return {
      post: (request, transfer) => worker.postMessage(request, transfer),
      stop: () => worker.terminate(),
    };
  },
});
