import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // Each of these has a configuration of its own.
    exclude: ['test/editor/**', 'test/platforms/**'],
    // Loading the core anew for each file would take longer than most files' tests, so no test may leave state behind.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    // With this set, each start of Node first reads all its certificates, which doubles its time. Tests stay on loopback.
    env: { NODE_EXTRA_CA_CERTS: '' },
    // By default one core is left idle, which on a runner with two is half of them.
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
