import { Worker } from 'node:worker_threads';
import { afterEach, expect, test } from 'vitest';
import { Engine } from '../src/host/engine.js';
import { A, csv, sampleRows, Z } from './ask.js';

let engine: Engine;
let workers: Worker[];

function start(script = 'worker-node.js') {
  workers = [];
  engine = new Engine(async (receive, fail) => {
    const worker = new Worker(new URL(`../dist/${script}`, import.meta.url));
    workers.push(worker);
    return worker.on('message', receive).on('error', (error) => fail(error.message));
  });
}

const request = (key, text) => ({
  document: { key, text },
  target: { kind: 'file' },
  settings: { method: 'zca', digits: 6 },
  guess: true,
});

afterEach(() => engine.dispose());

test('jobs are answered in turn by one worker, with progress', async () => {
  start();
  const stages = [];
  const answers = await Promise.all([
    engine.run('text', request('1', csv(A)), { onProgress: (stage) => stages.push(stage) }),
    engine.run('text', request('2', csv(A.toReversed()))),
    engine.run('text', request('1', csv(A)), { signal: AbortSignal.abort() }),
  ]);
  expect(answers.map((answer) => answer?.text)).toEqual([csv(Z), csv(Z.toReversed()), undefined]);
  expect(stages).toContain('Transforming');
  expect(workers).toHaveLength(1);
});

test('cancelling a long job stops its worker, and the next job gets a new one', async () => {
  start();
  const controller = new AbortController();
  const long = request('1', csv(sampleRows(1300, 1200)));
  expect(
    await engine.run('preview', long, { signal: controller.signal, onProgress: () => controller.abort() }),
  ).toBeUndefined();
  expect((await engine.run('text', request('2', csv(A)))).text).toBe(csv(Z));
  expect(workers).toHaveLength(2);
});

test('a worker that fails is reported', async () => {
  start('absent.js');
  expect((await engine.run('text', request('1', csv(A)))).message).toContain('The background worker stopped');
});
