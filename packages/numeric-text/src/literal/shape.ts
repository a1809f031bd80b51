import { isNumber } from '../cells.js';
import { plural, quote } from '../errors.js';
import type { Source } from '../source.js';
import { AFTER_COMMA, AFTER_LINE_END, AFTER_SEMICOLON, CALL, LIST, type Tree } from './tree.js';

/** How the values of a literal make a table. */
export type Shape =
  | { form: 'records'; records: number[] }
  | {
      form: 'array';
      /** The nodes of each row. */
      rows: number[][];
      /** The container of each row, where rows have their own brackets. */
      containers?: number[];
      /** A list of column names that stands beside the data. */
      header?: number;
      rowNames?: string[];
      featuresInRows?: boolean;
      fixedShape?: boolean;
    };

/** numpy folds a printed list at this many characters. */
const NUMPY_LINE = 75;
const ASSIGNED = /([A-Za-z_$][\w$]*)\s*(?::[^=\n]*)?(?:=|<-)\s*(?:new\s+)?$/;

/** The top-level values that hold data, without the brackets of types and indices (`number[][]`, `Out[3]`). */
export function topValues(tree: Tree): number[] {
  return tree.children(0).filter((node) => {
    if (!tree.isContainer(node) || tree.skip[node] === node + 1) return false;
    const single = tree.skip[node] === node + 2;
    if (single && /[\w\]]/.test(tree.text[tree.start[node] - 1] ?? '') && !tree.hasKey(node + 1))
      return false;
    return (
      tree.type[node] === LIST ||
      (!single && !/^\.?(?:reshape|view)$/.test(tree.callee(node)) && hasNumber(tree, node))
    );
  });
}

function hasNumber(tree: Tree, node: number): boolean {
  for (let i = node; i < tree.skip[node]; i++) if (isNumber(tree.kind[i])) return true;
  return false;
}

export function isRecord(tree: Tree, node: number): boolean {
  return tree.type[node] >= LIST && tree.skip[node] > node + 1 && tree.hasKey(node + 1);
}

/** The list that `array([1, 2], dtype=float32)` wraps; any other node is its own. */
function unwrap(tree: Tree, node: number): number {
  if (tree.type[node] !== CALL) return node;
  const positional = tree.children(node).filter((child) => !tree.hasKey(child));
  const lists = positional.filter((child) => tree.isContainer(child));
  return lists.length === 1 && !positional.some((child) => isNumber(tree.kind[child]))
    ? unwrap(tree, lists[0])
    : node;
}

export function findShape(source: Source, tree: Tree, values: number[]): Shape {
  if (values.length === 1) return shapeOf(source, tree, values[0]);
  const shape = rowsOf(tree, values);
  if (shape.form === 'records') return shape;
  // `x = [...]` above `y = [...]`: each is a feature.
  const nameOf = (node: number): string | undefined =>
    ASSIGNED.exec(tree.text.slice(Math.max(0, tree.start[node] - 80), tree.start[node]))?.[1];
  if (nameOf(values[1]) === undefined) return shape;
  const names = values.map(nameOf);
  if (!names.every((name) => name !== undefined)) return shape;
  return { ...shape, rowNames: names, featuresInRows: true, fixedShape: true };
}

function rowsOf(tree: Tree, nodes: number[]): Shape {
  if (nodes.some((node) => isRecord(tree, node))) return { form: 'records', records: nodes };
  return {
    form: 'array',
    containers: nodes,
    rows: nodes.map((node) => (tree.isContainer(node) ? tree.children(unwrap(tree, node)) : [node])),
  };
}

function shapeOf(source: Source, tree: Tree, node: number): Shape {
  const children = tree.children(node);
  const callee = tree.callee(node);
  const lists = children.filter((child) => tree.isContainer(child));
  if (lists.length === 0)
    return isRecord(tree, node)
      ? { form: 'records', records: [node] }
      : flatShape(source, tree, children, node);
  if (callee === 'matrix' || callee === 'tensor2d') {
    const shape = declaredShape(source, tree, node);
    if (shape) return shape;
  }
  const size = (list: number): number => tree.skip[list] - list;
  const header = lists.find(
    (list) =>
      /^(?:columns|header|headers|feature_names)$/.test(tree.key(list) ?? '') && !hasNumber(tree, list),
  );
  const largest = lists.reduce(
    (best, list) => (size(list) > size(best) && list !== header ? list : best),
    lists.find((list) => list !== header) ?? lists[0],
  );
  const keyed = lists.every((list) => tree.hasKey(list));
  const flat = (list: number): boolean => isFlat(tree, list);

  if (keyed && header === undefined && (lists.length > 1 || (children.length === 1 && flat(largest)))) {
    const shape = keyedShape(source, tree, lists);
    if (shape) return shape;
  }
  const wraps =
    keyed ||
    (tree.type[node] === CALL
      ? callee !== '' && !/^(?:[rc]bind|list|c)$/.test(callee)
      : children.length === 1 && !flat(largest) && !isRecord(tree, largest));
  if (wraps || (callee === '' && tree.type[node] === CALL && children.length === 1)) {
    const rival = lists.find((list) => list !== largest && keyed && !flat(list) && hasNumber(tree, list));
    if (rival !== undefined)
      source.notes.push(
        `Only the largest table, ${quote(tree.key(largest) ?? '')}, is read; ${quote(tree.key(rival) ?? '')} is not.`,
      );
    const shape = shapeOf(source, tree, largest);
    return shape.form === 'array' && header !== undefined && header !== largest
      ? { ...shape, header }
      : shape;
  }
  // A stray list among numbers is a faulty cell.
  if (2 * lists.length <= children.length) return flatShape(source, tree, children, node);
  const shape = rowsOf(tree, children);
  return shape.form === 'array' && callee === 'cbind' ? { ...shape, featuresInRows: true } : shape;
}

function isFlat(tree: Tree, list: number): boolean {
  return tree.children(unwrap(tree, list)).every((child) => !tree.isContainer(child));
}

/** The entries of `{ "a": …, "b": … }` are features, as pandas writes them, or else records. */
function keyedShape(source: Source, tree: Tree, lists: number[]): Shape | undefined {
  const rowNames = lists.map((list) => tree.key(list) ?? '');
  const rows = lists.map((list) => tree.children(unwrap(tree, list)));
  const flat = lists.every((list) => isFlat(tree, list));
  const counted = rows.map((row) => row.every((node) => /^\d+$/.test(tree.key(node) ?? '0')));
  const stray = (): number | undefined =>
    rows.flatMap((row) =>
      row.filter((node, i) => i < rows[0].length && tree.key(node) !== tree.key(rows[0][i])),
    )[0];
  const features: Shape = { form: 'array', containers: lists, rows, rowNames, featuresInRows: true };
  if (flat && !counted.includes(false)) {
    const node = stray();
    if (node === undefined) return features;
    const cause = `: the keys differ from those of ${quote(rowNames[0])}, so the values cannot be paired.`;
    throw source.error('shape', tree.outerStart[node], tree.outerEnd[node], cause);
  }
  if (!lists.every((list, i) => isRecord(tree, list) && !counted[i])) return undefined;

  const records: Shape = { form: 'records', records: lists };
  const { length } = rows[0];
  if (!flat || rows.some((row) => row.length !== length) || stray() !== undefined) return records;
  const { featuresIn, model } = source.options;
  if (featuresIn) return featuresIn === 'rows' ? features : records;
  if (model?.featureNames) return rowNames.includes(model.featureNames[0]) ? features : records;
  if (length <= lists.length) return records;
  const choice = source.choose(
    'featuresIn',
    `The entries, such as ${quote(rowNames[0])}, may be features or records.`,
    { start: tree.outerStart[lists[0]], end: tree.keyEnd[lists[0]] },
    [
      { value: 'rows', label: `${plural(lists.length, 'feature')} of ${plural(length, 'sample')}` },
      { value: 'columns', label: `${plural(lists.length, 'record')} of ${plural(length, 'feature')}` },
    ],
  );
  return choice === 'rows' ? features : records;
}

/** One pair of brackets holds a list, or MATLAB's rows, which end at semicolons or line ends. */
function flatShape(source: Source, tree: Tree, nodes: number[], container: number): Shape {
  const after = tree.text.slice(tree.end[container], tree.end[container] + 60);
  const reshaped = /^\)?\s*\.(?:reshape|view)\(\(?(-?\d+), *(-?\d+)\)/.exec(after);
  if (reshaped)
    return cut(
      source,
      tree,
      nodes,
      reshaped[2] === '-1' ? nodes.length / Number(reshaped[1]) : Number(reshaped[2]),
    );

  const rows: number[][] = [];
  let semicolons = false;
  for (const node of nodes) {
    const gap = tree.gap[node];
    semicolons ||= (gap & AFTER_SEMICOLON) !== 0;
    if (rows.length === 0 || gap & AFTER_SEMICOLON || gap === AFTER_LINE_END) rows.push([]);
    rows[rows.length - 1].push(node);
  }
  const list: Shape = { form: 'array', rows: [nodes] };
  if (rows.length < 2 || semicolons) return { form: 'array', rows };
  if (nodes.some((node) => tree.gap[node] === (AFTER_COMMA | AFTER_LINE_END))) return list;

  const [top] = rows;
  const span = { start: tree.start[container], end: tree.end[top[top.length - 1]] };
  const length = span.end - span.start;
  const folded =
    length <= NUMPY_LINE &&
    length + length / top.length >= NUMPY_LINE - 2 &&
    top.every((node) => tree.gap[node] === 0);
  if (!folded || rows.slice(1, -1).some((row) => row.length !== top.length)) return { form: 'array', rows };
  if (rows[rows.length - 1].length < top.length) return list;
  const featuresIn =
    source.options.featuresIn ??
    source.choose(
      'featuresIn',
      'The lines may be the rows of a matrix, or one list that numpy folded.',
      span,
      [
        { value: 'rows', label: `one feature, ${nodes.length} samples` },
        { value: 'columns', label: `${top.length} features in columns, ${rows.length} samples` },
      ],
    );
  return featuresIn === 'rows' ? list : { form: 'array', rows };
}

/** R's `matrix(c(...), nrow = 2)`, which fills columns first, and tfjs's `tensor2d([...], [2, 3])`. */
function declaredShape(source: Source, tree: Tree, call: number): Shape | undefined {
  const [data, ...rest] = tree.children(call);
  const nodes = tree.children(data);
  if (nodes.some((node) => tree.isContainer(node)) || rest.length === 0) return undefined;
  if (tree.isContainer(rest[0]) && !tree.hasKey(rest[0]))
    return cut(source, tree, nodes, tree.value[rest[0] + 2]);
  const argument = (name: string, position: number): number | undefined =>
    rest.find((node) => tree.key(node) === name) ?? rest.filter((node) => !tree.hasKey(node))[position];
  const [nrow, ncol, byrow] = [argument('nrow', 0), argument('ncol', 1), argument('byrow', 2)];
  const height =
    nrow !== undefined
      ? tree.value[nrow]
      : ncol !== undefined
        ? nodes.length / tree.value[ncol]
        : nodes.length;
  if (byrow !== undefined && /^T(?:RUE)?$/.test(tree.content(byrow)))
    return cut(source, tree, nodes, nodes.length / height);
  return { ...cut(source, tree, nodes, height), featuresInRows: true };
}

function cut(source: Source, tree: Tree, nodes: number[], width: number): Shape & { form: 'array' } {
  if (!Number.isInteger(width) || width < 1 || nodes.length % width !== 0) {
    const start = tree.start[nodes[0] ?? 0];
    throw source.error(
      'shape',
      start,
      start,
      `: the ${nodes.length} values do not fill the shape that the code gives them.`,
    );
  }
  const rows = Array.from({ length: nodes.length / width }, (_, i) =>
    nodes.slice(i * width, (i + 1) * width),
  );
  return { form: 'array', rows, fixedShape: true };
}
