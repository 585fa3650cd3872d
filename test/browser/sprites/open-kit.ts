import type { Page } from 'puppeteer-core';
import { afterAll, beforeAll } from 'vitest';
import { launchChromium } from '../../support/chromium.ts';
import { bundle, pageWith, serve } from '../../support/site.ts';

/** Opens kit.page.ts for a file's tests, and returns a function that runs code in it. */
export function openKit(): Page['evaluate'] {
  let page: Page;
  let site: Awaited<ReturnType<typeof serve>>;
  beforeAll(async () => {
    site = await serve({ '/': pageWith('/kit.js'), '/kit.js': await bundle('test/browser/sprites/kit.page.ts') });
    page = await (await launchChromium()).newPage();
    await page.goto(site.url);
  });
  afterAll(async () => {
    await page?.browser().close();
    site?.close();
  });
  return (work, ...args) => page.evaluate(work, ...args);
}
