import { WhitenError } from '@whiten/core';

interface Place {
  /** More than 1 where the features are those of a sample's last axis. */
  rowsPerSample: number;
  /** The samples that came before this batch. */
  before?: number;
  suffix?: string;
}

/** Runs a call of the core on one batch; an error that it throws counts rows as the caller does. */
export function namingRows<Result>(
  { rowsPerSample, before = 0, suffix = '' }: Place,
  call: () => Result,
): Result {
  try {
    return call();
  } catch (error) {
    if (!(error instanceof WhitenError)) throw error;
    const parts = error.parts.map((part) =>
      typeof part === 'object' && 'row' in part ? { row: part.row + before * rowsPerSample } : part,
    );
    throw new WhitenError(error.code, ...parts).reword({
      row: (row) =>
        (rowsPerSample === 1
          ? `row ${row}`
          : `sample ${Math.floor(row / rowsPerSample)}, position ${row % rowsPerSample}`) + suffix,
    });
  }
}
