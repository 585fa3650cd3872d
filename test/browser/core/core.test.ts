import type { Frame, Page } from 'puppeteer-core';
import { expect, it } from 'vitest';
import { exportsOf, host, newPage } from '../../support/browser.ts';
import { bundle, pageWith } from '../../support/site.ts';

const site = await host({
  '/': pageWith('/page.js'),
  '/portal': '<iframe sandbox="allow-scripts" src="/"></iframe>',
  '/page.js': { body: await bundle('test/browser/core/page.ts'), headers: { 'access-control-allow-origin': '*' } },
});

function gameIn(place: Page | Frame) {
  const { run } = exportsOf<typeof import('./page.ts')>(place);
  return {
    run,
    tier: () => run(({ quality }) => quality.tier()),
    logged: () => run(({ logged }) => logged),
    variants: () => run(({ quality }) => quality.runtime.snapshot().selection.variants),
    bloom: () => run(({ quality }) => quality.cvar('r.Bloom').value),
    turnBloomOff: () => run(({ quality }) => quality.player.set('r.Bloom', false)),
  };
}

async function visit(page: Page, path = '/') {
  await page.goto(site.url + path);
  const game = gameIn(page);
  await game.run(() => {});
  return game;
}

it('finds software rendering low, in a page and in a worker, and says so once', async () => {
  const game = await visit(await newPage());
  const expected = { tier: 'low', profile: 'Desktop_Low', reason: 'SwiftShader renders in software' };
  expect(await game.tier()).toMatchObject(expected);
  expect(await game.logged()).toEqual([expect.stringMatching(/^\[quality\] Tier low/)]);
  const inWorker = () =>
    new Promise((resolve) => {
      new Worker('/page.js', { type: 'module' }).onmessage = ({ data }) => resolve(data);
    });
  expect(await game.run(inWorker)).toMatchObject(expected);
});

it('gives a phone its profile by model, and a scene within its budget', async () => {
  const page = await newPage();
  await page.setViewport({ width: 412, height: 915, deviceScaleFactor: 2.625, isMobile: true, hasTouch: true });
  await page.setUserAgent({
    userAgent: 'Mozilla/5.0 (Linux; Android 10; K) Mobile Safari/537.36',
    userAgentMetadata: {
      model: 'SM-A546B',
      mobile: true,
      platform: 'Android',
      platformVersion: '14',
      architecture: '',
    },
  });
  const game = await visit(page);
  expect(await game.tier()).toMatchObject({ profile: 'Mobile_Medium' });
  expect(await game.run(({ quality }) => quality.sceneSize({ clientWidth: 412, clientHeight: 915 }))).toEqual({
    width: 636,
    height: 1413,
    displayWidth: 1082,
    displayHeight: 2402,
  });
});

it('keeps a choice across a reload, and not a link', async () => {
  const page = await newPage();
  const linked = await visit(page, '/?tier=epic');
  await linked.turnBloomOff();
  expect(await linked.tier()).toMatchObject({ tier: 'epic' });
  const reloaded = await visit(page);
  expect([await reloaded.bloom(), (await reloaded.tier()).tier]).toEqual([false, 'low']);
});

it("follows another tab's choice", async () => {
  const page = await newPage();
  const [one, other] = [await visit(page), await visit(await page.browserContext().newPage())];
  await one.turnBloomOff();
  await expect.poll(other.bloom).toBe(false);
});

it('runs in a sandboxed frame, and reports that it has no storage', async () => {
  const page = await newPage();
  await page.goto(`${site.url}/portal`);
  const game = gameIn(await page.waitForFrame(`${site.url}/`));
  await game.turnBloomOff();
  await expect.poll(game.bloom).toBe(false);
  expect(await game.logged()).toContainEqual(expect.stringContaining('could not be saved'));
});

it('follows the window to a 4K screen and back', async () => {
  const page = await newPage();
  const game = await visit(page);
  const session = await page.createCDPSession();
  const moveTo = (deviceScaleFactor: number, width: number) =>
    session.send('Emulation.setDeviceMetricsOverride', {
      width,
      height: 600,
      screenWidth: 1920,
      screenHeight: 1080,
      deviceScaleFactor,
      mobile: false,
    });
  await moveTo(2, 900);
  await expect.poll(game.variants).toEqual(['Web_4K']);
  await moveTo(1, 1000);
  await expect.poll(game.variants).toEqual([]);
});

it('follows the charger', async () => {
  const page = await newPage();
  // No browser can be told to pull a charger, so this one part is a stand-in.
  await page.evaluateOnNewDocument(() => {
    globalThis.battery = Object.assign(new EventTarget(), { charging: false });
    navigator.getBattery = async () => battery;
  });
  const game = await visit(page);
  await expect.poll(game.variants).toEqual(['Web_Battery']);
  await page.evaluate(() => Object.assign(battery, { charging: true }).dispatchEvent(new Event('chargingchange')));
  await expect.poll(game.variants).toEqual([]);
});
