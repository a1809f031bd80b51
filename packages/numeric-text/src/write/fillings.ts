import type { CellWriter } from './cell-writer.js';

/** What one row gets in each slot. */
export interface Filling {
  /** In place of a cell's content. */
  replace(cell: number, slot: number): void;
  /** As the content of a new cell, which stands in `quote`. */
  put(slot: number, quote: string): void;
  isGap(slot: number): boolean;
}

/** Slot `k` gets `numbers[base + k * step]`. */
export class NumberFilling implements Filling {
  private base = 0;
  private sample = -1;

  constructor(
    private readonly writer: CellWriter,
    private readonly numbers: Float64Array,
    private readonly step: number,
  ) {}

  /** Moves on to a row. With features in rows it has no one `sample`: each slot is a sample. */
  at(base: number, sample = -1): this {
    this.base = base;
    this.sample = sample;
    return this;
  }

  replace(cell: number, slot: number): void {
    this.writer.replaceNumber(
      cell,
      this.numbers,
      this.base + slot * this.step,
      this.sample < 0 ? slot : this.sample,
    );
  }

  put(slot: number, quote: string): void {
    this.writer.putValue(
      this.numbers[this.base + slot * this.step],
      this.sample < 0 ? slot : this.sample,
      quote !== '',
    );
  }

  isGap(slot: number): boolean {
    return Number.isNaN(this.numbers[this.base + slot * this.step]);
  }
}

/** For a row that is not data. Without names, its cells stay as they are and new ones are empty. */
export function textFilling(writer: CellWriter, names?: readonly string[]): Filling {
  const { start, end } = writer.grid.cells;
  return {
    replace: (cell, slot) => names && writer.rename({ start: start[cell], end: end[cell] }, names[slot]),
    put: (slot, quote) => writer.sink.text(writer.spell(names?.[slot] ?? '', quote)),
    isGap: () => false,
  };
}
