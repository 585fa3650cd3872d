import type { Frame, Page } from 'puppeteer-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from '../../support/chromium.ts';
import { bundle, pageWith, serve } from '../../support/site.ts';

type Place = Page | Frame;

export const script = async (name: string) => ({
  body: await bundle(`test/browser/overlay/${name}.page.ts`),
  headers: { 'access-control-allow-origin': '*' },
});

/** A browser and a site for one test file. `/` is the game's page. */
export async function openKit(routes = {}, launch: Parameters<typeof launchChromium>[0] = {}) {
  const injection = `(() => {${(await script('inject')).body}\n})()`;
  const site = await serve({ '/': pageWith('/game.js'), '/game.js': await script('game'), ...routes });
  const browser = await launchChromium({ defaultViewport: { width: 640, height: 400 }, ...launch });
  afterAll(() => (site.close(), browser.close()));

  /** A page with nothing saved, into which the overlay is injected first unless it is `late`. It must not throw. */
  async function open(path: string, { late = false, viewport = undefined as object | undefined } = {}) {
    const page = await browser.newPage();
    const errors: unknown[] = [];
    page.on('pageerror', (error) => errors.push(error));
    onTestFinished(async () => {
      await page.evaluate('localStorage.clear()');
      await page.close();
      expect(errors).toEqual([]);
    });
    if (viewport) await page.setViewport(viewport as never);
    if (!late) await page.evaluateOnNewDocument(injection);
    await page.goto(site.url + path);
    return page;
  }
  return { open, site, injection };
}

export const ROOT = "document.querySelector('cvarcade-overlay')?.shadowRoot";

const textOf = async (place: Place, selector: string) =>
  (await place.evaluate(`${ROOT}?.querySelector('${selector}')?.textContent`)) as string | undefined;

export const logOf = (place: Place) => textOf(place, '[role="log"]');
export const hudOf = (place: Place) => textOf(place, '[aria-label="Stats"]');
export const lineOf = (place: Place) => place.evaluate(`${ROOT}.querySelector('input').value`);
export const isTyping = (place: Place) => place.evaluate(`${ROOT}?.activeElement?.ariaLabel === 'Console'`);

export async function openConsole(page: Page, place: Place = page) {
  await page.keyboard.press('Backquote');
  await expect.poll(() => isTyping(place)).toBe(true);
}

/** Enters a line in the open console. */
export async function enter(page: Page, line: string) {
  await page.keyboard.sendCharacter(line);
  await page.keyboard.press('Enter');
}
