import process from 'node:process';
import { defineConfig } from 'vitest/config';

// `npm run fuzz`: the property tests, for far longer than `npm test` gives them.
export default defineConfig({
  test: {
    include: ['test/fuzz/*.test.ts', 'test/**/properties.test.ts'],
    env: { FUZZ_RUNS: process.env.FUZZ_RUNS ?? '120000' },
    testTimeout: 0,
  },
});
