/** A seeded source of standard normal numbers. */
export function normals(seed: number): () => number {
  let state = seed;
  const uniform = (): number => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}

/** Row-major data in which each column leans on its neighbour and on a shared factor, with its own scale and mean. */
export function correlated(rows: number, columns: number, seed = 1): Float64Array {
  const normal = normals(seed);
  const scales = Array.from({ length: columns }, () => Math.exp(normal() / 2));
  const means = Array.from({ length: columns }, () => 3 * normal());
  const data = new Float64Array(rows * columns);
  for (let i = 0; i < rows; i++) {
    const shared = normal() / 2;
    let value = normal();
    for (let j = 0; j < columns; j++) {
      value = 0.7 * value + normal();
      data[i * columns + j] = (value + shared) * scales[j] + means[j];
    }
  }
  return data;
}

export function toRows(data: Float64Array | Float32Array, columns: number): number[][] {
  return Array.from({ length: data.length / columns }, (_, i) =>
    Array.from(data.subarray(i * columns, (i + 1) * columns)),
  );
}

export function flat<Values>(
  data: Values,
  rows: number,
  columns: number,
): { data: Values; shape: [number, number] } {
  return { data, shape: [rows, columns] };
}

export function shapeName(rows: number, columns: number): string {
  return `${rows.toLocaleString('en')} x ${columns.toLocaleString('en')}`;
}
