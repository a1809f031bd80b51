import { performance } from 'node:perf_hooks';

export interface Contender<Result> {
  name: string;
  run: () => Result | Promise<Result>;
  /** Throws if the result is wrong. It sees the first run, before any run is timed. */
  check?: (result: Result) => void | Promise<void>;
}

const BUDGET_MS = 1500;
const MIN_ROUNDS = 5;
/** A contender that takes longer than this is timed by its checked run alone. */
const SLOW_MS = 5000;
/** Calls shorter than this are timed in batches, so that the clock's cost does not count. */
const BATCH_MS = 2;

async function timeCalls(run: () => unknown, calls: number): Promise<number> {
  const start = performance.now();
  for (let i = 0; i < calls; i++) {
    const result = run();
    if (result instanceof Promise) await result;
  }
  return (performance.now() - start) / calls;
}

export function formatTime(ms: number): string {
  if (ms < 0.1) return `${(ms * 1000).toPrecision(3)} µs`;
  return `${ms < 100 ? ms.toPrecision(3) : Math.round(ms).toLocaleString('en')} ms`;
}

/**
 * Checks each contender, then times them in alternating rounds so that a drifting machine treats all alike.
 * Prints and returns the median milliseconds; ratios are to the first contender.
 */
export async function race<Result>(title: string, contenders: Contender<Result>[]): Promise<number[]> {
  const lanes = [];
  for (const { run, check } of contenders) {
    const start = performance.now();
    const result = await run();
    const first = performance.now() - start;
    await check?.(result);
    lanes.push({ run, last: first, slow: first > SLOW_MS, times: first > SLOW_MS ? [first] : [] });
  }
  const start = performance.now();
  const timed = lanes.filter((lane) => !lane.slow);
  for (let round = 0; round < MIN_ROUNDS || (round < 200 && performance.now() - start < BUDGET_MS); round++) {
    for (const lane of timed) {
      if (lane.last > 20) globalThis.gc?.();
      lane.last = await timeCalls(lane.run, Math.ceil(BATCH_MS / Math.max(lane.last, 1e-5)));
      lane.times.push(lane.last);
    }
  }
  const medians = lanes.map(({ times }) => times.sort((a, b) => a - b)[times.length >> 1]);
  console.log(title);
  contenders.forEach(({ name }, i) => {
    const ratio = i === 0 ? '' : `${(medians[i] / medians[0]).toFixed(2)}x`;
    console.log(`  ${name.padEnd(44)}${formatTime(medians[i]).padStart(12)}${ratio.padStart(11)}`);
  });
  return medians;
}
