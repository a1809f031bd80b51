import { absorbMean, addTally, type Covariances, coveringUnit } from './summary.js';

/** Per column, a part's deviations become `ratio * y + offset` where a value is present. */
interface Move {
  ratio: Float64Array;
  offset: Float64Array;
}

/** Moves both parts to their common mean and unit, and adds them. `part` is not changed. */
export function mergeCovariances(target: Covariances, part: Covariances): void {
  const size = target.mean.length;
  const [own, other] = [0, 1].map(
    (): Move => ({ ratio: new Float64Array(size), offset: new Float64Array(size) }),
  );
  for (let j = 0; j < size; j++) {
    const before = target.present[j];
    const weight = part.present[j];
    const distance = weight > 0 ? absorbMean(target, j, weight, part.mean[j], part.meanRest[j]) : 0;
    const unit = coveringUnit(Math.max(target.unit[j], part.unit[j]), Math.abs(distance));
    own.ratio[j] = target.unit[j] / unit;
    other.ratio[j] = part.unit[j] / unit;
    target.unit[j] = unit;
    if (distance === 0) continue;
    own.offset[j] = -(distance / unit) * (weight / (before + weight));
    other.offset[j] = (distance / unit) * (before / (before + weight));
  }

  if (part.mixed && !target.mixed) {
    target.mixed = new Float64Array(size * size);
    target.overlap = new Float64Array(size * size).fill(target.count);
  }
  const { products, mixed, overlap } = target;
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      products[i * size + j] = products[j * size + i] =
        movedProduct(target, own, i, j) + movedProduct(part, other, i, j);
    }
  }
  if (mixed && overlap) {
    for (let i = 0; i < size; i++) {
      for (let at = i * size; at < (i + 1) * size; at++) {
        const partOverlap = part.overlap ? part.overlap[at] : part.count;
        const partMixed = part.mixed ? part.mixed[at] : 0;
        mixed[at] =
          own.ratio[i] * mixed[at] +
          own.offset[i] * overlap[at] +
          other.ratio[i] * partMixed +
          other.offset[i] * partOverlap;
        overlap[at] += partOverlap;
      }
    }
  }
  addTally(target, part);
}

function movedProduct(
  { products, mixed, overlap, count }: Covariances,
  { ratio, offset }: Move,
  i: number,
  j: number,
): number {
  const at = i * ratio.length + j;
  const moved = ratio[i] * ratio[j] * products[at] + offset[i] * offset[j] * (overlap ? overlap[at] : count);
  return mixed
    ? moved + ratio[i] * mixed[at] * offset[j] + ratio[j] * mixed[j * ratio.length + i] * offset[i]
    : moved;
}
