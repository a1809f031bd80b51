// How time and memory grow. Each job runs in a process of its own, so that its peak memory is its own.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { fit, type Method } from '@whiten/core';
import { isScaled, isWhite } from '../core/checks.js';
import { correlated, flat, shapeName } from '../data.js';
import { formatTime } from '../race.js';

const JOBS = [
  'zca 500000 32',
  'zca 5000000 32',
  'standard 500000 32',
  'standard 5000000 32',
  'zca 10000 3072',
];

function measure(method: Method, rows: number, columns: number): void {
  const data = flat(new Float32Array(rows * columns), rows, columns);
  for (let start = 0; start < rows; start += 500)
    data.data.set(
      correlated(500, columns, 7).map((x, at) => x + Math.sin((start + 1) * at * at)),
      start * columns,
    );
  const out = new Float32Array(rows * columns).fill(1);
  globalThis.gc?.();
  const before = process.memoryUsage.rss();
  const times = Array.from({ length: columns > 1000 ? 1 : 5 }, () => {
    const start = performance.now();
    fit(data, { method }).transform(data, { out });
    return performance.now() - start;
  });
  const peak = process.resourceUsage().maxRSS * 1024;
  (method === 'standard' ? isScaled(method, columns) : isWhite(columns, 1e-6))(flat(out, rows, columns));
  const time = formatTime(times.sort((a, b) => a - b)[times.length >> 1]);
  const memory = `peak ${Math.round(peak / 1e6)} MB, ${Math.round((peak - before) / 1e6)} MB of it beyond input, output and Node`;
  console.log(`  ${`${method}, ${shapeName(rows, columns)}`.padEnd(28)}${time.padStart(12)}   ${memory}`);
}

const [method, rows, columns] = process.argv.slice(2);
if (method) {
  measure(method as Method, Number(rows), Number(columns));
} else {
  console.log('Fit and transform, Float32, with out');
  for (const job of JOBS)
    execFileSync(process.execPath, [...process.execArgv, fileURLToPath(import.meta.url), ...job.split(' ')], {
      stdio: 'inherit',
    });
}
