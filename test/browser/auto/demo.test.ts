import { afterAll, expect, test } from 'vitest';
import { median } from '../../bench/statistics.ts';
import { launchChromium } from '../../support/chromium.ts';
import { openDemo, serveDemo } from '../demo/demo-page.ts';

const site = await serveDemo();
const browser = await launchChromium();
afterAll(() => (site.close(), browser.close()));

/** Runs in the page. Makes the software renderer pass for a strong GPU, and keeps the time of each animation frame. */
function poseAsStrongGpu() {
  const UNMASKED_RENDERER = 0x9246;
  const context = WebGL2RenderingContext.prototype;
  const getParameter = Reflect.get(context, 'getParameter');
  context.getParameter = function (name) {
    return name === UNMASKED_RENDERER || name === this.RENDERER
      ? 'NVIDIA GeForce RTX 4070'
      : getParameter.call(this, name);
  };
  const frames: { time: number; governed: boolean }[] = [];
  Object.assign(window, { timeline: frames });
  requestAnimationFrame(function note(time) {
    requestAnimationFrame(note);
    if (typeof demo === 'object') frames.push({ time, governed: demo.snapshot().overrides.length > 0 });
  });
}

test('the demo, started too high on a software renderer, comes down by itself to a faster frame', async () => {
  async function newPage() {
    const page = await browser.newPage();
    await page.evaluateOnNewDocument(poseAsStrongGpu);
    return page;
  }
  const { page, errors } = await openDemo({ newPage }, site.url, { width: 640, height: 360 });
  await page.waitForFunction('timeline.filter((frame) => frame.governed).length > 40', { timeout: 100_000 });

  const { selection, overrides } = await page.evaluate(() => demo.snapshot());
  const frames = (await page.evaluate('timeline')) as { time: number; governed: boolean }[];
  const intervals = frames
    .slice(1)
    .map(({ time, governed }, index) => ({ governed, length: time - frames[index]!.time }));
  const typical = (governed: boolean) =>
    median(intervals.flatMap((one) => (one.governed === governed ? one.length : [])));
  expect(selection.own.tier).toBe('epic');
  expect(overrides).toContainEqual(
    expect.objectContaining({ layer: 'auto', reason: expect.stringMatching(/frames took \d+/) }),
  );
  expect(typical(true)).toBeLessThan(typical(false));
  expect(errors).toEqual([]);
});
