import { createServer } from '../src/worker/server.js';

/** Gives the worker's handler one job on a whole text, and returns its answer as the page would get it. */
export function ask(task, text, settings = {}, { model, ...rest } = {}) {
  const messages = [];
  const serve = createServer((message) => messages.push(message));
  serve({
    task,
    text,
    target: { kind: 'file' },
    guess: true,
    settings: { method: 'zca', ...settings },
    model: model && modelFile(model),
    ...rest,
  });
  return JSON.parse(JSON.stringify(messages.at(-1)));
}

export const modelFile = (text) => ({ key: text, name: 'saved.json', text });

export const A = [
  [13, 23],
  [7, 17],
  [11, 19],
  [9, 21],
];
export const Z = [
  [1, 1],
  [-1, -1],
  [1, -1],
  [-1, 1],
];

export const csv = (rows, header?) =>
  `${[...(header ? [header] : []), ...rows].map((row) => row.join(',')).join('\n')}\n`;

export function largestGap(actual, expected) {
  const [a, b] = [actual.flat(), expected.flat()];
  if (a.length !== b.length || actual.length !== expected.length) return Infinity;
  return a.reduce(
    (gap, value, i) => (Object.is(value, b[i]) ? gap : Math.max(gap, Math.abs(value - b[i]))),
    0,
  );
}

/** Seeded rows of correlated columns, with four decimals. */
export function sampleRows(count, width) {
  let state = 7;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647 - 0.5;
  };
  return Array.from({ length: count }, () => {
    const shared = next();
    return Array.from({ length: width }, (_, j) =>
      Number((j + (1 + (j % 3)) * (shared + next())).toFixed(4)),
    );
  });
}
