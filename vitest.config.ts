import { defineConfig } from 'vitest/config';
import { alias } from './test/support/alias.ts';

export default defineConfig({
  resolve: { alias },
  test: {
    // Software rendering keeps two cores busy, so a second browser would only slow the first.
    fileParallelism: false,
    expect: { poll: { timeout: 20_000, interval: 100 } },
    projects: [
      { extends: true, test: { name: 'unit', include: ['test/unit/**/*.test.ts'], testTimeout: 60_000 } },
      {
        extends: true,
        test: {
          name: 'browser',
          include: ['test/browser/**/*.test.ts'],
          globalSetup: 'test/support/setup.ts',
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
    ],
  },
});
