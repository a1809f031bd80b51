import { parentPort } from 'node:worker_threads';
import { createServer } from './server.js';

parentPort?.on(
  'message',
  createServer((message) => parentPort?.postMessage(message)),
);
