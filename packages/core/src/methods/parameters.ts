import type { Matrix } from '../linalg/matrix.js';

/** What every method returns. docs/model-format.md describes the fields. */
interface Shared {
  count: number;
  constantFeatures: number[];
  centre: number[];
  offset: number[];
  sd?: number[];
}

/** z = (x - centre) / scale * gain + offset */
export interface ScalerParameters extends Shared {
  scale: number[];
  gain: number;
}

/** z = matrix (x - centre) + offset. The inverse comes from `factor`, or else from `axes`. */
export interface WhiteningParameters extends Shared {
  sd: number[];
  rank: number;
  shrinkage: number;
  matrix: Matrix;
  factor?: Matrix;
  axes?: Matrix;
  components?: number;
  /** The roots of all the eigenvalues, which stay in range where those would not. */
  axisSd?: number[];
}

export type Parameters = ScalerParameters | WhiteningParameters;
