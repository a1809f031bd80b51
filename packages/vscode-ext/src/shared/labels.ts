import type { Method } from '@whiten/core';

export const METHOD_LABELS: Record<Method, { name: string; about: string }> = {
  zca: { name: 'ZCA', about: 'Uncorrelated, unit variance, and as close to the original as possible.' },
  pca: { name: 'PCA', about: 'Principal components, each scaled to unit variance.' },
  'zca-cor': {
    name: 'ZCA on correlations',
    about: 'ZCA after standardizing: for columns in different units.',
  },
  'pca-cor': {
    name: 'PCA on correlations',
    about: 'PCA after standardizing: for columns in different units.',
  },
  cholesky: { name: 'Cholesky', about: 'Each column less what the earlier ones predict, at unit variance.' },
  rotate: { name: 'PCA rotation', about: 'Principal components, uncorrelated but not scaled.' },
  standard: { name: 'Standardize', about: 'Each column at mean 0 and standard deviation 1.' },
  minmax: { name: 'Min-max', about: 'Each column stretched to fill a range.' },
  robust: { name: 'Robust', about: 'Each column less its median, over its interquartile range.' },
  maxabs: { name: 'Max-abs', about: 'Each column over its largest absolute value.' },
  center: { name: 'Centre', about: 'Each column less its mean.' },
};

interface Control {
  label: string;
  choices?: readonly (readonly [value: string | number | boolean, label: string])[];
}

/** The preview's controls, by the option that each sets. Messages name options by these labels. */
export const CONTROLS = {
  method: { label: 'Method' },
  epsilon: { label: 'Epsilon' },
  components: { label: 'Components' },
  range: { label: 'Range' },
  digits: { label: 'Digits' },
  columns: { label: 'Columns' },
  exclude: { label: 'Columns' },
  ddof: {
    label: 'ddof',
    choices: [
      [0, '0 (n)'],
      [1, '1 (n − 1)'],
    ],
  },
  missing: {
    label: 'Missing values',
    choices: [
      ['error', 'Stop'],
      ['skip', 'Skip sample'],
      ['mean', 'Use mean'],
    ],
  },
  delimiter: {
    label: 'Delimiter',
    choices: [
      [',', 'Comma'],
      ['\t', 'Tab'],
      [';', 'Semicolon'],
      ['|', 'Pipe'],
      [' ', 'Spaces'],
      ['，', 'Wide comma'],
    ],
  },
  decimal: {
    label: 'Decimal mark',
    choices: [
      ['.', 'Point'],
      [',', 'Comma'],
    ],
  },
  header: {
    label: 'Header',
    choices: [
      [true, 'Yes'],
      [false, 'No'],
    ],
  },
  featuresIn: {
    label: 'Features in',
    choices: [
      ['columns', 'Columns'],
      ['rows', 'Rows'],
    ],
  },
} as const satisfies Record<string, Control>;

/** Words an option of the core or of the reader as its control: `“Missing values: Use mean”`. */
export function wordOption(name: string, value?: unknown): string {
  const { label, choices }: Control = Object.hasOwn(CONTROLS, name)
    ? CONTROLS[name as keyof typeof CONTROLS]
    : { label: name };
  if (value === undefined || label === CONTROLS.columns.label) return `“${label}”`;
  const choice =
    name === 'method' ? METHOD_LABELS[value as Method]?.name : choices?.find(([v]) => v === value)?.[1];
  return `“${label}: ${choice ?? String(value)}”`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
