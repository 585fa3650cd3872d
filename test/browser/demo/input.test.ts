import { expect, test } from 'vitest';
import { host, newPage } from '../../support/browser.ts';
import { afterDoubleTap } from '../settings/double-tap.ts';
import { openDemo } from './demo-page.ts';

const site = await host({}, 'dist/demo');

async function open(isMobile: boolean) {
  const game = await openDemo({ newPage }, `${site.url}/?tier=low`, {
    width: 360,
    height: 480,
    hasTouch: isMobile,
    isMobile,
  });
  return { ...game, textOf: (selector: string) => game.page.$eval(selector, (element) => element.textContent) };
}

test('a tap of three fingers leaves the game alone, and a second finger does not stop the first', async () => {
  const { page, frame, figures, textOf } = await open(true);
  const input = await page.createCDPSession();
  const touchPoints = [100, 150, 200].map((x, id) => ({ x, y: 200, id }));
  await input.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
  await input.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await frame();
  expect(await textOf('#caption')).toContain('take over');

  const finger = await page.touchscreen.touchStart(180, 200);
  await (await page.touchscreen.touchStart(50, 100)).end();
  await expect.poll(() => textOf('#caption')).toBe('');
  const { shipX } = await figures();
  await finger.move(shipX > 0 ? 90 : 270, 200);
  await expect.poll(async () => Math.abs((await figures()).shipX - shipX)).toBeCloseTo(182, 0);
});

test("the cutscene's words are clear of Settings on an upright phone", async () => {
  const { page, textOf } = await open(true);
  await page.tap('#open-menu');
  await page.waitForSelector('dialog[open]');
  await afterDoubleTap();
  await page.tap('button[value="Cutscene"]');
  await expect.poll(() => textOf('#caption')).toContain('Harbour');
  const [caption, button] = await Promise.all(
    ['#caption', '#open-menu'].map(async (one) => (await page.$(one))!.boundingBox()),
  );
  expect(caption!.y + caption!.height).toBeLessThan(button!.y);
});

test('Nova works on the opening screen, and leaves Space to the ship', async () => {
  const { page, textOf } = await open(false);
  await expect.poll(() => textOf('#novas')).toMatch(/\d/);
  const novas = Number(await textOf('#novas'));
  await page.click('#nova');
  await expect.poll(() => textOf('#novas')).toBe(`${novas - 1}`);
  expect(await page.evaluate(() => document.activeElement === document.body)).toBe(true);
});
