export function dot(x: usize, y: usize, length: usize): f64 {
  let low = f64x2.splat(0);
  let high = low;
  for (let k: usize = 0; k < length << 3; k += 32) {
    low = f64x2.add(low, f64x2.mul(v128.load(x + k), v128.load(y + k)));
    high = f64x2.add(high, f64x2.mul(v128.load(x + k, 16), v128.load(y + k, 16)));
  }
  const sum = f64x2.add(low, high);
  return f64x2.extract_lane(sum, 0) + f64x2.extract_lane(sum, 1);
}

export function combine(x: usize, y: usize, length: usize, xx: f64, xy: f64, yx: f64, yy: f64): void {
  const a = f64x2.splat(xx);
  const b = f64x2.splat(xy);
  const c = f64x2.splat(yx);
  const d = f64x2.splat(yy);
  for (let k: usize = 0; k < length << 3; k += 16) {
    const u = v128.load(x + k);
    const v = v128.load(y + k);
    v128.store(x + k, f64x2.add(f64x2.mul(a, u), f64x2.mul(b, v)));
    v128.store(y + k, f64x2.add(f64x2.mul(c, u), f64x2.mul(d, v)));
  }
}

export function subtractRows(
  target: usize,
  length: usize,
  rows: usize,
  stride: usize,
  factors: usize,
  count: usize,
  triangle: bool,
): void {
  const step = stride << 3;
  for (let m: usize = 0; m < count; m += 4) {
    const f0 = v128.load64_splat(factors + (m << 3));
    const f1 = v128.load64_splat(factors + (m << 3), 8);
    const f2 = v128.load64_splat(factors + (m << 3), 16);
    const f3 = v128.load64_splat(factors + (m << 3), 24);
    let row = rows + m * step;
    for (
      let at = target, end = target + ((triangle ? min(m + 4, length) : length) << 3);
      at < end;
      at += 16
    ) {
      const first = f64x2.add(f64x2.mul(f0, v128.load(row)), f64x2.mul(f1, v128.load(row + step)));
      const second = f64x2.add(
        f64x2.mul(f2, v128.load(row + 2 * step)),
        f64x2.mul(f3, v128.load(row + 3 * step)),
      );
      v128.store(at, f64x2.sub(v128.load(at), f64x2.add(first, second)));
      row += 16;
    }
  }
}
