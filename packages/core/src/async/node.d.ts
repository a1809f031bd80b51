// The little of Node that the core uses, declared here so that the rest of it cannot see Node's types.
declare module 'node:os' {
  export function availableParallelism(): number;
}

declare module 'node:worker_threads' {
  export class Worker {
    constructor(script: string, options: { eval: true; execArgv: string[] });
    on(event: 'message' | 'error', listener: (value: never) => void): this;
    postMessage(value: unknown, transfer: ArrayBuffer[]): void;
    terminate(): Promise<number>;
  }
}
