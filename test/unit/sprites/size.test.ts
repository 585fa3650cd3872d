import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { bundle } from '../../support/site.ts';

test('the batcher is at most 10 kB, minified and gzipped', async () => {
  expect(gzipSync(await bundle('core/sprites/index.ts', { minify: true })).length).toBeLessThanOrEqual(10_000);
});
