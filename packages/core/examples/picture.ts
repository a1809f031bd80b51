import { encode } from 'fast-png';

const SIDE = 28;
export const PIXELS = SIDE * SIDE;
const ZOOM = 3;
const GAP = 6;
/** Whitened values from minus to plus this many standard deviations run from black to white. */
const REACH = 4;

/** A PNG with the digits in one row and their whitened forms below. */
export function drawDigits(before: Float64Array, after: Float64Array): Uint8Array {
  const cell = SIDE * ZOOM + GAP;
  const width = (before.length / PIXELS) * cell + GAP;
  const height = 2 * cell + GAP;
  const data = new Uint8ClampedArray(width * height).fill(255);
  for (const [row, shades] of [before, after.map((z) => 0.5 + z / (2 * REACH))].entries()) {
    shades.forEach((shade, at) => {
      const left = GAP + Math.floor(at / PIXELS) * cell + (at % SIDE) * ZOOM;
      const top = GAP + row * cell + Math.floor((at % PIXELS) / SIDE) * ZOOM;
      for (let y = top; y < top + ZOOM; y++)
        data.fill(255 * shade, y * width + left, y * width + left + ZOOM);
    });
  }
  return encode({ width, height, data, channels: 1 });
}
