import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { bundle, pageWith } from '../../support/site.ts';
import { enter, hudOf, logOf, openConsole, openKit } from '../overlay/kit.ts';

// The globals of game.page.ts.
declare const quality, meter, link;

const { open } = await openKit({
  '/known': pageWith('/known.js'),
  '/known.js': await bundle('test/browser/audit/game.page.ts'),
  '/limits': pageWith('/limits.js'),
  '/limits.js': await bundle('test/browser/audit/limits.page.ts'),
  '/hud.png': { body: readFileSync('docs/images/hud.png'), headers: { 'content-type': 'image/png' } },
});

async function openGame(query: string, options?: { late: boolean }) {
  const page = await open(`/known?${query}`, options);
  await page.waitForFunction(() => 'quality' in globalThis);
  return page;
}

it('gives code the figures, the budgets and the named resources, without the overlay', async () => {
  const page = await openGame('meter&image', { late: true });
  await page.evaluate(() => quality.runtime.send({ type: 'emulate', emulation: { name: '', profile: 'Mobile_High' } }));
  expect(await page.evaluate(() => meter.read(quality, { frames: 3 }))).toMatchObject({
    frames: 3,
    drawCalls: 5,
    triangles: 10,
    memoryMiB: 5 + 8 / 1024,
    compiles: 0,
    overruns: [{ figure: 'drawCalls', value: 5, limit: 4, profile: 'Mobile', file: 'config.ini', line: 6 }],
  });
  expect(await page.evaluate(() => meter.resources())).toEqual([
    { kind: 'target', name: 'shadowMap', size: '1024×1024', format: 'RGBA8', bytes: 4 << 20 },
    { kind: 'target', name: 'depth attachment', size: '512×512', format: 'DEPTH24_STENCIL8', bytes: 1 << 20 },
    { kind: 'texture', name: 'hud.png', size: '64×32', format: 'RGBA', bytes: 8192 },
  ]);
  expect(await page.evaluate(() => [meter.read(), link(), link()][0])).toMatchObject({
    compiles: 2,
  });
});

it('answers with no figures when the page does not draw', async () => {
  const page = await openGame('meter&loop=never', { late: true });
  expect(await page.evaluate(() => meter.read(quality))).toMatchObject({ frames: 0, drawCalls: null, overruns: [] });
});

it('shows a figure over its budget in the HUD, and the resources and the passes in the console', async () => {
  const page = await openGame('');
  await openConsole(page);
  await enter(page, 'dp.Override Mobile_High | ListTextures 1');
  await expect.poll(() => hudOf(page)).toContain('DrawCalls is 5, over its budget of 4 (config.ini:6)');
  await expect.poll(() => logOf(page)).toMatch(/4.0 MiB +target +1024×1024 +RGBA8 +shadowMap\n5.0 MiB in 2 resources/);
  await enter(page, 'ProfileGPU');
  await expect.poll(() => logOf(page)).toMatch(/1 pass: 5 draws, 10 triangles[^]*Scene +canvas +\d+×\d+ +0.0\d +5 +10/);
  expect(await hudOf(page)).not.toContain('Budgets follow');
  await enter(page, 'dp.Override Mobile_Low');
  await expect.poll(() => hudOf(page)).not.toContain('budget');
  await enter(page, 'tier high');
  await expect
    .poll(() => hudOf(page))
    .toMatch(/budget of 4 .*\nBudgets follow the profile, Mobile_Low, and not the high tier/);
});

it('says what a limit took from a texture, and why a target keeps its size', async () => {
  const page = await open('/limits');
  await page.waitForFunction(() => 'quality' in globalThis);
  await openConsole(page);
  await enter(page, 'r.MaxTextureSize 256 | r.ScreenPercentage 50 | stat memory');
  await expect.poll(() => hudOf(page)).toContain('1024×1024 keeps its size: it is a shadow map.');
  await expect.poll(() => hudOf(page)).toMatch(/Textures\s*341/);
  await enter(page, 'ListTextures');
  await expect.poll(() => logOf(page)).toMatch(/texture +256×256 of 512×512/);
});
