import { WhitenError } from '../errors.js';
import { CACHED_VALUES, padded } from '../kernels/blocking.js';
import { layOut } from '../kernels/workspace.js';
import { fixSigns } from './axes.js';
import { dot, listOf, type Matrix, rowOf, zeros } from './matrix.js';

export interface JacobiSettings {
  /** Called after each sweep with an estimate of the fraction done. */
  onSweep?: (fraction: number) => void;
  maxSweeps?: number;
}

/** The largest ratio between row lengths that the kernels' squared scales can hold, when centred on 1. */
export const MAX_SCALE_RATIO = 1e250;

/** Values in the record of a group of two vectors: their addresses, divisors and squared norms (assembly/jacobi.ts). */
const RECORD = 8;

/**
 * One-sided Jacobi: rotates the independent rows of F until they are orthogonal, which keeps F'F. So the rows
 * become its eigenvectors, returned with unit length and fixed signs, and their lengths, descending, are the
 * roots of its eigenvalues, each accurate relative to its own size.
 */
export function orthogonalize(
  f: Matrix,
  { onSweep, maxSweeps = 60 }: JacobiSettings = {},
): { axes: Matrix; lengths: number[] } {
  const groups = Math.ceil(f.rows / 2);
  const length = padded(f.columns);
  const { kernels, vectors, records, scratch } = layOut({
    vectors: 2 * groups * length,
    records: groups * RECORD,
    scratch: 8,
  });
  vectors.values.fill(0);
  const slot = (i: number): number => (i >> 1) * RECORD + (i & 1);
  const record = (group: number): number => records.at + 8 * RECORD * group;
  for (let i = 0; i < 2 * groups; i++) {
    const row = rowOf(f, i);
    const norm = Math.sqrt(dot(row, row)) || 1;
    for (let j = 0; j < row.length; j++) vectors.values[i * length + j] = row[j] / norm;
    records.values[slot(i)] = vectors.at + 8 * i * length;
    records.values[slot(i) + 2] = 1 / (norm * norm);
  }

  const tolerance = Math.max(16, f.columns) * Number.EPSILON ** 2;
  const block = Math.ceil(CACHED_VALUES / (2 * length));

  /** Rotates each group against those up to `reach` before it, then puts the longest vectors first. */
  const pass = (reach: number): void => {
    kernels.largestCosine.value = kernels.largestTangent.value = 0;
    for (let group = 0; group < groups; group++) kernels.prepareGroup(record(group), length, tolerance);
    for (let first = 0; first < groups; first += block) {
      for (let group = first + 1; group < Math.min(groups, first + block + reach); group++) {
        const from = record(Math.max(first, group - reach));
        kernels.rotateGroups(
          record(group),
          from,
          record(Math.min(first + block, group)),
          length,
          tolerance,
          scratch.at,
        );
      }
    }
    const { values } = records;
    Array.from({ length: f.rows }, (_, i) => ({
      address: values[slot(i)],
      divisor: values[slot(i) + 2],
      norm: values[slot(i) + 4],
    }))
      .sort((a, b) => b.norm / b.divisor - a.norm / a.divisor)
      .forEach(({ address, divisor }, i) => {
        values[slot(i)] = address;
        values[slot(i) + 2] = divisor;
      });
  };

  // Vectors of like length converge last. A pass over neighbours alone costs a sixth of a sweep,
  // and one after each sweep cuts the sweeps from about 9 to 5.
  const neighbours = Math.floor(groups / 12);
  for (let sweep = 1; ; sweep++) {
    pass(groups);
    // A rotation disturbs other pairs by a cosine times its tangent, so small ones need no sweep to confirm them.
    if (kernels.largestCosine.value * kernels.largestTangent.value * f.rows <= tolerance) break;
    if (sweep >= maxSweeps) {
      throw new WhitenError('convergence', `The eigensolver did not converge in ${maxSweeps} sweeps.`);
    }
    onSweep?.(sweep / Math.max(7, sweep + 1));
    if (neighbours > 0) pass(neighbours);
  }

  const found = Array.from({ length: f.rows }, (_, i) => {
    const start = (records.values[slot(i)] - vectors.at) / 8;
    const vector = vectors.values.subarray(start, start + f.columns);
    const norm = Math.sqrt(dot(vector, vector));
    return { vector, norm, length: norm / Math.sqrt(records.values[slot(i) + 2]) };
  }).sort((a, b) => b.length - a.length);
  const axes = zeros(f.rows, f.columns);
  for (const [i, { vector, norm }] of found.entries()) {
    for (let j = 0; j < f.columns; j++) axes.data[i * f.columns + j] = vector[j] / norm;
  }
  return { axes: fixSigns(axes), lengths: listOf(f.rows, (i) => found[i].length) };
}
