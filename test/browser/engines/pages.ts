import type { Browser, Viewport } from 'puppeteer-core';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { launchChromium } from '../../support/chromium.ts';
import { bundle, pageWith, serve } from '../../support/site.ts';
import { complaintsOf } from './console.ts';

/** Serves a page that is built with other packages in the engines' places, and returns how to open it for one test. */
export function usePage(
  entry: string,
  packages: Record<string, string> = {},
  { renderer = 'swiftshader' as const, deviceScaleFactor = 1 }: { renderer?: string } & Partial<Viewport> = {},
) {
  let browser: Browser;
  let site: Awaited<ReturnType<typeof serve>>;
  beforeAll(async () => {
    site = await serve({ '/': pageWith('/page.js'), '/page.js': await bundle(entry, { packages }) });
    browser = await launchChromium({ renderer, defaultViewport: { width: 400, height: 300, deviceScaleFactor } });
  });
  afterAll(async () => {
    await browser.close();
    site.close();
  });

  return async () => {
    const page = await browser.newPage();
    const complaints = complaintsOf(page);
    onTestFinished(async () => {
      await page.close();
      if (complaints.length) throw new Error(complaints.join('\n'));
    });
    await page.goto(site.url);
    /** Runs the body of an async function in the page. */
    const run = (body: string) => page.evaluate(`(async () => { ${body} })()`);
    return { page, run };
  };
}
