import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { cleanUp } from '../../support/cleanup.ts';
import { openDemo, serveDemo } from '../demo/demo-page.ts';
import { asIfOn } from './as-if-on.ts';
import { sharedExtension } from './light-game.ts';
import { drive, rowOf, typeInConsole } from './panel.ts';

const [site, chromium] = await Promise.all([serveDemo(), sharedExtension()]);
cleanUp(() => site.close());

test('cvars typed in the console change the picture, and the real panel says why and edits them', async () => {
  const demo = await openDemo(chromium.browser, `${site.url}/?tier=high`, { width: 320, height: 200 });
  onTestFinished(() => demo.page.close());
  await demo.run('game.Pause');
  // A still picture needs few frames, and DevTools needs the processor.
  await demo.set({ 't.MaxFPS': 4 });
  const picture = async () => (await demo.frame()).picture;
  const high = await picture();
  expect(await picture()).toBe(high);

  await typeInConsole(demo.page, ['sg.ShadowQuality 0']);
  await expect.poll(picture).not.toBe(high);
  const shadowless = await picture();
  await typeInConsole(demo.page, ['r.DetailMode 1']);
  await expect.poll(picture).not.toBe(shadowless);

  const panel = drive(await chromium.openPanel(demo.page));
  await panel.expand('r.DetailMode');
  expect(await panel.frame.title()).toBe('Scalability');
  expect(await panel.texts('.chip')).toEqual(expect.arrayContaining(['ShadowQuality@0', 'EffectsQuality@2']));

  const lines = readFileSync('demo-game/config/DefaultScalability.ini', 'utf8').split('\n');
  const line = lines.indexOf('r.DetailMode=2', lines.indexOf('[EffectsQuality@2]')) + 1;
  await expect
    .poll(() => panel.texts(`${rowOf('r.DetailMode')} li`))
    .toEqual([
      'r.DetailMode = 1 Console ×',
      `r.DetailMode = 2 Scalability EffectsQuality@2 DefaultScalability.ini:${line} Level chosen by tier high, picked by the link`,
      'r.DetailMode = 2 Default',
    ]);
  expect(await panel.texts(`${rowOf('r.DetailMode')} s`)).toEqual(['r.DetailMode = 2', 'r.DetailMode = 2']);

  await panel.edit('r.DetailMode', '2');
  await expect.poll(picture).toBe(shadowless);
  expect(await demo.entry('r.DetailMode')).toMatchObject({ value: 2, layer: 'console' });
  await panel.press('Unset sg.ShadowQuality');
  await expect.poll(picture).toBe(high);
  expect(demo.errors).toEqual([]);
});

test('the demo, started too high on software rendering, comes down by itself, and the panel says why', async () => {
  const demo = await openDemo(asIfOn('NVIDIA GeForce RTX 4070', chromium.browser), site.url, {
    width: 1120,
    height: 630,
  });
  onTestFinished(() => demo.page.close());
  expect(await demo.page.evaluate(() => window.demo.snapshot().selection.own.tier)).toBe('epic');
  // Software rendering never gets near 60 frames a second at this size, so something has to go.
  await demo.page.waitForFunction(() => window.demo.snapshot().overrides.some(({ layer }) => layer === 'auto'), {
    timeout: 60_000,
  });

  const panel = drive(await chromium.openPanel(demo.page));
  await panel.press('Timeline');
  await expect.poll(() => panel.text('.reason')).toMatch(/Lowered.* ms/);

  await panel.press('Cvars');
  await panel.choose('Layer', 'auto');
  // The governor is still at work, so the row and its reason may change at any time.
  const showsTheReason = async () => {
    const [name] = await panel.texts('[aria-expanded=true]');
    if (!name) return panel.click('.twisty');
    const { reason } = await demo.entry(name);
    return reason !== undefined && (await panel.text('.stack li:first-child')).includes(reason);
  };
  await expect.poll(showsTheReason).toBe(true);
});
