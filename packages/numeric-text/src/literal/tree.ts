import { createScanner, type JSONScanner } from 'jsonc-parser';
import { Cells, grown } from '../cells.js';
import type { Member } from '../grid.js';

export const SCALAR = 0;
export const STRING = 1;
/** In square brackets or braces. */
export const LIST = 2;
/** In round brackets: a tuple, or the arguments of a call. */
export const CALL = 3;

/** What stands between a node and the one before it. */
export const AFTER_COMMA = 1;
export const AFTER_SEMICOLON = 2;
export const AFTER_LINE_END = 4;

/**
 * The values of a literal in text order, each container before its children. Node 0 holds the top-level values.
 * A scalar's span is its content; a container's runs from its name or bracket to its closing bracket.
 */
export class Tree extends Cells {
  type = new Uint8Array(0);
  gap = new Uint8Array(0);
  /** The node after this one's last descendant. */
  skip = new Int32Array(0);
  previous = new Int32Array(0);
  /** With key and quotes. `keyEnd` is 0 where there is no key. */
  outerStart = new Int32Array(0);
  keyEnd = new Int32Array(0);
  outerEnd = new Int32Array(0);
  text = '';
  json: JSONScanner = createScanner('');

  reset(text: string): void {
    this.length = 0;
    this.text = text;
    this.json = createScanner(text);
  }

  override add(): number {
    const node = super.add();
    if (this.type.length < this.start.length) {
      for (const field of ['type', 'gap'] as const) this[field] = grown(this[field], this.start.length);
      for (const field of ['skip', 'previous', 'outerStart', 'keyEnd', 'outerEnd'] as const) {
        this[field] = grown(this[field], this.start.length);
      }
    }
    return node;
  }

  isContainer(node: number): boolean {
    return this.type[node] >= LIST;
  }

  children(node: number): number[] {
    const { skip } = this;
    let count = 0;
    for (let child = node + 1; child < skip[node]; child = skip[child]) count++;
    // Made at its size: `push` would reserve 17 places for each of millions of short rows.
    const children = new Array<number>(count);
    for (let child = node + 1, i = 0; i < count; child = skip[child]) children[i++] = child;
    return children;
  }

  hasKey(node: number): boolean {
    return this.keyEnd[node] > 0;
  }

  key(node: number): string | undefined {
    return this.hasKey(node) ? this.unquote(this.outerStart[node], this.keyEnd[node]) : undefined;
  }

  /** The function that a CALL node calls, without its module: "array" for `np.array(...)`. */
  callee(node: number): string {
    if (this.type[node] !== CALL) return '';
    return (
      /([\w$]*)$/.exec(
        this.text.slice(this.start[node], this.text.indexOf('(', this.start[node])).slice(-40),
      )?.[1] ?? ''
    );
  }

  content(node: number): string {
    if (this.type[node] !== STRING) return this.text.slice(this.start[node], this.end[node]);
    const quote = this.text[this.outerEnd[node] - 1];
    return this.unquote(this.text.lastIndexOf(quote, this.start[node] - 1), this.outerEnd[node]);
  }

  member(node: number): Member {
    const start = this.outerStart[node];
    const quoted = /["']/.test(this.text[start]) ? 1 : 0;
    const next = this.skip[node];
    return {
      start,
      end: this.outerEnd[node],
      key: this.hasKey(node) ? { start: start + quoted, end: this.keyEnd[node] - quoted } : undefined,
      before: this.previous[node] < 0 ? -1 : this.outerEnd[this.previous[node]],
      after: next < this.length && this.previous[next] === node ? this.outerStart[next] : -1,
    };
  }

  private unquote(start: number, end: number): string {
    if (this.text[start] === "'") return this.text.slice(start + 1, end - 1).replace(/\\(.)/g, '$1');
    if (this.text[start] !== '"') return this.text.slice(start, end);
    this.json.setPosition(start);
    this.json.scan();
    return this.json.getTokenValue();
  }
}
