import { createServer } from './server.js';

const serve = createServer((message) => postMessage(message));
addEventListener('message', ({ data }) => serve(data));
