// Moves row-major float32 or float64 values into and out of float64 panels.
// Loads may run up to three rows and three columns past the data; what they find ends up in padding.

function loadPair<T>(at: usize, pair: usize): v128 {
  if (sizeof<T>() === 4) return f64x2.promote_low_f32x4(v128.load64_zero(at + 8 * pair));
  return v128.load(at + 16 * pair);
}

function scanColumnsOf<T>(
  source: usize,
  rows: usize,
  width: usize,
  origin: usize,
  weights: usize,
  sums: usize,
  spreads: usize,
): void {
  const step = width * sizeof<T>();
  for (let j: usize = 0; j < width; j += 4) {
    const origin0 = v128.load(origin + (j << 3));
    const origin1 = v128.load(origin + (j << 3), 16);
    let sum0 = f64x2.splat(0);
    let sum1 = sum0;
    let spread0 = sum0;
    let spread1 = sum0;
    let at = source + j * sizeof<T>();
    for (let weight = weights, end = weights + (rows << 3); weight < end; weight += 8) {
      const w = v128.load64_splat(weight);
      const x0 = f64x2.sub(inline.always(loadPair<T>(at, 0)), origin0);
      const x1 = f64x2.sub(inline.always(loadPair<T>(at, 1)), origin1);
      sum0 = f64x2.add(sum0, f64x2.mul(x0, w));
      sum1 = f64x2.add(sum1, f64x2.mul(x1, w));
      spread0 = f64x2.pmax(f64x2.abs(x0), spread0);
      spread1 = f64x2.pmax(f64x2.abs(x1), spread1);
      at += step;
    }
    v128.store(sums + (j << 3), sum0);
    v128.store(sums + (j << 3), sum1, 16);
    v128.store(spreads + (j << 3), spread0);
    v128.store(spreads + (j << 3), spread1, 16);
  }
}

function packColumnsOf<T>(
  source: usize,
  rows: usize,
  width: usize,
  origin: usize,
  shift: usize,
  scale: usize,
  roots: usize,
  panels: usize,
  depth: usize,
): void {
  const step = width * sizeof<T>();
  for (let j: usize = 0; j < width; j += 4) {
    const origin0 = v128.load(origin + (j << 3));
    const origin1 = v128.load(origin + (j << 3), 16);
    const shift0 = v128.load(shift + (j << 3));
    const shift1 = v128.load(shift + (j << 3), 16);
    const scale0 = v128.load(scale + (j << 3));
    const scale1 = v128.load(scale + (j << 3), 16);
    let at = source + j * sizeof<T>();
    let to = panels + ((j * depth) << 3);
    for (let row = roots, end = roots + (rows << 3); row < end; row += 8) {
      const root = v128.load64_splat(row);
      const x0 = f64x2.sub(f64x2.sub(inline.always(loadPair<T>(at, 0)), origin0), shift0);
      const x1 = f64x2.sub(f64x2.sub(inline.always(loadPair<T>(at, 1)), origin1), shift1);
      v128.store(to, f64x2.mul(f64x2.mul(x0, scale0), root));
      v128.store(to, f64x2.mul(f64x2.mul(x1, scale1), root), 16);
      at += step;
      to += 32;
    }
  }
}

/** Stores two rows' elements k and k + 1 as half of two panel entries. */
function interleave(to: usize, upper: v128, lower: v128): void {
  v128.store(to, v128.shuffle<f64>(upper, lower, 0, 2));
  v128.store(to, v128.shuffle<f64>(upper, lower, 1, 3), 32);
}

function packRowsOf<T>(source: usize, rows: usize, width: usize, centre: usize, panels: usize): void {
  const step = width * sizeof<T>();
  for (let i: usize = 0; i < rows; i += 4) {
    let at = source + i * step;
    let to = panels + ((i * width) << 3);
    for (let k = centre, end = centre + (width << 3); k < end; k += 16) {
      const c = v128.load(k);
      const x0 = f64x2.sub(inline.always(loadPair<T>(at, 0)), c);
      const x1 = f64x2.sub(inline.always(loadPair<T>(at + step, 0)), c);
      const x2 = f64x2.sub(inline.always(loadPair<T>(at + 2 * step, 0)), c);
      const x3 = f64x2.sub(inline.always(loadPair<T>(at + 3 * step, 0)), c);
      inline.always(interleave(to, x0, x1));
      inline.always(interleave(to + 16, x2, x3));
      at += 2 * sizeof<T>();
      to += 64;
    }
  }
}

function unpackRowsOf<T>(source: usize, rows: usize, width: usize, target: usize): bool {
  // x - x has no bit set unless x is infinite or NaN.
  let faults = i64x2.splat(0);
  for (let i: usize = 0; i < rows; i++) {
    let to = target + i * width * sizeof<T>();
    for (let j: usize = 0; j < width; j += 4) {
      const low = v128.load(source);
      const high = v128.load(source, 16);
      if (sizeof<T>() === 4) {
        const x = v128.shuffle<f64>(f32x4.demote_f64x2_zero(low), f32x4.demote_f64x2_zero(high), 0, 2);
        v128.store(to, x);
        faults = v128.or(faults, f32x4.sub(x, x));
      } else {
        v128.store(to, low);
        v128.store(to, high, 16);
        faults = v128.or(faults, v128.or(f64x2.sub(low, low), f64x2.sub(high, high)));
      }
      source += 32;
      to += 4 * sizeof<T>();
    }
  }
  return !v128.any_true(faults);
}

export function scanColumns(
  single: bool,
  source: usize,
  rows: usize,
  width: usize,
  origin: usize,
  weights: usize,
  sums: usize,
  spreads: usize,
): void {
  if (single) scanColumnsOf<f32>(source, rows, width, origin, weights, sums, spreads);
  else scanColumnsOf<f64>(source, rows, width, origin, weights, sums, spreads);
}

export function packColumns(
  single: bool,
  source: usize,
  rows: usize,
  width: usize,
  origin: usize,
  shift: usize,
  scale: usize,
  roots: usize,
  panels: usize,
  depth: usize,
): void {
  if (single) packColumnsOf<f32>(source, rows, width, origin, shift, scale, roots, panels, depth);
  else packColumnsOf<f64>(source, rows, width, origin, shift, scale, roots, panels, depth);
}

export function packRows(
  single: bool,
  source: usize,
  rows: usize,
  width: usize,
  centre: usize,
  panels: usize,
): void {
  if (single) packRowsOf<f32>(source, rows, width, centre, panels);
  else packRowsOf<f64>(source, rows, width, centre, panels);
}

export function unpackRows(single: bool, source: usize, rows: usize, width: usize, target: usize): bool {
  return single
    ? unpackRowsOf<f32>(source, rows, width, target)
    : unpackRowsOf<f64>(source, rows, width, target);
}
