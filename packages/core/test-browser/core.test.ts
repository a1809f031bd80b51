import { readFileSync } from 'node:fs';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../../../scripts/chromium.js';
import { A, expectClose, Z } from '../test/support.js';

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
}, 60_000);
afterAll(() => browser.close());

/** Runs a module that logs one JSON object, in a page that is served the built files as they are. */
async function inPage(script, policy) {
  const page = await browser.newPage();
  await page.route('http://127.0.0.1/**', (route) => {
    const path = new URL(route.request().url()).pathname;
    if (path === '/') {
      const headers = policy ? { 'content-security-policy': policy } : {};
      return route.fulfill({
        contentType: 'text/html',
        headers,
        body: '<script type="module" src="/main.js"></script>',
      });
    }
    const body = path === '/main.js' ? script : readFileSync(new URL(`../dist/esm${path}`, import.meta.url));
    return route.fulfill({ contentType: 'text/javascript', body });
  });
  const logged = page.waitForEvent('console', (message) => message.text().startsWith('{'));
  await page.goto('http://127.0.0.1/');
  return JSON.parse((await logged).text());
}

const LARGE =
  'const data = { data: Float64Array.from({ length: 3e6 }, (_, i) => Math.sin(i * i)), shape: [1e5, 30] };';

test('whitens on the main thread and on workers, with no cross-origin isolation', {
  timeout: 60_000,
}, async () => {
  const result = await inPage(`
    import { distanceFromWhite, fitTransform } from '/index.js';
    import { fitAsync, transformAsync } from '/async.js';
    ${LARGE}
    const white = await transformAsync(await fitAsync(data), data);
    console.log(JSON.stringify({ z: fitTransform(${JSON.stringify(A)}), isolated: crossOriginIsolated, ...distanceFromWhite(white) }));`);
  expectClose(result.z, Z);
  expect(result.isolated).toBe(false);
  expectClose([result.distance, result.trace], [0, 30], 1e-12);
});

test('under a strict content security policy the errors name the fix', { timeout: 60_000 }, async () => {
  const result = await inPage(
    `import { fitTransform } from '/index.js';
    import { fitAsync } from '/async.js';
    ${LARGE}
    const messageOf = (run) => Promise.resolve().then(run).catch((error) => error.message);
    console.log(JSON.stringify({
      scaled: fitTransform([1, 3], { method: 'standard' }),
      kernels: await messageOf(() => fitTransform([1, 3])),
      workers: await messageOf(() => fitAsync(data)),
    }));`,
    "script-src 'self'",
  );
  expect(result.scaled).toEqual([-1, 1]);
  expect(result.kernels).toContain("'wasm-unsafe-eval'");
  expect(result.workers).toContain('worker-src');
});
