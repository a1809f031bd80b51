import { isList } from './data/forms.js';
import { plural, show, WhitenError } from './errors.js';

export const METHODS = [
  'center',
  'minmax',
  'standard',
  'robust',
  'maxabs',
  'rotate',
  'pca',
  'zca',
  'pca-cor',
  'zca-cor',
  'cholesky',
] as const;
export type Method = (typeof METHODS)[number];

/** The most features that whitening takes. Scalers have no limit. */
export const MAX_FEATURES = 8192;

export interface Options {
  /** Default `'zca'`. */
  method?: Method;
  /** Added to the standard deviation by `standard`, and to the eigenvalues by whitening. Default 0. */
  epsilon?: number;
  /** Variances are divided by n - ddof. Default 0. */
  ddof?: number;
  /** Keep this many axes. */
  components?: number;
  /** Keep the fewest axes that explain this fraction of the variance. */
  keepVariance?: number;
  /** Blend the covariance with a multiple of the identity. Default 0. */
  shrinkage?: number | 'ledoit-wolf' | 'oas';
  /** The target of `minmax`. Default [0, 1]. */
  range?: readonly number[];
  /** Hold the output of `minmax` inside its range. Default false. */
  clip?: boolean;
  /** What whitening does with a gap. Default `'error'`. */
  missing?: 'error' | 'skip' | 'mean';
  /** The data's relative rounding error, which decides rank and constancy. Default: that of the array type. */
  precision?: number;
  /** Kept in the model, for matching columns and for messages. */
  featureNames?: readonly string[];
  /** One non-negative frequency weight per sample. */
  weights?: ArrayLike<number>;
  /** Default `'columns'`: each row is a sample. */
  featuresIn?: 'columns' | 'rows';
}

/** The values at which an option asks for nothing. */
export const DEFAULTS: Readonly<Options> = Object.freeze({
  epsilon: 0,
  ddof: 0,
  shrinkage: 0,
  range: Object.freeze([0, 1]),
  clip: false,
  missing: 'error',
});

export type OptionName = keyof Options;
export type CheckedOptions = Options & { method: Method };

export interface MethodInfo {
  /** Whether the map mixes features. Scalers do not. */
  readonly whitening: boolean;
  /** Whether the outputs are principal components rather than the features. */
  readonly principal: boolean;
  /** Whether it works on the correlation rather than the covariance. */
  readonly correlation: boolean;
  readonly options: readonly OptionName[];
}

const COMMON: OptionName[] = ['method', 'featureNames', 'weights', 'featuresIn'];
const AXES: OptionName[] = ['components', 'keepVariance'];
const RIDGE: OptionName[] = ['epsilon', 'shrinkage'];

function scaler(...options: OptionName[]): MethodInfo {
  return { whitening: false, principal: false, correlation: false, options: [...COMMON, ...options] };
}

function whitener(...options: OptionName[]): MethodInfo {
  return { ...scaler('ddof', 'missing', 'precision', ...options), whitening: true };
}

const INFO: Record<Method, MethodInfo> = {
  center: scaler(),
  minmax: scaler('range', 'clip', 'precision'),
  standard: scaler('epsilon', 'ddof', 'precision'),
  robust: scaler('precision'),
  maxabs: scaler(),
  rotate: { ...whitener(...AXES), principal: true },
  pca: { ...whitener(...AXES, ...RIDGE), principal: true },
  zca: whitener(...AXES, ...RIDGE),
  'pca-cor': { ...whitener(...AXES, ...RIDGE), principal: true, correlation: true },
  'zca-cor': { ...whitener(...AXES, ...RIDGE), correlation: true },
  cholesky: whitener(...RIDGE),
};

const isNumber = (value: unknown): value is number => Number.isFinite(value);
const isFraction = (value: unknown): boolean => isNumber(value) && value >= 0 && value <= 1;
type Rule = [expected: string, holds: (value: unknown) => boolean];

function oneOf(values: readonly unknown[]): Rule {
  return [`one of ${values.join(', ')}`, (value) => values.includes(value)];
}

const NON_NEGATIVE: Rule = ['a number, 0 or more', (value) => isNumber(value) && value >= 0];

const RULES: Record<OptionName, Rule> = {
  method: oneOf(METHODS),
  epsilon: NON_NEGATIVE,
  ddof: NON_NEGATIVE,
  components: ['a whole number, 1 or more', (value) => Number.isInteger(value) && (value as number) >= 1],
  keepVariance: ['a fraction above 0 and up to 1', (value) => isFraction(value) && value !== 0],
  shrinkage: [
    'a number from 0 to 1, ledoit-wolf or oas',
    (value) => isFraction(value) || value === 'ledoit-wolf' || value === 'oas',
  ],
  range: [
    'two numbers, the lower first',
    (value) =>
      Array.isArray(value) &&
      value.length === 2 &&
      value.every(isNumber) &&
      isNumber(value[1] - value[0]) &&
      value[0] < value[1],
  ],
  clip: ['true or false', (value) => typeof value === 'boolean'],
  missing: oneOf(['error', 'skip', 'mean']),
  precision: ['a relative error from 0 to below 1', (value) => isFraction(value) && value !== 1],
  featureNames: [
    'an array of strings',
    (value) => Array.isArray(value) && Array.from(value).every((name) => typeof name === 'string'),
  ],
  weights: ['a list of numbers', isList],
  featuresIn: oneOf(['columns', 'rows']),
};

/** Options of single calls. `out` is checked where the shape of the result is known. */
const CALL_RULES: Record<string, Rule> = {
  ...RULES,
  out: ['anything', () => true],
  inverse: RULES.clip,
  workers: RULES.components,
  onProgress: ['a function', (value) => typeof value === 'function'],
  signal: ['an AbortSignal', (value) => typeof value === 'object' && value !== null && 'aborted' in value],
};

export function methodInfo(method: Method): MethodInfo {
  checkValue('method', method);
  return INFO[method];
}

function checkValue(option: string, value: unknown): void {
  const [expected, holds] = CALL_RULES[option];
  if (!holds(value))
    throw new WhitenError('option', { option }, ` must be ${expected}, but got ${show(value)}.`);
}

/** Checks an options object against the names that one call takes. Returns a copy without undefined values. */
export function checkCallOptions<Given extends object>(options: Given, allowed: readonly string[]): Given {
  if (typeof options !== 'object' || options === null || isList(options)) {
    throw new WhitenError('option', `Options must be an object, but got ${show(options)}.`);
  }
  const given: Record<string, unknown> = {};
  for (const [option, value] of Object.entries(options)) {
    if (value === undefined) continue;
    checkName(option, allowed);
    checkValue(option, value);
    given[option] = value;
  }
  return given as Given;
}

/** For adapters, whose own options the core has no rules for. */
export function checkOptionNames(options: object, allowed: readonly string[]): void {
  for (const [option, value] of Object.entries(options)) if (value !== undefined) checkName(option, allowed);
}

function checkName(option: string, allowed: readonly string[]): void {
  if (allowed.includes(option)) return;
  throw new WhitenError(
    'option',
    { option },
    ` is not an option here. The options are ${allowed.join(', ')}.`,
  );
}

export const OPTION_NAMES: readonly string[] = Object.freeze(Object.keys(RULES));

/** Validates options without data. Returns a copy with `method` filled in. */
export function checkOptions(options: Options = {}): CheckedOptions {
  const given = checkCallOptions(options, OPTION_NAMES);
  const method = given.method ?? 'zca';
  const [axes, otherAxes] = AXES.filter((option) => option in given);
  if (axes && !given.method) {
    throw new WhitenError(
      'option',
      { option: axes },
      ' needs a method: ',
      { option: 'method', value: 'pca' },
      ' narrows the output, and ',
      { option: 'method', value: 'zca' },
      ' keeps its width.',
    );
  }
  for (const option of Object.keys(given) as OptionName[]) {
    if (INFO[method].options.includes(option)) continue;
    const users = METHODS.filter((other) => INFO[other].options.includes(option));
    throw new WhitenError(
      'option',
      { option },
      ` is not used by ${method}. Leave it out, or choose a method that uses it: ${users.join(', ')}.`,
    );
  }
  if (otherAxes)
    throw new WhitenError(
      'option',
      { option: axes },
      ' and ',
      { option: otherAxes },
      ' both choose the axes. Give only one.',
    );
  if (given.featureNames) given.featureNames = checkDistinct(given.featureNames);
  if (given.range) given.range = Object.freeze([...given.range]);
  return { method, ...given };
}

function checkDistinct(names: readonly string[]): string[] {
  const seen = new Set<string>();
  for (const [column, name] of names.entries()) {
    if (seen.has(name))
      throw new WhitenError('columns', { column, name }, ' appears twice. Give each feature its own name.');
    seen.add(name);
  }
  return [...seen];
}

/** Checks the options against the number of features, before anything is allocated. */
export function checkWidth({ method, components, featureNames }: CheckedOptions, columns: number): void {
  if (columns === 0) throw new WhitenError('shape', 'The data has no columns.');
  if (INFO[method].whitening && columns > MAX_FEATURES) {
    throw new WhitenError(
      'limit',
      `Whitening takes up to ${MAX_FEATURES} features, and the data has ${columns}. Use a scaler or fewer features, or `,
      { option: 'featuresIn', value: 'rows' },
      ' if each row is a feature.',
    );
  }
  if (featureNames && featureNames.length !== columns) {
    throw new WhitenError(
      'columns',
      { option: 'featureNames' },
      ` has ${plural(featureNames.length, 'name')}, but the data has ${plural(columns, 'feature')}.`,
    );
  }
  if (components !== undefined && components > columns) {
    throw new WhitenError(
      'option',
      { option: 'components', value: components },
      ` is more than the data's ${plural(columns, 'feature')}.`,
    );
  }
}

/** Whether the options need all rows at once, so that a fitter refuses them. */
export function needsAllRows({ method, shrinkage }: Options): boolean {
  return method === 'robust' || shrinkage === 'ledoit-wolf';
}

/** Exact whitening magnifies pixels that hardly varied, so images get shrinkage unless the options say otherwise. */
export function imageOptions<Given extends Options>(options: Given): Given {
  const open = options.epsilon === undefined && options.shrinkage === undefined;
  return open && methodInfo(options.method ?? 'zca').options.includes('shrinkage')
    ? { ...options, shrinkage: 'oas' }
    : options;
}
