import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    dir: 'test-e2e',
    fileParallelism: false,
    testTimeout: 180_000,
    hookTimeout: 600_000,
    expect: { poll: { timeout: 60_000, interval: 100 } },
    projects: ['node', 'web'].map((host) => ({
      extends: true,
      test: { name: host, env: { HOST_KIND: host } },
    })),
  },
});
