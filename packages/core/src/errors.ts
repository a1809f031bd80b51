export type ErrorCode =
  | 'option'
  | 'shape'
  | 'value'
  | 'missing'
  | 'columns'
  | 'limit'
  | 'format'
  | 'state'
  | 'convergence'
  | 'environment';

/** Rows and columns count from 0. */
export type MessagePart =
  string | { row: number } | { column: number; name?: string } | { option: string; value?: unknown };

/** How an interface names places and options: a line, a row label, a flag, a control. */
export interface Wording {
  row?(index: number): string;
  column?(index: number, name?: string): string;
  option?(name: string, value?: unknown): string;
}

const BRAND = Symbol.for('whiten.error');

/** Every error of every Whiten package. */
export class WhitenError extends Error {
  override readonly name = 'WhitenError';
  readonly code: ErrorCode;
  /** The first row, column and option that the message names. */
  declare readonly row?: number;
  declare readonly column?: number;
  declare readonly option?: string;
  /** `new WhitenError(code, ...parts)` rebuilds the error, on the other side of a worker for instance. */
  declare readonly parts: readonly MessagePart[];

  constructor(code: ErrorCode, ...parts: MessagePart[]) {
    super(compose(parts, {}));
    this.code = code;
    for (const key of ['row', 'column', 'option']) {
      const part = parts.find((candidate) => typeof candidate !== 'string' && key in candidate);
      if (part) Object.assign(this, { [key]: (part as Record<string, unknown>)[key] });
    }
    Object.defineProperties(this, { parts: { value: parts }, [BRAND]: { value: true } });
  }

  /** The same error in another interface's words. */
  reword(wording: Wording): WhitenError {
    const error = new WhitenError(this.code, ...this.parts);
    const message = compose(this.parts, wording);
    error.stack = error.stack?.replace(error.message, () => message);
    error.message = message;
    return error;
  }

  /** Holds across copies of the package, such as its ESM and CommonJS builds. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a subclass must keep the ordinary test
    if (this !== WhitenError) return Function.prototype[Symbol.hasInstance].call(this, value);
    return typeof value === 'object' && value !== null && BRAND in value;
  }
}

function compose(parts: readonly MessagePart[], wording: Wording): string {
  const text = parts.map((part) => word(part, wording)).join('');
  const opensWithPlace = typeof parts[0] === 'object' && !('option' in parts[0]);
  return opensWithPlace ? text.charAt(0).toUpperCase() + text.slice(1) : text;
}

function word(part: MessagePart, wording: Wording): string {
  if (typeof part === 'string') return part;
  if ('row' in part) return wording.row?.(part.row) ?? `row ${part.row}`;
  if ('column' in part) {
    return (
      wording.column?.(part.column, part.name) ??
      `column ${part.name === undefined ? part.column : JSON.stringify(part.name)}`
    );
  }
  const value = typeof part.value === 'string' ? `'${part.value}'` : show(part.value);
  return (
    wording.option?.(part.option, part.value) ??
    (part.value === undefined ? part.option : `${part.option}: ${value}`)
  );
}

/** A short description of any value, for a message. */
export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (Array.isArray(value)) {
    const plain = value.length <= 4 && value.every((item) => typeof item !== 'object');
    return plain ? `[${value.map(show).join(', ')}]` : `an array of ${value.length}`;
  }
  if (typeof value === 'function') return 'a function';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
