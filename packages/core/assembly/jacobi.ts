// Scaled Jacobi rotations, x += alpha y and y += beta x, between groups of two vectors.
// A true vector is the stored one over the root of its divisor, which absorbs the rotations' cosines
// and keeps stored vectors near unit length whatever their true size.
import { combine, dot } from './vector';

// A group's record; src/linalg/jacobi.ts writes the addresses and divisors.
const ADDRESSES: usize = 0;
const DIVISORS: usize = 16;
const NORMS: usize = 32;
const INNER: usize = 48;
const RECORD: usize = 64;

/** The largest squared cosine and tangent met since they were last reset. */
export let largestCosine: f64 = 0;
export let largestTangent: f64 = 0;

function swap(x: v128): v128 {
  return v128.shuffle<f64>(x, x, 1, 0);
}

function total(x: v128): v128 {
  return f64x2.add(x, swap(x));
}

function largest(x: v128): f64 {
  return f64x2.extract_lane(f64x2.pmax(x, swap(x)), 0);
}

/** x + factor * y */
function plus(x: v128, factor: v128, y: v128): v128 {
  return f64x2.add(x, f64x2.mul(factor, y));
}

/** The true squared size of the vector with the first divisor against the larger of the two. */
function share(own: v128, other: v128): v128 {
  return f64x2.div(f64x2.pmin(own, other), own);
}

/**
 * The tau for which alpha = -tau q and beta = tau p make x and y orthogonal, by the smaller angle.
 * xx, yy and xy are products of the stored vectors, and p and q their shares.
 */
function tangent(xx: v128, yy: v128, xy: v128, p: v128, q: v128): v128 {
  const gap = f64x2.sub(f64x2.mul(q, yy), f64x2.mul(p, xx));
  const twice = f64x2.add(xy, xy);
  const root = f64x2.sqrt(plus(f64x2.mul(gap, gap), f64x2.mul(p, q), f64x2.mul(twice, twice)));
  const signed = v128.or(root, v128.and(gap, f64x2.splat(-0.0)));
  return f64x2.div(twice, f64x2.add(gap, signed));
}

/** Scales a group's vectors to unit length and measures their product afresh. */
function normalize(group: usize, length: usize): void {
  const x = <usize>load<f64>(group, ADDRESSES);
  const y = <usize>load<f64>(group, ADDRESSES + 8);
  const one = f64x2.splat(1);
  const norms = f64x2(dot(x, x, length), dot(y, y, length));
  // The zero vector that pads an odd count stays as it is.
  const scales = v128.bitselect(f64x2.div(one, f64x2.sqrt(norms)), one, f64x2.gt(norms, f64x2.splat(0)));
  combine(x, y, length, f64x2.extract_lane(scales, 0), 0, 0, f64x2.extract_lane(scales, 1));
  v128.store(group, f64x2.mul(v128.load(group, DIVISORS), f64x2.mul(scales, scales)), DIVISORS);
  v128.store(group, one, NORMS);
  v128.store(group, f64x2.splat(dot(x, y, length)), INNER);
}

export function prepareGroup(group: usize, length: usize, tolerance: f64): void {
  normalize(group, length);
  const inner = load<f64>(group, INNER);
  if (inner * inner <= tolerance) return;
  const one = f64x2.splat(1);
  const divisors = v128.load(group, DIVISORS);
  const shares = share(divisors, swap(divisors));
  const tau = f64x2.extract_lane(tangent(one, one, f64x2.splat(inner), shares, swap(shares)), 0);
  const alpha = -tau * f64x2.extract_lane(shares, 1);
  const beta = tau * f64x2.extract_lane(shares, 0);
  combine(
    <usize>load<f64>(group, ADDRESSES),
    <usize>load<f64>(group, ADDRESSES + 8),
    length,
    1,
    alpha,
    beta,
    1,
  );
  v128.store(group, f64x2.mul(divisors, f64x2.splat(1 - alpha * beta)), DIVISORS);
  largestCosine = max(largestCosine, inner * inner);
  largestTangent = max(largestTangent, tau * tau);
  normalize(group, length);
}

/** Applies (x0, y0) and (x1, y1), then (x0, y1) and (x1, y0), in one pass. `factors` holds alpha and beta of each round. */
function rotate(x0: usize, x1: usize, y0: usize, y1: usize, length: usize, factors: usize): void {
  const alpha0 = v128.load64_splat(factors);
  const alpha1 = v128.load64_splat(factors, 8);
  const beta0 = v128.load64_splat(factors, 16);
  const beta1 = v128.load64_splat(factors, 24);
  const alpha2 = v128.load64_splat(factors, 32);
  const alpha3 = v128.load64_splat(factors, 40);
  const beta2 = v128.load64_splat(factors, 48);
  const beta3 = v128.load64_splat(factors, 56);
  const end = x0 + (length << 3);
  do {
    const a0 = v128.load(x0);
    const b0 = v128.load(y0);
    const a1 = v128.load(x1);
    const b1 = v128.load(y1);
    const c0 = plus(a0, alpha0, b0);
    const d0 = plus(b0, beta0, a0);
    const c1 = plus(a1, alpha1, b1);
    const d1 = plus(b1, beta1, a1);
    v128.store(x0, plus(c0, alpha2, d1));
    v128.store(y1, plus(d1, beta2, c0));
    v128.store(x1, plus(c1, alpha3, d0));
    v128.store(y0, plus(d0, beta3, c1));
    x0 += 16;
    x1 += 16;
    y0 += 16;
    y1 += 16;
  } while (x0 < end);
}

/** Stores x0.y0, x1.y1, x0.y1 and x1.y0. */
function crossProducts(x0: usize, x1: usize, y0: usize, y1: usize, length: usize, to: usize): void {
  let s00 = f64x2.splat(0);
  let s01 = s00;
  let s10 = s00;
  let s11 = s00;
  let t00 = s00;
  let t01 = s00;
  let t10 = s00;
  let t11 = s00;
  const end = x0 + (length << 3);
  do {
    let a0 = v128.load(x0);
    let a1 = v128.load(x1);
    let b0 = v128.load(y0);
    let b1 = v128.load(y1);
    s00 = plus(s00, a0, b0);
    s01 = plus(s01, a0, b1);
    s10 = plus(s10, a1, b0);
    s11 = plus(s11, a1, b1);
    a0 = v128.load(x0, 16);
    a1 = v128.load(x1, 16);
    b0 = v128.load(y0, 16);
    b1 = v128.load(y1, 16);
    t00 = plus(t00, a0, b0);
    t01 = plus(t01, a0, b1);
    t10 = plus(t10, a1, b0);
    t11 = plus(t11, a1, b1);
    x0 += 32;
    x1 += 32;
    y0 += 32;
    y1 += 32;
  } while (x0 < end);
  v128.store(to, v128.shuffle<f64>(total(f64x2.add(s00, t00)), total(f64x2.add(s11, t11)), 0, 2));
  v128.store(to, v128.shuffle<f64>(total(f64x2.add(s01, t01)), total(f64x2.add(s10, t10)), 0, 2), 16);
}

/**
 * Plans the rotations (x0, y0) and (x1, y1) from their products xy, stores their factors, and updates both
 * records. It then swaps the lanes of y's record, so that a second call plans (x0, y1) and (x1, y0).
 * Returns the products of those two pairs, which were `other`, after the rotations.
 */
function plan(x: usize, y: usize, xy: v128, other: v128, tolerance: v128, factors: usize): v128 {
  const xx = v128.load(x, NORMS);
  const yy = v128.load(y, NORMS);
  const xDivisors = v128.load(x, DIVISORS);
  const yDivisors = v128.load(y, DIVISORS);
  const p = share(xDivisors, yDivisors);
  const q = share(yDivisors, xDivisors);
  const cosines = f64x2.div(f64x2.mul(xy, xy), f64x2.mul(xx, yy));
  const tau = v128.and(tangent(xx, yy, xy, p, q), f64x2.gt(cosines, tolerance));
  const alpha = f64x2.neg(f64x2.mul(tau, q));
  const beta = f64x2.mul(tau, p);
  v128.store(factors, alpha);
  v128.store(factors, beta, 16);
  const cosine = largest(cosines);
  const size = largest(f64x2.mul(tau, tau));
  if (cosine > largestCosine) largestCosine = cosine;
  if (size > largestTangent) largestTangent = size;

  const growth = f64x2.sub(f64x2.splat(1), f64x2.mul(alpha, beta));
  v128.store(x, f64x2.mul(xDivisors, growth), DIVISORS);
  v128.store(y, swap(f64x2.mul(yDivisors, growth)), DIVISORS);
  v128.store(x, f64x2.mul(plus(xx, alpha, xy), growth), NORMS);
  v128.store(y, swap(f64x2.mul(plus(yy, beta, xy), growth)), NORMS);
  const xInner = v128.load(x, INNER);
  const yInner = v128.load(y, INNER);
  const xMixed = total(f64x2.mul(swap(alpha), other));
  const yMixed = total(f64x2.mul(beta, other));
  v128.store(x, plus(f64x2.add(xInner, xMixed), f64x2.mul(alpha, swap(alpha)), yInner), INNER);
  v128.store(y, plus(f64x2.add(yInner, yMixed), f64x2.mul(beta, swap(beta)), xInner), INNER);
  return plus(plus(other, alpha, yInner), swap(beta), plus(xInner, alpha, swap(other)));
}

/** Updated norms lose digits when they shrink, and could overflow as they grow. */
function refresh(group: usize, length: usize): void {
  const norms = v128.load(group, NORMS);
  if (v128.any_true(v128.or(f64x2.lt(norms, f64x2.splat(1e-3)), f64x2.gt(norms, f64x2.splat(1e3))))) {
    normalize(group, length);
  }
}

export function rotateGroups(
  y: usize,
  first: usize,
  end: usize,
  length: usize,
  tolerance: f64,
  scratch: usize,
): void {
  const y0 = <usize>load<f64>(y, ADDRESSES);
  const y1 = <usize>load<f64>(y, ADDRESSES + 8);
  const limit = f64x2.splat(tolerance);
  for (let x = first; x < end; x += RECORD) {
    const x0 = <usize>load<f64>(x, ADDRESSES);
    const x1 = <usize>load<f64>(x, ADDRESSES + 8);
    crossProducts(x0, x1, y0, y1, length, scratch);
    const crossed = plan(x, y, v128.load(scratch), v128.load(scratch, 16), limit, scratch);
    plan(x, y, crossed, f64x2.splat(0), limit, scratch + 32);
    const first = v128.or(v128.load(scratch), v128.load(scratch, 16));
    const second = v128.or(v128.load(scratch, 32), v128.load(scratch, 48));
    if (!v128.any_true(f64x2.abs(v128.or(first, second)))) continue;
    rotate(x0, x1, y0, y1, length, scratch);
    refresh(x, length);
    refresh(y, length);
  }
}
