import { defineConfig } from 'vitest/config';
import { alias } from './test/support/alias.ts';

const SLOW = 'test/**/*.slow.test.ts';
/** It runs `npm start`, whose build empties `dist` under any test that runs beside it. */
const REBUILDS = 'test/browser/extension/tooling.test.ts';
const ON_EVERY_VERSION =
  'test/browser/engines/{babylon,babylon-meshes,harm,own-values,phaser,pictures,pixi,three,three-meshes}.test.ts';

/** A worker keeps its modules, so its files share their browsers and bundles. A page's start leaves a core free for a second. */
const inBrowser = {
  isolate: false,
  maxWorkers: 2,
  sequence: { groupOrder: 1 },
  globalSetup: 'test/support/setup.ts',
  setupFiles: 'test/support/after-file.ts',
  testTimeout: 120_000,
  hookTimeout: 120_000,
};

export default defineConfig({
  resolve: { alias },
  test: {
    expect: { poll: { timeout: 20_000, interval: 50 } },
    projects: [
      { name: 'unit', include: ['test/unit/**/*.test.ts'], exclude: [SLOW], maxWorkers: '100%', testTimeout: 60_000 },
      { name: 'browser', include: ['test/browser/**/*.test.ts'], exclude: [SLOW, REBUILDS], ...inBrowser },
      { name: 'tooling', include: [REBUILDS], testTimeout: 120_000, sequence: { groupOrder: 2 } },
      { name: 'slow', include: [SLOW, ON_EVERY_VERSION], provide: { oldestEngines: true }, ...inBrowser },
    ].map((test) => ({ extends: true, test })),
  },
});
