import { padded } from '../kernels/blocking.js';
import { multiplyPacked } from '../kernels/panels.js';
import { layOut } from '../kernels/workspace.js';
import { type Matrix, zeros } from './matrix.js';

/** a b, with either factor transposed where `form` has an apostrophe. */
export function product(form: 'ab' | "a'b" | "ab'" | "a'b'", a: Matrix, b: Matrix): Matrix {
  const aTransposed = form.startsWith("a'");
  const bTransposed = form.endsWith("'");
  const [rows, depth] = aTransposed ? [a.columns, a.rows] : [a.rows, a.columns];
  const columns = bTransposed ? b.rows : b.columns;
  const result = zeros(rows, columns);
  if (depth === 0 || result.data.length === 0) return result;

  const longest = padded(Math.max(rows, columns, depth));
  const { kernels, stage, left, right, zero, one } = layOut({
    stage: Math.max(padded(rows) * padded(columns), padded(Math.max(rows, columns)) * depth),
    left: padded(rows) * depth,
    right: padded(columns) * depth,
    zero: longest,
    one: longest,
  });
  zero.values.fill(0);
  one.values.fill(1);
  const pack = (matrix: Matrix, byRows: boolean, to: number): void => {
    stage.values.set(matrix.data);
    if (byRows) kernels.packRows(false, stage.at, matrix.rows, depth, zero.at, to);
    else
      kernels.packColumns(
        false,
        stage.at,
        depth,
        matrix.columns,
        zero.at,
        zero.at,
        one.at,
        one.at,
        to,
        depth,
      );
  };
  pack(a, !aTransposed, left.at);
  pack(b, bTransposed, right.at);
  multiplyPacked(
    kernels,
    { at: left.at, count: rows },
    { at: right.at, count: columns },
    depth,
    stage.at,
    zero.at,
  );
  // In place: each row moves towards the front, and is read before it is overwritten.
  kernels.unpackRows(false, stage.at, rows, columns, stage.at);
  result.data.set(stage.values.subarray(0, rows * columns));
  return result;
}
