import type { Browser, Viewport } from 'puppeteer-core';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { launchChromium } from '../../support/chromium.ts';
import { bundle, pageWith, serve } from '../../support/site.ts';
import { complaintsOf, typeCommands } from './console.ts';

/** `expected` matches what the engine complains of by itself. */
type Options = { renderer?: string; expected?: RegExp } & Partial<Viewport>;

/** Serves a page that is built with other packages in the engines' places, and returns how to open it for one test. */
export function usePage(
  entry: string,
  packages: Record<string, string> = {},
  { renderer = 'swiftshader', deviceScaleFactor = 1, expected }: Options = {},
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
      const faults = complaints.filter((complaint) => !expected?.test(complaint));
      if (faults.length) throw new Error(faults.join('\n'));
    });
    await page.goto(site.url);
    /** Runs the body of an async function in the page. */
    const run = (body: string) => page.evaluate(`(async () => { ${body} })()`);
    return { page, run };
  };
}

export type Picture = { width: number; cells: number[]; hash: number };

/** The most that any cell of two pictures differs by. */
export const difference = (a: Picture, b: Picture) =>
  Math.max(...a.cells.map((cell, at) => Math.abs(cell - b.cells[at])));

/** As `usePage`, for a page with the overlay and a `draw()` that returns its picture and its counters. */
export function useGame(...args: Parameters<typeof usePage>) {
  const open = usePage(...args);
  return async () => {
    const { page, run } = await open();
    await page.waitForFunction('window.draw');
    const draw = () => run('return draw()') as Promise<Picture & Record<string, number>>;
    const type = (...lines: string[]) => typeCommands(page, ...lines);
    return { page, run, draw, type, after: async (...lines: string[]) => (await type(...lines), draw()) };
  };
}
