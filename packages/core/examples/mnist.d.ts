declare module 'mnist' {
  /** For each digit, its 28 x 28 images one after another. */
  const digits: Record<number, { raw: number[]; length: number }>;
  export default digits;
}
