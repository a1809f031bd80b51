/**
 * What assembly/ exports. Addresses are in bytes and sizes in elements; `single` means float32 data.
 * A panel holds four vectors of one depth, interleaved.
 */
export interface Kernels {
  memory: { buffer: ArrayBuffer; grow(pages: number): number };

  /** Per column, the weighted sum and the largest magnitude of x - origin. */
  scanColumns(
    single: boolean,
    source: number,
    rows: number,
    width: number,
    origin: number,
    weights: number,
    sums: number,
    spreads: number,
  ): void;
  /** Panels of columns, holding (x - origin - shift) * scale, each row times its entry of `roots`. */
  packColumns(
    single: boolean,
    source: number,
    rows: number,
    width: number,
    origin: number,
    shift: number,
    scale: number,
    roots: number,
    panels: number,
    depth: number,
  ): void;
  /** Panels of rows, holding x - centre. */
  packRows(
    single: boolean,
    source: number,
    rows: number,
    width: number,
    centre: number,
    panels: number,
  ): void;
  /** Drops the padding from rows of a product. Returns 0 if a value is not finite, padding included. */
  unpackRows(single: boolean, source: number, rows: number, width: number, target: number): number;
  /** c = addend + a'b, or only the tiles of its lower triangle. An addend stride of 0 repeats one row. */
  multiplyPanels(
    a: number,
    aPanels: number,
    b: number,
    bPanels: number,
    depth: number,
    c: number,
    stride: number,
    addend: number,
    addendStride: number,
    triangle: boolean,
  ): void;

  /** target -= the sum of factors[m] * rows[m], in steps of 4 rows and 2 columns. `triangle`: row m is zero past m. */
  subtractRows(
    target: number,
    length: number,
    rows: number,
    stride: number,
    factors: number,
    count: number,
    triangle: boolean,
  ): void;
  /** (x, y) = (xx x + xy y, yx x + yy y), in steps of 2. */
  combine(x: number, y: number, length: number, xx: number, xy: number, yx: number, yy: number): void;

  /** Makes a group's two vectors orthogonal and of unit length. `tolerance` is a squared cosine. */
  prepareGroup(group: number, length: number, tolerance: number): void;
  /** Rotates a group against each group from `first` up to `end`. `scratch` holds 8 values. */
  rotateGroups(
    group: number,
    first: number,
    end: number,
    length: number,
    tolerance: number,
    scratch: number,
  ): void;
  largestCosine: { value: number };
  largestTangent: { value: number };
}
