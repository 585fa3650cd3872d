import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { launchChromium } from '../../support/chromium.ts';
import { bundle, pageWith, serve } from '../../support/site.ts';

const browser = await launchChromium();
let site;

beforeAll(async () => {
  site = await serve({
    '/': pageWith('/page.js'),
    '/portal': '<iframe sandbox="allow-scripts" src="/"></iframe>',
    '/page.js': { body: await bundle('test/browser/core/page.ts'), headers: { 'access-control-allow-origin': '*' } },
  });
});
afterAll(() => (site.close(), browser.close()));

async function newProfile() {
  const context = await browser.createBrowserContext();
  onTestFinished(() => context.close());
  return context;
}

async function visit(page, path = '/') {
  await page.goto(site.url + path);
  await page.waitForFunction('globalThis.quality');
  return page;
}

const open = async (path?: string) => visit(await (await newProfile()).newPage(), path);
const bloomIn = (page) => page.evaluate("quality.cvar('r.Bloom').value");
const variantsIn = (page) => page.evaluate('quality.runtime.snapshot().selection.variants');

it('finds software rendering low, in a page and in a worker, and says so once', async () => {
  const page = await open();
  const expected = { tier: 'low', profile: 'Desktop_Low', reason: 'SwiftShader renders in software' };
  expect(await page.evaluate('quality.tier()')).toMatchObject(expected);
  expect(await page.evaluate('logged')).toEqual([expect.stringMatching(/^\[quality\] Tier low/)]);
  const inWorker = `new Promise((resolve) => new Worker('/page.js', { type: 'module' }).onmessage = ({ data }) => resolve(data))`;
  expect(await page.evaluate(inWorker)).toMatchObject(expected);
});

it('gives a phone its profile by model, and a scene within its budget', async () => {
  const page = await (await newProfile()).newPage();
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
  await visit(page);
  expect(await page.evaluate('quality.tier()')).toMatchObject({ profile: 'Mobile_Medium' });
  expect(await page.evaluate('quality.sceneSize({ clientWidth: 412, clientHeight: 915 })')).toEqual({
    width: 636,
    height: 1413,
    displayWidth: 1082,
    displayHeight: 2402,
  });
});

it('keeps a choice across a reload, and not a link', async () => {
  const page = await open('/?tier=epic');
  await page.evaluate("quality.player.set('r.Bloom', false)");
  expect(await page.evaluate('quality.tier().tier')).toBe('epic');
  await visit(page);
  expect([await bloomIn(page), await page.evaluate('quality.tier().tier')]).toEqual([false, 'low']);
});

it("follows another tab's choice", async () => {
  const context = await newProfile();
  const [one, other] = [await visit(await context.newPage()), await visit(await context.newPage())];
  await one.evaluate("quality.player.set('r.Bloom', false)");
  await expect.poll(() => bloomIn(other)).toBe(false);
});

it('runs in a sandboxed frame, and reports that it has no storage', async () => {
  const page = await (await newProfile()).newPage();
  await page.goto(`${site.url}/portal`);
  const frame = await page.waitForFrame(`${site.url}/`);
  await frame.waitForFunction('globalThis.quality');
  await frame.evaluate("quality.player.set('r.Bloom', false)");
  await expect.poll(() => bloomIn(frame)).toBe(false);
  expect(await frame.evaluate('logged')).toContainEqual(expect.stringContaining('could not be saved'));
});

it('follows the window to a 4K screen and back', async () => {
  const page = await open();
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
  await expect.poll(() => variantsIn(page)).toEqual(['Web_4K']);
  await moveTo(1, 1000);
  await expect.poll(() => variantsIn(page)).toEqual([]);
});

it('follows the charger', async () => {
  const page = await (await newProfile()).newPage();
  // No browser can be told to pull a charger, so this one part is a stand-in.
  await page.evaluateOnNewDocument(`
    globalThis.battery = Object.assign(new EventTarget(), { charging: false });
    navigator.getBattery = async () => battery;`);
  await visit(page);
  await expect.poll(() => variantsIn(page)).toEqual(['Web_Battery']);
  await page.evaluate("battery.charging = true; battery.dispatchEvent(new Event('chargingchange'))");
  await expect.poll(() => variantsIn(page)).toEqual([]);
});
