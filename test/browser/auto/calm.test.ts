import { launch, type Browser } from 'puppeteer-core';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import type { Runtime } from '../../../core/kernel/runtime/runtime.ts';
import { launchChromium } from '../../support/chromium.ts';
import { openDisplay } from '../../support/display.ts';
import { browserPath } from '../../support/install-browsers.ts';
import { bundle, pageWith, serve } from '../../support/site.ts';
import { launchWebKit } from '../../support/webkit.ts';

const routes = { '/idle': pageWith('/idle.js'), '/idle.js': await bundle('test/browser/auto/idle.page.ts') };
const site = await serve(routes, 'dist/demo');
afterAll(() => site.close());

const SIZE = { width: 640, height: 360 };

async function tabIn(browser: Browser) {
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  return { goto: (url: string) => page.goto(url), evaluate: (code: string | (() => unknown)) => page.evaluate(code) };
}

const chromium = async () => tabIn(await launchChromium({ defaultViewport: SIZE }));

const firefox =
  (prefs = {}) =>
  async () => {
    const { env, close } = await openDisplay();
    onTestFinished(close);
    const extraPrefsFirefox = { 'webgl.force-enabled': true, ...prefs };
    const executablePath = await browserPath('firefox');
    return tabIn(await launch({ browser: 'firefox', executablePath, env, extraPrefsFirefox, defaultViewport: SIZE }));
  };

async function webKit() {
  const browser = await launchWebKit(SIZE);
  onTestFinished(() => browser.close().then(() => {}));
  return browser;
}

test.each([
  ['Chromium', chromium, ''],
  ['WebKit', webKit, ''],
  ['Firefox at 56 Hz', firefox({ 'layout.frame_rate': 56 }), ''],
  ['Firefox at 75 Hz, capped at 60', firefox({ 'layout.frame_rate': 75 }), '?t.MaxFPS=60'],
  ['Firefox, resisting fingerprinting', firefox({ 'privacy.resistFingerprinting': true }), ''],
])('an idle page is never lowered in %s', async (_, open, query) => {
  const tab = await open();
  await tab.goto(`${site.url}/idle${query}`);
  await expect
    .poll(() => tab.evaluate('window.idle?.frames'), { timeout: 60_000, interval: 1000 })
    .toBeGreaterThan(600);
  expect(await tab.evaluate('idle.lowered')).toEqual([]);
  expect(await tab.evaluate('idle.status().running')).toBe(true);
});

test("a game's own timer query runs undisturbed by Auto's", async () => {
  const tab = await chromium();
  await tab.goto(`${site.url}/idle`);
  await tab.evaluate(`window.seen = { besideAutos: 0, errors: 0 };
    idle.draw = (gl) => {
      const { TIME_ELAPSED_EXT: TIME } = gl.getExtension('EXT_disjoint_timer_query_webgl2');
      if (gl.getQuery(TIME, gl.CURRENT_QUERY)) seen.besideAutos++;
      gl.beginQuery(TIME, gl.createQuery());
      gl.endQuery(TIME);
      if (gl.getError()) seen.errors++;
    }`);
  await expect.poll(() => tab.evaluate('seen.besideAutos')).toBeGreaterThan(5);
  expect(await tab.evaluate('seen.errors')).toBe(0);
});

/** Runs in the page, and returns whether the demo has started. Notes each apply in which Auto moved something. */
function noteChanges() {
  const [game] = (Reflect.get(window, Symbol.for('cvarcade.games'))?.games ?? []) as Runtime[];
  const noted: string[][] = [];
  game?.watch((changes) => {
    const moved = changes.filter(({ cause }) => cause?.layer === 'auto').map(({ name }) => name);
    if (moved.length) noted.push(moved);
  });
  Object.assign(window, { noted, game, began: performance.now() });
  return !!game;
}

test.each([
  ['Chromium', chromium],
  ['WebKit', webKit],
  ['Firefox', firefox()],
])('the demo’s first half minute is calm in %s', async (_, open) => {
  const tab = await open();
  await tab.goto(site.url);
  await expect.poll(() => tab.evaluate(noteChanges)).toBe(true);
  await expect
    .poll(() => tab.evaluate('performance.now() - began'), { timeout: 60_000, interval: 1000 })
    .toBeGreaterThan(30_000);
  const noted = (await tab.evaluate('noted')) as string[][];
  expect(await tab.evaluate('game.stats.get("game").frames')).toBeGreaterThan(30);
  // The benchmark holds the mean to 8. One visit, where the renderer sits on the edge of the budget, can go over that.
  expect(noted.length, JSON.stringify(noted)).toBeLessThanOrEqual(12);
  expect(noted.filter((names) => names.some((name) => name.startsWith('sg.'))).length).toBeLessThanOrEqual(3);
});
