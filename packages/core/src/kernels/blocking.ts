// Every block size of the whitening code. They assume 32 kB of level-1 and 512 kB of level-2 cache.

/** Values that may be read over and over while others stream past them. */
export const CACHED_VALUES = 24_576;

/** Blocks summed before their total is set aside, so that rounding error does not grow with the rows. */
export const BLOCKS_PER_SEGMENT = 64;

/** Rows in a block of a covariance sum. Longer blocks are faster on narrow data but round more, which only Float32 can spare. */
export function sumRows(width: number, single: boolean): number {
  return single && width <= 128 ? 1020 : 252;
}

/** Rows in a block of a transform: few enough to stay in cache, and enough to repay a pass over the matrix. */
export function transformRows(width: number): number {
  return Math.max(96, padded(8192 / width));
}

/** Rounds up to whole panels. */
export function padded(size: number): number {
  return Math.ceil(size / 4) * 4;
}
