// The DataFrame adapter beside danfo's own scalers, and beside the cost of just building a frame of that size.
import assert from 'node:assert/strict';
import { distanceFromWhite } from '@whiten/core';
import { MinMaxScaler, StandardScaler, Whitener } from '@whiten/danfo-adapter';
import * as dfd from 'danfojs-node';
import { correlated, toRows } from '../data.js';
import { type Contender, race } from '../race.js';

const WIDTH = 20;
const columns = Array.from({ length: WIDTH }, (_, j) => `x${j}`);
const tf = dfd.tensorflow;

function rowsOf(frame: dfd.DataFrame): number[][] {
  return frame.values as number[][];
}

/** danfo's scalers leak tensors. The frame stays out of `tidy`, which would walk through all of it. */
function withoutLeaks(run: () => dfd.DataFrame): dfd.DataFrame {
  tf.engine().startScope();
  const result = run();
  tf.engine().endScope();
  return result;
}

/** Compares the last column with the textbook formula. */
function scaled(
  frame: dfd.DataFrame,
  method: 'standard' | 'minmax',
  tolerance: number,
): (out: dfd.DataFrame) => void {
  return (out) => {
    const x = rowsOf(frame).map((row) => row[WIDTH - 1]);
    const centre =
      method === 'standard' ? x.reduce((a, b) => a + b) / x.length : x.reduce((a, b) => Math.min(a, b));
    const scale =
      method === 'standard'
        ? Math.sqrt(x.reduce((sum, value) => sum + (value - centre) ** 2, 0) / x.length)
        : x.reduce((a, b) => Math.max(a, b)) - centre;
    assert.deepEqual(out.shape, frame.shape);
    assert(rowsOf(out).every((row, i) => Math.abs(row[WIDTH - 1] - (x[i] - centre) / scale) < tolerance));
  };
}

function copying(frame: dfd.DataFrame): Contender<dfd.DataFrame> {
  const freshRows = (): number[][] => rowsOf(frame).map((row) => row.slice());
  return {
    name: 'no scaling: copy the rows, build the frame',
    run: () => new dfd.DataFrame(freshRows(), { columns: frame.columns }),
  };
}

function contenders(frame: dfd.DataFrame): Contender<dfd.DataFrame>[] {
  return [
    {
      name: 'StandardScaler',
      run: () => new StandardScaler().fitTransform(frame),
      check: scaled(frame, 'standard', 1e-9),
    },
    {
      name: `danfo StandardScaler (tfjs ${tf.getBackend()} backend)`,
      run: () => withoutLeaks(() => new dfd.StandardScaler().fitTransform(frame)),
      check: scaled(frame, 'standard', 1e-2),
    },
    copying(frame),
    {
      name: 'Whitener (ZCA)',
      run: () => new Whitener({ columns }).fitTransform(frame),
      check: (out) => assert(distanceFromWhite(rowsOf(out)).distance < 1e-9),
    },
  ];
}

function createFrame(count: number): dfd.DataFrame {
  return new dfd.DataFrame(toRows(correlated(count, WIDTH), WIDTH), { columns });
}

async function raceStandard(count: number): Promise<void> {
  const frame = createFrame(count);
  globalThis.gc?.();
  await race(`fitTransform, ${count.toLocaleString('en')} x ${WIDTH}`, contenders(frame));
}

async function raceMinMax(frame: dfd.DataFrame): Promise<void> {
  const size = `${frame.shape[0].toLocaleString('en')} x ${WIDTH}`;
  await race(`Min-max, fitTransform, ${size}`, [
    {
      name: 'MinMaxScaler',
      run: () => new MinMaxScaler().fitTransform(frame),
      check: scaled(frame, 'minmax', 1e-9),
    },
    {
      name: 'danfo MinMaxScaler',
      run: () => withoutLeaks(() => new dfd.MinMaxScaler().fitTransform(frame)),
      check: scaled(frame, 'minmax', 1e-5),
    },
    {
      name: 'MinMaxScaler, lowMemoryMode',
      run: () => new MinMaxScaler().fitTransform(frame, { lowMemoryMode: true }),
      check: scaled(frame, 'minmax', 1e-9),
    },
  ]);
}

/** As `readCSV` builds a frame: from records, with text and gaps, which danfo's scalers cannot take. */
async function raceRecords(rows: number[][]): Promise<void> {
  const records = rows.map((row, i) => ({
    name: `person ${i}`,
    ...Object.fromEntries(row.map((value, j) => [columns[j], (i + j) % 97 === 0 ? null : value])),
  }));
  const frame = new dfd.DataFrame(records);
  await race(`Records with text and gaps, fitTransform, ${rows.length.toLocaleString('en')} x ${WIDTH + 1}`, [
    {
      name: 'StandardScaler',
      run: () => new StandardScaler().fitTransform(frame),
      check: (out) => {
        const z = rowsOf(out)
          .map((row) => row[WIDTH])
          .filter(Number.isFinite);
        assert(Math.abs(z.reduce((sum, value) => sum + value * value, 0) / z.length - 1) < 1e-9);
      },
    },
    copying(frame),
    {
      // Beside text, each new number is an object of its own, whereas a copied row shares the old ones.
      name: 'halve the numbers, build the frame',
      run: () =>
        new dfd.DataFrame(
          rowsOf(frame).map((row) => row.map((cell) => (typeof cell === 'number' ? cell / 2 : cell))),
          { columns: frame.columns },
        ),
    },
  ]);
}

async function raceStream(rows: number[][]): Promise<void> {
  const oneRowFrames = (): dfd.DataFrame[] =>
    rows.map((row, i) => new dfd.DataFrame([row], { columns, index: [i] }));
  const frames = oneRowFrames();
  const check = (count: number): void => assert.equal(count, rows.length);
  await race(`${rows.length.toLocaleString('en')} one-row frames, as streamCSV gives them`, [
    {
      name: 'Whitener partialFit',
      run: () =>
        frames.reduce((whitener, frame) => whitener.partialFit(frame), new Whitener({ columns: 'numeric' }))
          .fitted.count,
      check,
    },
    { name: 'no fitting: build the frames', run: () => oneRowFrames().length, check },
  ]);
}

await tf.ready();
await raceStandard(100);
await raceStandard(200_000);
await raceMinMax(createFrame(50_000));
await raceRecords(toRows(correlated(50_000, WIDTH), WIDTH));
await raceStream(toRows(correlated(5000, WIDTH), WIDTH));
await raceStandard(2_000_000);
