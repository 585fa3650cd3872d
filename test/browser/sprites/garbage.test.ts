import { expect, test } from 'vitest';
import { host, newPage } from '../../support/browser.ts';
import { garbageScript, heapBytesPerFrame, playFrames } from './garbage.ts';

test('a warmed-up frame allocates nothing, from however many call sites', async () => {
  const site = await host({ '/': '<!doctype html>', '/garbage.js': await garbageScript() });
  const page = await newPage();
  await page.goto(site.url);

  await playFrames(page, 500);
  // V8 optimises in the background, at its own pace.
  await expect.poll(() => heapBytesPerFrame(page, 100), { timeout: 90_000 }).toBe(0);
  expect(await heapBytesPerFrame(page, 100, 10)).toBeGreaterThanOrEqual(40);
});
