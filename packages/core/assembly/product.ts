// A panel holds four vectors interleaved: element k of each, then element k + 1 of each.

/** c = addend + a'b for one 4 x 4 tile, whose eight sums stay in registers. */
function tile(
  a: usize,
  b: usize,
  depth: usize,
  c: usize,
  step: usize,
  addend: usize,
  addendStep: usize,
): void {
  let c00 = f64x2.splat(0);
  let c01 = c00;
  let c10 = c00;
  let c11 = c00;
  let c20 = c00;
  let c21 = c00;
  let c30 = c00;
  let c31 = c00;
  const end = a + (depth << 5);
  do {
    const b0 = v128.load(b);
    const b1 = v128.load(b, 16);
    let x = v128.load64_splat(a);
    c00 = f64x2.add(c00, f64x2.mul(x, b0));
    c01 = f64x2.add(c01, f64x2.mul(x, b1));
    x = v128.load64_splat(a, 8);
    c10 = f64x2.add(c10, f64x2.mul(x, b0));
    c11 = f64x2.add(c11, f64x2.mul(x, b1));
    x = v128.load64_splat(a, 16);
    c20 = f64x2.add(c20, f64x2.mul(x, b0));
    c21 = f64x2.add(c21, f64x2.mul(x, b1));
    x = v128.load64_splat(a, 24);
    c30 = f64x2.add(c30, f64x2.mul(x, b0));
    c31 = f64x2.add(c31, f64x2.mul(x, b1));
    a += 32;
    b += 32;
  } while (a < end);
  inline.always(storeRow(c, addend, c00, c01));
  inline.always(storeRow(c + step, addend + addendStep, c10, c11));
  inline.always(storeRow(c + 2 * step, addend + 2 * addendStep, c20, c21));
  inline.always(storeRow(c + 3 * step, addend + 3 * addendStep, c30, c31));
}

function storeRow(c: usize, addend: usize, low: v128, high: v128): void {
  v128.store(c, f64x2.add(low, v128.load(addend)));
  v128.store(c, f64x2.add(high, v128.load(addend, 16)), 16);
}

export function multiplyPanels(
  a: usize,
  aPanels: usize,
  b: usize,
  bPanels: usize,
  depth: usize,
  c: usize,
  stride: usize,
  addend: usize,
  addendStride: usize,
  triangle: bool,
): void {
  const step = stride << 3;
  const addendStep = addendStride << 3;
  for (let i: usize = 0; i < aPanels; i++) {
    const end = triangle ? min(i + 1, bPanels) : bPanels;
    for (let j: usize = 0; j < end; j++) {
      const to = c + 4 * i * step + (j << 5);
      const from = addend + 4 * i * addendStep + (j << 5);
      inline.always(tile(a + ((i * depth) << 5), b + ((j * depth) << 5), depth, to, step, from, addendStep));
    }
  }
}
