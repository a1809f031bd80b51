import { CACHED_VALUES } from './blocking.js';
import type { Kernels } from './contract.js';

/** `count` vectors packed at an address. */
interface Panels {
  at: number;
  count: number;
}

/** How many panels of this depth stay in cache together. */
function cachedPanels(depth: number): number {
  return Math.ceil(CACHED_VALUES / (4 * depth));
}

/** c = a'b + the row `addend`. Rows of c are padded to whole panels. */
export function multiplyPacked(
  kernels: Kernels,
  a: Panels,
  b: Panels,
  depth: number,
  c: number,
  addend: number,
): void {
  const aPanels = (a.count + 3) >> 2;
  const bPanels = (b.count + 3) >> 2;
  const step = cachedPanels(depth);
  for (let j = 0; j < bPanels; j += step) {
    const count = Math.min(step, bPanels - j);
    kernels.multiplyPanels(
      a.at,
      aPanels,
      b.at + 32 * depth * j,
      count,
      depth,
      c + 32 * j,
      4 * bPanels,
      addend + 32 * j,
      0,
      false,
    );
  }
}

/** Adds the lower triangle of a'a to c, whose rows are padded to whole panels. */
export function addGram(kernels: Kernels, a: Panels, depth: number, c: number): void {
  const panels = (a.count + 3) >> 2;
  const stride = 4 * panels;
  const step = cachedPanels(depth);
  for (let j = 0; j < panels; j += step) {
    const from = a.at + 32 * depth * j;
    const corner = c + 32 * j * (stride + 1);
    kernels.multiplyPanels(
      from,
      panels - j,
      from,
      Math.min(step, panels - j),
      depth,
      corner,
      stride,
      corner,
      stride,
      true,
    );
  }
}
