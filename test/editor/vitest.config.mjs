import { defineConfig } from 'vitest/config';

// The tests that work the packaged extension with keys and clicks. One at a time, as `test:hosts` runs beside them.
export default defineConfig({
  test: {
    include: ['test/editor/*.test.ts'],
    globalSetup: 'test/editor/package.ts',
    fileParallelism: false,
    testTimeout: 180_000,
    hookTimeout: 600_000,
    expect: { poll: { timeout: 45_000, interval: 100 } },
  },
});
