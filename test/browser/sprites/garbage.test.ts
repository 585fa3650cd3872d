import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../support/chromium.ts';
import { serve } from '../../support/site.ts';
import { garbageScript, heapBytesPerFrame, playFrames } from './garbage.ts';

test('a warmed-up frame allocates nothing, from however many call sites', async () => {
  const site = await serve({ '/': '<!doctype html>', '/garbage.js': await garbageScript() });
  onTestFinished(() => site.close());
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(site.url);

  await playFrames(page, 500);
  // V8 optimises in the background, at its own pace.
  await expect.poll(() => heapBytesPerFrame(page, 100), { timeout: 90_000 }).toBe(0);
  expect(await heapBytesPerFrame(page, 100, 10)).toBeGreaterThanOrEqual(40);
});
