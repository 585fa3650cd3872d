import type { Frame, Page } from 'puppeteer-core';
import { expect } from 'vitest';
import { host, newPage, type PageOptions } from '../../support/browser.ts';
import { cleanUp } from '../../support/cleanup.ts';
import { asClassicScript, bundle, pageWith } from '../../support/site.ts';

type Place = Page | Frame;

export const script = async (name: string) => ({
  body: await bundle(`test/browser/overlay/${name}.page.ts`),
  headers: { 'access-control-allow-origin': '*' },
});

/** A site for one test file. `/` is the game's page. */
export async function openKit(routes = {}, defaults: PageOptions = {}) {
  const injection = asClassicScript((await script('inject')).body);
  const site = await host({ '/': pageWith('/game.js'), '/game.js': await script('game'), ...routes });

  /** A page with nothing saved, into which the overlay is injected first unless it is `late`. It must not throw. */
  async function open(path: string, { late = false, ...options }: PageOptions & { late?: boolean } = {}) {
    const page = await newPage({ viewport: { width: 640, height: 400 }, ...defaults, ...options });
    const errors: unknown[] = [];
    page.on('pageerror', (error) => errors.push(error));
    cleanUp(() => expect(errors).toEqual([]));
    if (!late) await page.evaluateOnNewDocument(injection);
    await page.goto(site.url + path);
    return page;
  }
  return { open, site, injection };
}

/** For a driver that takes page code only as text. */
export const ROOT = "document.querySelector('cvarcade-overlay')?.shadowRoot";

const textOf = (place: Place, selector: string) =>
  place.evaluate(
    (one) => document.querySelector('cvarcade-overlay')?.shadowRoot!.querySelector(one)?.textContent,
    selector,
  );

export const logOf = (place: Place) => textOf(place, '[role="log"]');
export const hudOf = (place: Place) => textOf(place, '[aria-label="Stats"]');
export const lineOf = (place: Place) =>
  place.$eval('cvarcade-overlay', ({ shadowRoot }) => shadowRoot!.querySelector('input')!.value);
export const isTyping = (place: Place) =>
  place.evaluate(() => document.querySelector('cvarcade-overlay')?.shadowRoot!.activeElement?.ariaLabel === 'Console');

export async function openConsole(page: Page, place: Place = page) {
  await page.keyboard.press('Backquote');
  await expect.poll(() => isTyping(place)).toBe(true);
}

/** Enters a line in the open console. */
export async function enter(page: Page, line: string) {
  await page.keyboard.sendCharacter(line);
  await page.keyboard.press('Enter');
}
