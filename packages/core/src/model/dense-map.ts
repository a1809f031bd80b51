import { checkCells, hasGap, overflowingRow } from '../data/cells.js';
import { type FloatArray, isSingle } from '../data/forms.js';
import type { Table } from '../data/table.js';
import { padded, transformRows } from '../kernels/blocking.js';
import { multiplyPacked } from '../kernels/panels.js';
import { layOut, singles, standingLayout, type Workspace } from '../kernels/workspace.js';
import { largestMagnitude, type Matrix } from '../linalg/matrix.js';
import type { Options } from '../options.js';
import type { Affine, Receiver, RowMap } from './map.js';

type Memory = Workspace<'matrix' | 'centre' | 'offset' | 'stage' | 'panels' | 'sums'>;

/** y = matrix (x - centre) + offset. The packed matrix stays in the kernels' memory until other work needs it. */
export class DenseMap implements RowMap {
  readonly outputs: number;
  readonly #owner = Symbol();
  readonly #blockRows: number;
  readonly #matrix: Matrix;
  readonly #centre: readonly number[];
  readonly #offset: readonly number[];
  readonly #missing: Options['missing'];
  #gain: number | undefined;

  constructor(
    matrix: Matrix,
    centre: readonly number[],
    offset: readonly number[],
    missing: Options['missing'] = 'error',
  ) {
    this.outputs = matrix.rows;
    this.#blockRows = transformRows(Math.max(matrix.rows, matrix.columns));
    this.#matrix = matrix;
    this.#centre = centre;
    this.#offset = offset;
    this.#missing = missing;
  }

  run(table: Table, single: boolean, sink?: Receiver): void {
    const { rows, columns } = table;
    const { outputs } = this;
    const { kernels, matrix, centre, offset, stage, panels, sums }: Memory =
      standingLayout(this.#owner) ?? this.#load();
    const results = single ? singles(sums) : sums.values;
    const rules = { allowGaps: this.#missing !== 'error', limit: Number.MAX_VALUE };
    for (let start = 0; start < rows; start += this.#blockRows) {
      const count = Math.min(this.#blockRows, rows - start);
      const block = table.read(start, count, stage.values);
      const hasGaps = rules.allowGaps && checkCells(table, block, start, count, rules);
      const staged = isSingle(block) && !hasGaps ? singles(stage) : stage.values;
      if (staged !== block) staged.set(block);
      const skipped = hasGaps ? this.#fillGaps(stage.values, count) : undefined;

      kernels.packRows(staged !== stage.values, stage.at, count, columns, centre.at, panels.at);
      multiplyPacked(
        kernels,
        { at: panels.at, count },
        { at: matrix.at, count: outputs },
        columns,
        sums.at,
        offset.at,
      );
      if (!kernels.unpackRows(single, sums.at, count, outputs, sums.at)) {
        checkCells(table, block, start, count, rules);
        throw overflowingRow(start + firstOverflow(results, count, outputs), single);
      }
      if (skipped) for (const i of skipped) results.fill(Number.NaN, i * outputs, (i + 1) * outputs);
      sink?.write(start, count, results);
    }
  }

  /** Puts the centre in each gap, or in all of a row that is to be skipped. Returns those rows. */
  #fillGaps(block: Float64Array, count: number): number[] {
    const centre = this.#centre;
    const skip = this.#missing === 'skip';
    const skipped: number[] = [];
    for (let i = 0; i < count; i++) {
      if (!hasGap(block, i, centre.length)) continue;
      for (let j = 0, at = i * centre.length; j < centre.length; j++, at++)
        if (skip || Number.isNaN(block[at])) block[at] = centre[j];
      if (skip) skipped.push(i);
    }
    return skipped;
  }

  #load(): Memory {
    const { rows, columns, data } = this.#matrix;
    const size = this.#blockRows;
    const memory = layOut(
      {
        matrix: padded(rows) * columns,
        centre: columns,
        offset: padded(rows),
        stage: size * columns,
        panels: size * columns,
        sums: size * padded(rows),
      },
      this.#owner,
    );
    const { kernels, matrix, centre, offset, stage } = memory;
    centre.values.fill(0);
    for (let start = 0; start < rows; start += size) {
      const count = Math.min(size, rows - start);
      stage.values.set(data.subarray(start * columns, (start + count) * columns));
      stage.values.fill(0, count * columns, padded(count) * columns);
      kernels.packRows(false, stage.at, count, columns, centre.at, matrix.at + 8 * start * columns);
    }
    centre.values.set(this.#centre);
    offset.values.fill(0).set(this.#offset);
    return memory;
  }

  bound(magnitude: number): number {
    this.#gain ??= largestMagnitude(this.#matrix.data) * this.#matrix.columns;
    return (magnitude + largestMagnitude(this.#centre)) * this.#gain + largestMagnitude(this.#offset);
  }

  affine(): Affine {
    const { rows, columns, data } = this.#matrix;
    return {
      centre: [...this.#centre],
      offset: [...this.#offset],
      matrix: { data: data.slice(), shape: [rows, columns] },
    };
  }
}

function firstOverflow(results: FloatArray, count: number, outputs: number): number {
  return Math.floor(
    results.subarray(0, count * outputs).findIndex((value) => !Number.isFinite(value)) / outputs,
  );
}
