/** A number for the eye: a few significant digits, with an exponent if it is tiny or `large`. */
export function brief(value: number | null | undefined, digits = 4, large = 1e6): string {
  if (value === null || value === undefined) return '–';
  const size = Math.abs(value);
  const text =
    size !== 0 && (size < 1e-3 || size >= large)
      ? value.toExponential(digits - 2).replace(/\.?0*e\+?/, 'e')
      : String(Number(value.toPrecision(digits)));
  return text.replaceAll('-', '−');
}

export function shorten(name: string, length: number): string {
  return name.length > length ? `${name.slice(0, length - 1)}…` : name;
}
