import { CODE, GAP, isNumber, PLAIN, TEXT } from '../cells.js';
import { quote } from '../errors.js';
import { ELIDED } from '../grid.js';
import { LIMITS } from '../limits.js';
import { Mirror, WIDE } from '../mirror.js';
import { classify, isBlank } from '../numbers/classify.js';
import { readPlain } from '../numbers/plain.js';
import { endOfLine, nextLine, type Source } from '../source.js';
import {
  AFTER_COMMA,
  AFTER_LINE_END,
  AFTER_SEMICOLON,
  CALL,
  LIST,
  SCALAR,
  STRING,
  type Tree,
} from './tree.js';

export const CLOSERS: Record<string, string | undefined> = { '[': ']', '{': '}', '(': ')' };
const WORD = /[^\s,，;:=()[\]{}#%"'/]*(?:\/(?![/*])[^\s,，;:=()[\]{}#%"'/]*){0,9}/y;
const SINGLE_QUOTED = /'[^'\\\r\n]*(?:\\.[^'\\\r\n]*){0,999}'/y;
const CONTINUATION = /(?<=[,;[] {0,9})\.\.\. *$/my;
/** Digit separators, and the suffixes of R, JavaScript and C. */
const DECORATED = /^([-+]?\.?\d[\d_]*\.?[\d_]*(?:[eE][-+]?\d+)?)(?:[Ln]|([fF]))?$/;
const NAMED_VALUE = /^-?(?:np|numpy|math|Number|torch|pd)\.(?=nan$|na$|inf$)/i;

/**
 * Reads JSON and the array literals of other languages, which differ in their numbers, separators and wrappers.
 * JSON's strings and comments are left to jsonc-parser's scanner.
 */
export class LiteralParser {
  private readonly text: string;
  private readonly word = new Mirror('');
  private pos = 0;
  /** The open containers, and the closing bracket that each awaits. */
  private readonly open: { node: number; closer?: string }[] = [];
  private previous = -1;
  private gap = 0;
  private keyStart = 0;
  private keyEnd = 0;

  constructor(
    private readonly source: Source,
    private readonly tree: Tree,
  ) {
    this.text = source.text;
    tree.reset(source.text);
  }

  /** Fills the tree. Unless `final`, an unfinished last value is left out; the result is where it starts. */
  parse(final: boolean): number {
    const { text, tree, open } = this;
    const { bytes } = this.source.mirror;
    this.begin(LIST, 0, undefined);
    while (this.pos < text.length) {
      const code = bytes[this.pos] === WIDE ? text.charCodeAt(this.pos) : bytes[this.pos];
      if (code === 32) this.pos++;
      else if (code === 44 || code === 0xff0c) this.separate(AFTER_COMMA);
      else if (code === 10 || code === 13) this.separate(AFTER_LINE_END);
      else if (code === 59) this.separate(AFTER_SEMICOLON);
      else if (code === 91 || code === 123 || code === 40)
        this.begin(code === 40 ? CALL : LIST, this.pos, CLOSERS[text[this.pos++]]);
      else if (code === 93 || code === 125 || code === 41) this.close();
      else if (code === 34 || code === 39) this.readString();
      else if (code === 58 || code === 61) this.makeKey();
      else if (code === 35 || code === 37) this.pos = endOfLine(text, this.pos);
      else if (code === 47 && /[/*]/.test(text[this.pos + 1] ?? '')) this.pos = this.scanJson();
      else if (isBlank(code)) this.pos++;
      else this.readWord();
    }
    let end = text.length;
    if (open.length > 1 && !final) {
      tree.length = open[1].node;
      end = tree.outerStart[open[1].node];
      open.length = 1;
    }
    // A selection of rows may take in the bracket that opens the whole array.
    const selected = this.source.options.selection !== undefined && open.length === 2;
    if (open.length > 1 && !selected) {
      const start = tree.start[open[open.length - 1].node];
      throw this.source.error(
        'format',
        start,
        start + 1,
        ' opens a bracket that is never closed. Is the text cut short?',
      );
    }
    while (open.length > 0) this.finish();
    return end;
  }

  private separate(flag: number): void {
    if (
      flag === AFTER_COMMA &&
      this.open.length > 1 &&
      (this.gap & AFTER_COMMA || this.previous < 0 || this.keyEnd > 0)
    ) {
      throw this.source.error(
        'format',
        this.pos,
        this.pos + 1,
        ' has a comma with no value before it. Write a gap as null or NaN.',
      );
    }
    this.gap |= flag;
    this.pos++;
  }

  /** Makes a new node the next child of the open container. */
  private link(node: number, type: number, start: number, end: number): void {
    const { tree } = this;
    tree.type[node] = type;
    tree.gap[node] = this.gap;
    tree.skip[node] = node + 1;
    tree.previous[node] = this.previous;
    tree.outerStart[node] = this.keyEnd > 0 ? this.keyStart : start;
    tree.keyEnd[node] = this.keyEnd;
    tree.outerEnd[node] = end;
    this.previous = node;
    this.gap = 0;
    this.keyEnd = 0;
  }

  /** Takes back the last node, which turned out to be a key or a type. */
  private unlink(): void {
    const { tree, previous } = this;
    this.gap = tree.gap[previous];
    this.keyStart = tree.outerStart[previous];
    this.keyEnd = tree.keyEnd[previous];
    this.previous = tree.previous[previous];
    tree.length = previous;
  }

  private begin(type: number, start: number, closer: string | undefined): void {
    const { tree } = this;
    if (this.open.length > LIMITS.depth) {
      throw this.source.error('limit', start, start + 1, ` nests brackets more than ${LIMITS.depth} deep.`);
    }
    // A word before a bracket is a type, as in `Float64Array(2) [1, 2]`.
    if (this.previous >= 0 && this.gap === 0 && this.keyEnd === 0 && tree.type[this.previous] === SCALAR) {
      if (/^[A-Za-z]/.test(this.text.slice(tree.outerStart[this.previous], tree.outerEnd[this.previous])))
        this.unlink();
    }
    const node = tree.add();
    tree.set(node, start, start, TEXT, Number.NaN);
    this.link(node, type, start, start);
    this.open.push({ node, closer });
    this.previous = -1;
  }

  private close(): void {
    const { text, open } = this;
    const { closer } = open[open.length - 1];
    if (closer !== undefined && closer !== text[this.pos]) {
      throw this.source.error(
        'format',
        this.pos,
        this.pos + 1,
        ` has ${quote(text[this.pos])} where ${quote(closer)} was expected.`,
      );
    }
    if (this.keyEnd > 0)
      throw this.source.error('format', this.keyStart, this.keyEnd, ' has a key with no value.');
    this.pos++;
    if (closer !== undefined) this.finish();
    // MATLAB's transpose opens no string.
    if (text[this.pos] === "'") this.pos++;
  }

  private finish(): void {
    const { tree } = this;
    const { node } = this.open.pop() ?? { node: 0 };
    tree.end[node] = tree.outerEnd[node] = this.pos;
    tree.skip[node] = tree.length;
    this.previous = node;
    this.gap = this.keyEnd = 0;
    // `np.float64(1.5)` is the number inside it.
    const inner = node + 1;
    if (
      tree.type[node] === CALL &&
      tree.length === node + 2 &&
      !tree.isContainer(inner) &&
      /^(?:u?int\d*|float\d*|tensor|Decimal|Number|\w+Array)$/.test(tree.callee(node))
    ) {
      tree.set(node, tree.start[inner], tree.end[inner], tree.kind[inner], tree.value[inner]);
      tree.type[node] = SCALAR;
      tree.length = tree.skip[node] = inner;
    }
  }

  private makeKey(): void {
    const { tree, previous } = this;
    this.pos++;
    if (previous < 0 || tree.isContainer(previous) || this.open.length === 1 || this.keyEnd > 0) return;
    if (
      tree.hasKey(previous) ||
      (isNumber(tree.kind[previous]) &&
        tree.type[previous] === SCALAR &&
        this.open[this.open.length - 1].closer === ']')
    ) {
      throw this.source.error(
        'format',
        this.pos - 1,
        this.pos,
        ` has an unexpected ${quote(this.text[this.pos - 1])}.`,
      );
    }
    const end = tree.outerEnd[previous];
    this.unlink();
    this.keyEnd = end;
  }

  private scanJson(): number {
    const { json } = this.tree;
    json.setPosition(this.pos);
    json.scan();
    return json.getPosition();
  }

  private readString(): void {
    const { text, tree, pos: start } = this;
    SINGLE_QUOTED.lastIndex = start;
    const end =
      text[start] === '"' ? this.scanJson() : SINGLE_QUOTED.test(text) ? SINGLE_QUOTED.lastIndex : start + 1;
    this.pos = end;
    if (end > start + 1 && text[end - 1] === text[start]) {
      const node = tree.add();
      // A key is not looked at as a number.
      if (text[end] === ':') tree.set(node, start + 1, end - 1, TEXT, Number.NaN);
      else classify(this.source.mirror, start + 1, end - 1, tree, node);
      this.link(node, STRING, start, end);
    } else if (this.open.length > 1)
      throw this.source.error('format', start, end, ' opens a quote that is never closed.');
  }

  private readWord(): void {
    const { text, tree, pos: start } = this;
    const node = tree.add();
    let end = readPlain(this.source.mirror, start, tree, node);
    const next = end < 0 ? 0 : this.source.mirror.bytes[end];
    if (next !== 44 && next !== 93 && next !== 125 && next !== 32 && next !== 10) {
      WORD.lastIndex = start;
      WORD.test(text);
      end = Math.max(WORD.lastIndex, start + 1);
      const word = text.slice(start, end);
      CONTINUATION.lastIndex = start;
      if (text[end] === '(' || word === 'new' || (word === '...' && CONTINUATION.test(text))) {
        tree.length = node;
        this.pos = word === '...' ? nextLine(text, end) : text[end] === '(' ? end + 1 : end;
        if (text[end] === '(') this.begin(CALL, start, ')');
        return;
      }
      if (/^(?:\.\.\.|[…⋮⋯])$/.test(word) && this.open.length > 1)
        throw this.source.error('format', start, end, `: ${ELIDED}`);
      this.classifyWord(word, start, node);
    }
    if (tree.kind[node] === CODE) tree.kind[node] = PLAIN;
    this.link(node, SCALAR, start, end);
    this.pos = end;
  }

  private classifyWord(word: string, start: number, node: number): void {
    const { tree } = this;
    const decorated = word.length < 100 ? DECORATED.exec(word) : null;
    const bare = decorated ? decorated[1].replaceAll('_', '') : word.replace(NAMED_VALUE, '');
    classify(this.word.load(bare), 0, bare.length, tree, node);
    tree.start[node] = start;
    // C's `f` suits the new number too, so it stays.
    tree.end[node] = start + word.length - (decorated?.[2] ? 1 : 0);
    if (tree.kind[node] === GAP && !/\w/.test(word)) tree.kind[node] = TEXT;
  }
}
