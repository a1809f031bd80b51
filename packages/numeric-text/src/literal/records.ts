import { GAP, grown } from '../cells.js';
import { quote } from '../errors.js';
import type { Source } from '../source.js';
import { isRecord } from './shape.js';
import type { Tree } from './tree.js';

/** A key, or a position in a list, under its parent. */
interface Field {
  name: string;
  /** The key as it was last written, with its quotes. */
  written?: string;
  column: number;
  /** The fields below it: by key, and in the order in which they last came. */
  byKey?: Map<string, Field>;
  inOrder: Field[];
}

/** Records that share few keys would make a table that is nearly all gaps, and far larger than its text. */
const MOST_CELLS_PER_VALUE = 50;
const MOST_COLUMNS = 100_000;

/** Gives each key of a list of records a column. Nested values get one each, named like `pos.x` and `vector[0]`. */
export class RecordColumns {
  readonly names: string[] = [];
  private readonly root: Field = { name: '', column: -1, inOrder: [] };
  /** The column of each node. */
  private columnOf = new Int32Array(0);

  /** The node of each cell, row by row; 0 where a record lacks the key. */
  arrange(source: Source, tree: Tree, records: number[]): Int32Array {
    if (this.columnOf.length < tree.length) this.columnOf = grown(this.columnOf, tree.start.length);
    for (const record of records) {
      const empty = tree.isContainer(record) ? tree.skip[record] === record + 1 : tree.kind[record] === GAP;
      if (!isRecord(tree, record) && !empty) {
        throw source.error(
          'shape',
          tree.start[record],
          tree.end[record],
          ` has ${tree.isContainer(record) ? 'a list' : quote(tree.content(record))} where the others have a record.`,
        );
      }
      this.assign(source, tree, record, this.root);
      if (
        this.names.length > MOST_COLUMNS ||
        this.names.length * records.length > MOST_CELLS_PER_VALUE * (tree.length + 20_000)
      ) {
        throw source.error(
          'limit',
          tree.start[record],
          tree.end[record],
          ': the records have too many different keys to make a table.',
        );
      }
    }
    const width = this.names.length;
    const nodes = new Int32Array(records.length * width);
    for (const [row, record] of records.entries()) {
      for (let node = record + 1; node < tree.skip[record]; node++) {
        if (tree.isContainer(node)) continue;
        const column = this.columnOf[node];
        if (nodes[row * width + column] !== 0) {
          throw source.error(
            'format',
            tree.outerStart[node],
            tree.outerEnd[node],
            ` has the key ${quote(this.names[column])} twice in one record.`,
          );
        }
        nodes[row * width + column] = node;
      }
    }
    return nodes;
  }

  private assign(source: Source, tree: Tree, container: number, parent: Field): void {
    const keyed = isRecord(tree, container);
    for (let node = container + 1, i = 0; node < tree.skip[container]; node = tree.skip[node], i++) {
      if (keyed && !tree.hasKey(node)) {
        throw source.error(
          'format',
          tree.outerStart[node],
          tree.outerEnd[node],
          ` has ${quote(tree.content(node))} with no key.`,
        );
      }
      const field = fieldOf(tree, node, parent, i);
      if (tree.isContainer(node)) this.assign(source, tree, node, field);
      else {
        if (field.column < 0) field.column = this.names.push(field.name) - 1;
        this.columnOf[node] = field.column;
      }
    }
  }
}

/** `startsWith`, which is several times slower for short keys. */
function standsAt(text: string, start: number, part: string): boolean {
  for (let i = 0; i < part.length; i++) if (text.charCodeAt(start + i) !== part.charCodeAt(i)) return false;
  return true;
}

function fieldOf(tree: Tree, node: number, parent: Field, position: number): Field {
  // Keys nearly always come in the order of the record before, and then need no decoding.
  const last: Field | undefined = parent.inOrder[position];
  const length = tree.hasKey(node) ? tree.keyEnd[node] - tree.outerStart[node] : 0;
  if (last?.written?.length === length && standsAt(tree.text, tree.outerStart[node], last.written))
    return last;

  const key = tree.key(node);
  const step = key === undefined ? `[${position}]` : `.${key}`;
  parent.byKey ??= new Map();
  const field = parent.byKey.get(step) ?? {
    name: parent.name === '' && key !== undefined ? key : parent.name + step,
    column: -1,
    inOrder: [],
  };
  parent.byKey.set(step, field);
  field.written = tree.text.slice(tree.outerStart[node], tree.outerStart[node] + length);
  parent.inOrder[position] = field;
  return field;
}
