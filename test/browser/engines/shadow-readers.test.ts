import { expect, it } from 'vitest';
import { openModule } from '../../support/browser.ts';
import { difference, openGame } from './game.ts';

it("drei's accumulated shadows, baked at Low, are there at High", async () => {
  const { run, until, set, draw } = await openGame<typeof import('./accumulative.page.tsx')>('accumulative.page.tsx', {
    expected: /THREE\.Clock/,
  });
  await run(({ quality, show }) => (quality.setTier('low'), show()));
  await until(({ kept }) => kept.bake?.count >= 4);
  await set({ 'r.QualityTier': 'high' });
  const { cells } = await draw();
  // The shadow is in the middle, and the corner is lit.
  expect(cells[3 * (6 * 12 + 6)]).toBeLessThan(128);
  expect(cells[3 * (10 * 12 + 10)]).toBeGreaterThan(240);
});

it("three's god rays keep the shadows that they are made of", async () => {
  const { run } = await openModule<typeof import('./godrays.page.ts')>('test/browser/engines/godrays.page.ts', {
    renderer: 'webgpu',
  });
  const [plain, low] = await run(async ({ drawRays }) => [await drawRays(false), await drawRays(true)]);
  expect(Math.max(...plain.cells) - Math.min(...plain.cells)).toBeGreaterThan(20);
  expect(difference(low, plain)).toBeLessThan(3);
});
