import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import type { Frame, Page } from 'puppeteer-core';
import { afterEach, beforeAll, inject } from 'vitest';
import { cleanUp } from '../../support/cleanup.ts';
import { launchWithExtension, type ExtensionBrowser } from '../../support/devtools.ts';
import { bundle, pageWith, serve } from '../../support/site.ts';
import { drive, type Panel } from './panel.ts';

/** Serves game.page.ts at `/`. `/portal?<address>` is a page with no game that embeds the address. */
export async function serveLightGame() {
  return serve({
    '/': pageWith('/game.js'),
    '/empty': '',
    '/game.js': await bundle('test/browser/extension/game.page.ts'),
    '/portal': `<!doctype html><iframe></iframe><script>document.querySelector('iframe').src = location.search.slice(1)</script>`,
  });
}

/** What the game itself reads. */
export const valueIn = (page: Page | Frame, name: string) =>
  page.evaluate((cvar) => window.quality?.cvar(cvar).value, name);

let shared: Promise<ExtensionBrowser> | undefined;

/** Starts on first use, and ends with the worker. Every name under `.test` is this machine. */
export const sharedExtension = () =>
  (shared ??= launchWithExtension(['--host-resolver-rules=MAP *.test 127.0.0.1'], {
    userDataDir: mkdtempSync(join(inject('profiles'), 'extension')),
    handleSIGTERM: false,
  }));

/** A server, and a tab with DevTools open, for a file of tests. */
export function useLightGame() {
  let site: Awaited<ReturnType<typeof serveLightGame>>;
  let chromium: ExtensionBrowser;
  let inspected: { page: Page; panel: Panel };
  // A game that is left running would slow the next test.
  afterEach(() => inspected.page.goto(address('/empty')));
  beforeAll(async () => {
    [site, chromium] = await Promise.all([serveLightGame(), sharedExtension()]);
    cleanUp(() => site.close());
    const page = await visit(address('/empty'));
    inspected = { page, panel: await panelOn(page) };
  });

  const address = (path = '/', host = 'localhost') => `http://${host}:${site.port}${path}`;
  const panelOn = async (page: Page) => drive(await chromium.openPanel(page));
  /** A window of its own keeps a game running while another is in front. */
  async function visit(url = address()) {
    const page = await chromium.browser.newPage({ type: 'window' });
    cleanUp(() => page.close());
    await page.goto(url);
    return page;
  }
  /** A new document in the file's tab, with a new panel on it. Opening DevTools is slow, so the tests share it. */
  async function inspect(url = address()) {
    const { page, panel } = inspected;
    await page.evaluate(() => (localStorage.clear(), sessionStorage.clear()));
    await page.goto(url);
    await Promise.all([panel.frame.waitForNavigation(), panel.frame.evaluate(() => location.reload())]);
    return inspected;
  }
  return { address, visit, panelOn, inspect, chromium: () => chromium };
}
