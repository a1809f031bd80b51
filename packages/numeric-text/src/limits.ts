export const LIMITS = {
  /** Characters in a text that is read whole. */
  textLength: 40_000_000,
  /** Cells, or values and brackets, in such a text. Short ones cost far more memory than their characters. */
  values: 5_000_000,
  /** Characters in one record of a streamed text, and in one quoted cell. */
  lineLength: 1_000_000,
  /** Brackets inside brackets. */
  depth: 64,
} as const;

/** Formats are recognised from this many characters at the start of a text. */
export const SAMPLE_LENGTH = 65_536;
