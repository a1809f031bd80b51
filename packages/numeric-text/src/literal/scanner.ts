import { Cells, isNumber, POINT, POINT_OR_GROUP, TEXT } from '../cells.js';
import { plural } from '../errors.js';
import type { Grid, Member, Scanner } from '../grid.js';
import type { Source } from '../source.js';
import { LiteralParser } from './parser.js';
import { isSequence } from './recognise.js';
import { RecordColumns } from './records.js';
import { findShape, isRecord, type Shape, topValues } from './shape.js';
import { AFTER_COMMA, STRING, Tree } from './tree.js';

/** JSON, JSON Lines, and array literals and printouts. */
export class LiteralScanner implements Scanner {
  readonly streams: boolean;
  private readonly tree = new Tree();
  private readonly cells = new Cells();
  private readonly columns = new RecordColumns();
  /** What the first chunk showed of a sequence of arrays. */
  private known?: Pick<Grid, 'width' | 'names'>;
  private records = false;

  constructor(source: Source) {
    this.streams = isSequence(source.text);
  }

  scan(source: Source, { first, final }: { first: boolean; final: boolean }): { grid: Grid; end: number } {
    const { tree } = this;
    const end = new LiteralParser(source, tree).parse(final);
    const values = topValues(tree);
    if (first) {
      if (values.length === 0 && final) throw source.error('format', 0, 0, ' starts no table of numbers.');
      this.known = undefined;
      this.records = values.some((node) => isRecord(tree, node));
    }
    if (this.streams) refuseStrayText(source, tree);
    const sequence: Shape = this.records
      ? { form: 'records', records: values }
      : { form: 'array', containers: values, rows: values.map((node) => tree.children(node)) };
    const shape = first && final ? findShape(source, tree, values) : sequence;
    return {
      grid: shape.form === 'records' ? this.recordGrid(source, shape.records) : this.arrayGrid(source, shape),
      end,
    };
  }

  private recordGrid(source: Source, records: number[]): Grid {
    const nodes = this.columns.arrange(source, this.tree, records);
    const { names } = this.columns;
    const grid = this.gridOf(source, nodes, names.length, records.length, (row) =>
      this.tree.member(records[row]),
    );
    return { ...grid, form: 'records', names: [...names], featuresIn: 'columns' };
  }

  private arrayGrid(source: Source, shape: Shape & { form: 'array' }): Grid {
    const { tree } = this;
    const listed =
      shape.header === undefined || source.options.header === false ? [] : [tree.children(shape.header)];
    const rows = [...listed, ...shape.rows];
    const rowMember = (row: number): Member => {
      const container = row < listed.length ? shape.header : shape.containers?.[row - listed.length];
      if (container !== undefined) return tree.member(container);
      const { start, before } = tree.member(rows[row][0]);
      const { end, after } = tree.member(rows[row][rows[row].length - 1]);
      return { start, before, end, after };
    };
    const width = this.known?.width ?? commonLength(rows);
    const nodes = new Int32Array(rows.length * width);
    for (const [i, row] of rows.entries()) {
      if (row.length !== width) {
        const { start, end } = rowMember(i);
        throw source.error(
          'shape',
          start,
          end,
          ` has a row of ${plural(row.length, 'value')} where the others have ${width}.`,
        );
      }
      refuseBadRow(source, tree, row);
      nodes.set(row, i * width);
    }
    const grid = this.gridOf(source, nodes, width, rows.length, rowMember);
    const allNames = (): boolean =>
      rows[0].every((node) => tree.type[node] === STRING && !isNumber(tree.kind[node]));
    const named =
      !this.known &&
      rows.length > 1 &&
      !shape.featuresInRows &&
      (source.options.header ?? (listed.length > 0 || allNames()));
    this.known ??= { width, names: named ? rows[0].map((node) => tree.content(node)) : undefined };
    return {
      ...grid,
      head: named ? 1 : 0,
      nameRow: named ? 0 : undefined,
      names: this.known.names,
      rowNames: shape.rowNames,
      featuresIn: shape.featuresInRows ? 'rows' : undefined,
      fixedShape: shape.fixedShape,
    };
  }

  /** `nodes` has the node of each cell, or 0 for an absent one. */
  private gridOf(
    source: Source,
    nodes: Int32Array,
    width: number,
    height: number,
    rowMember: Grid['rowMember'],
  ): Grid {
    const { tree, cells } = this;
    cells.length = 0;
    for (let i = 0; i < nodes.length; i++) {
      const node = nodes[i];
      const kind = tree.kind[node] === POINT_OR_GROUP && tree.type[node] !== STRING ? POINT : tree.kind[node];
      if (node === 0) cells.addAbsent();
      else cells.set(cells.add(), tree.start[node], tree.end[node], kind, tree.value[node]);
    }
    return {
      source,
      form: 'array',
      cells,
      width,
      height,
      head: 0,
      foot: height,
      cellText: (cell) => (nodes[cell] === 0 ? '' : tree.content(nodes[cell])),
      cellMember: (cell) => tree.member(nodes[cell]),
      rowMember,
    };
  }
}

function commonLength(rows: number[][]): number {
  const times = new Map<number, number>();
  let common = rows[0]?.length ?? 0;
  for (const { length } of rows) {
    times.set(length, (times.get(length) ?? 0) + 1);
    if ((times.get(length) ?? 0) > (times.get(common) ?? 0)) common = length;
  }
  return common;
}

function refuseBadRow(source: Source, tree: Tree, row: number[]): void {
  if (row.length > 0 && row.every((node) => tree.isContainer(node))) {
    throw source.error(
      'shape',
      tree.start[row[0]],
      tree.end[row[0]],
      ' has an array of three or more dimensions. A table has one or two.',
    );
  }
  // Beside commas, `2 -1` or `2 * pi` is arithmetic and not two values.
  const joined = row.find((node, i) => i > 0 && tree.gap[node] === 0);
  if (joined !== undefined && row.some((node, i) => i > 0 && tree.gap[node] & AFTER_COMMA)) {
    throw source.error(
      'format',
      tree.outerStart[joined],
      tree.outerEnd[joined],
      ' has two values with no comma between them.',
    );
  }
}

/** In JSON Lines, anything between the records is the remains of a damaged one. */
function refuseStrayText(source: Source, tree: Tree): void {
  const stray = tree
    .children(0)
    .find((node) => !tree.isContainer(node) && (tree.kind[node] !== TEXT || tree.type[node] === STRING));
  if (stray !== undefined)
    throw source.error(
      'format',
      tree.outerStart[stray],
      tree.outerEnd[stray],
      ' has a value outside any record.',
    );
}
