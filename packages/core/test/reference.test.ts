import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createFitter, fit, needsAllRows } from '../src/index.js';
import { expectClose } from './support.js';

const folder = new URL('fixtures/reference/', import.meta.url);

describe.each(readdirSync(folder))('%s, evaluated at 120 digits', (file) => {
  const { data, probes, cases, tolerance } = JSON.parse(readFileSync(new URL(file, folder), 'utf8'));
  for (const { options, expected, rank } of cases) {
    test(JSON.stringify(options), () => {
      const models = [fit(data, options)];
      if (!needsAllRows(options)) models.push(createFitter(options).add(data).finish());
      for (const model of models) {
        expect(model.rank).toBe(rank);
        expectClose(model.transform(probes), expected, tolerance);
      }
    });
  }
});
