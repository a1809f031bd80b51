import { type AsyncApi, createAsyncApi } from './async/api.js';
import type { Reply } from './async/protocol.js';

export type { AsyncOptions, Progress } from './async/settings.js';

declare const navigator: { hardwareConcurrency?: number } | undefined;
declare const Blob: new (parts: string[], options: { type: string }) => object;
declare const URL: { createObjectURL(blob: object): string; revokeObjectURL(url: string): void };
declare class Worker {
  constructor(url: string);
  onmessage: (event: { data: Reply }) => void;
  onerror: (event: { message?: string }) => void;
  postMessage(value: unknown, transfer: ArrayBuffer[]): void;
  terminate(): void;
}

export const { fitAsync, transformAsync }: AsyncApi = createAsyncApi({
  cores: (typeof navigator === 'object' && navigator.hardwareConcurrency) || 2,
  start(script, onReply, onFailure) {
    const url = URL.createObjectURL(new Blob([`const port = self;${script}`], { type: 'text/javascript' }));
    const worker = new Worker(url);
    worker.onmessage = ({ data }) => onReply(data);
    worker.onerror = ({ message }) => onFailure(message ?? 'it was blocked');
    return {
      post: (request, transfer) => worker.postMessage(request, transfer),
      stop() {
        worker.terminate();
        URL.revokeObjectURL(url);
      },
    };
  },
});
