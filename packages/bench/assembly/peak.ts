/** Six multiplications and six additions a turn, on registers alone: 24 floating-point operations. */
export function peak(turns: i32, one: f64): f64 {
  // The engine would repeat a splat in every turn, but not a load.
  if (memory.size() === 0) memory.grow(1);
  v128.store(0, f64x2.splat(one));
  v128.store(16, f64x2.splat(one - 1));
  const factor = v128.load(0);
  const term = v128.load(16);
  let p0 = f64x2.splat(one + 1);
  let p1 = f64x2.splat(one + 2);
  let p2 = f64x2.splat(one + 3);
  let p3 = f64x2.splat(one + 4);
  let p4 = f64x2.splat(one + 5);
  let p5 = f64x2.splat(one + 6);
  let s0 = p0;
  let s1 = p1;
  let s2 = p2;
  let s3 = p3;
  let s4 = p4;
  let s5 = p5;
  for (let i = 0; i < turns; i++) {
    p0 = f64x2.mul(p0, factor);
    s0 = f64x2.add(s0, term);
    p1 = f64x2.mul(p1, factor);
    s1 = f64x2.add(s1, term);
    p2 = f64x2.mul(p2, factor);
    s2 = f64x2.add(s2, term);
    p3 = f64x2.mul(p3, factor);
    s3 = f64x2.add(s3, term);
    p4 = f64x2.mul(p4, factor);
    s4 = f64x2.add(s4, term);
    p5 = f64x2.mul(p5, factor);
    s5 = f64x2.add(s5, term);
  }
  const products = f64x2.add(f64x2.add(f64x2.add(p0, p1), f64x2.add(p2, p3)), f64x2.add(p4, p5));
  const sums = f64x2.add(f64x2.add(f64x2.add(s0, s1), f64x2.add(s2, s3)), f64x2.add(s4, s5));
  return f64x2.extract_lane(f64x2.add(products, sums), 0);
}
