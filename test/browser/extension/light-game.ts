import type { Frame, Page } from 'puppeteer-core';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { launchWithExtension, type ExtensionBrowser } from '../../support/devtools.ts';
import { bundle, pageWith, serve } from '../../support/site.ts';
import { drive } from './panel.ts';

/** Serves game.page.ts at `/`. `/portal?<address>` is a page with no game that embeds the address. */
export async function serveLightGame() {
  return serve({
    '/': pageWith('/game.js'),
    '/game.js': await bundle('test/browser/extension/game.page.ts'),
    '/portal': `<!doctype html><iframe></iframe><script>document.querySelector('iframe').src = location.search.slice(1)</script>`,
  });
}

/** What the game itself reads. */
export const valueIn = (page: Page | Frame, name: string) =>
  page.evaluate(`window.quality?.cvar(${JSON.stringify(name)}).value`);

/** One browser and one server for a file of tests. Every name under `.test` is that server too. */
export function useLightGame() {
  let site: Awaited<ReturnType<typeof serveLightGame>>;
  let chromium: ExtensionBrowser;
  beforeAll(async () => {
    site = await serveLightGame();
    chromium = await launchWithExtension(['--host-resolver-rules=MAP *.test 127.0.0.1']);
  });
  afterAll(async () => {
    await chromium?.browser.close();
    site?.close();
  });

  const address = (path = '/', host = 'localhost') => `http://${host}:${site.port}${path}`;
  const panelOn = async (page: Page) => drive(await chromium.openPanel(page));
  /** A window of its own keeps a game running while another is in front. */
  async function visit(url = address()) {
    const page = await chromium.browser.newPage({ type: 'window' });
    await page.goto(url);
    return page;
  }
  /** A tab and its panel, until the test ends. */
  async function inspect(url?: string) {
    const page = await visit(url);
    onTestFinished(() => page.close());
    return { page, panel: await panelOn(page) };
  }
  return { address, visit, panelOn, inspect, chromium: () => chromium };
}
