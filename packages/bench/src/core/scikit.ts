import { spawn, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import type { Flat } from '@whiten/core';
import type { Contender } from '../race.js';
import type { Result } from './checks.js';

export interface Scikit {
  /** Hands Python the data, which then stays in its memory. */
  load(data: Flat<Float32Array | Float64Array>): Promise<void>;
  /** Fit and transform with one of the estimators of scikit.py. The result is fetched only for the check. */
  contender(name: string, estimator: string, check: (result: Result) => void): Contender<Result>;
  close(): void;
}

/** Starts scikit-learn, on one thread, in the Python named by $PYTHON or in python3. Undefined if it is not there. */
export function startScikit(): Scikit | undefined {
  const python = process.env.PYTHON ?? 'python3';
  // These variables pin OpenBLAS to an older, slower kernel.
  const { OPENBLAS_CORETYPE: _core, OPENBLAS_L2_SIZE: _cache, ...env } = process.env;
  const probe = spawnSync(python, ['-c', 'import sklearn; print(sklearn.__version__)'], {
    env,
    encoding: 'utf8',
  });
  console.log(
    probe.status === 0
      ? `scikit-learn ${probe.stdout.trim()}`
      : 'No scikit-learn: set PYTHON to a Python that has it.',
  );
  if (probe.status !== 0) return undefined;

  const child = spawn(python, [fileURLToPath(new URL('scikit.py', import.meta.url))], {
    env,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const replies = createInterface(child.stdout)[Symbol.asyncIterator]();
  const folder = mkdtempSync(join(tmpdir(), 'whiten-scikit-'));
  const file = join(folder, 'values');
  const ask = async (request: object): Promise<void> => {
    child.stdin.write(`${JSON.stringify(request)}\n`);
    if ((await replies.next()).done) throw new Error('Python stopped.');
  };
  let shape: Flat['shape'];
  return {
    load(flat) {
      shape = flat.shape;
      writeFileSync(file, flat.data);
      return ask({ load: file, dtype: flat.data instanceof Float32Array ? 'float32' : 'float64', shape });
    },
    contender: (name, estimator, check) => ({
      name: `scikit-learn ${name}`,
      run: () => ask({ fit: estimator }).then(() => []),
      async check() {
        await ask({ save: file });
        check({ data: new Float64Array(new Uint8Array(readFileSync(file)).buffer), shape });
      },
    }),
    close() {
      child.stdin.end();
      rmSync(folder, { recursive: true });
    },
  };
}
