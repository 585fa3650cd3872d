import type { Page } from 'puppeteer-core';
import { openModule } from '../../support/browser.ts';

/** Opens kit.page.ts for a file's tests, and returns a function that runs code in it. */
export async function openKit(): Promise<Page['evaluate']> {
  const { page } = await openModule('test/browser/sprites/kit.page.ts', { expected: /CONTEXT_LOST_WEBGL/ });
  return (work, ...args) => page.evaluate(work, ...args);
}
