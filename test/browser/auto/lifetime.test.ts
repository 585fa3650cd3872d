import { afterAll, expect, test } from 'vitest';
import { launchChromium } from '../../support/chromium.ts';
import { bundle, pageWith, serve } from '../../support/site.ts';

const site = await serve({ '/': pageWith('/page.js'), '/page.js': await bundle('test/browser/auto/lifetime.page.ts') });
const browser = await launchChromium();
afterAll(() => (site.close(), browser.close()));
const page = await browser.newPage();
await page.goto(site.url);

test('a game that is disposed under a running governor leaves no listener, and is collected', async () => {
  const devtools = await page.createCDPSession();
  async function listenersOn(expression: string) {
    const { result } = await devtools.send('Runtime.evaluate', { expression });
    const { listeners } = await devtools.send('DOMDebugger.getEventListeners', { objectId: result.objectId! });
    return listeners.map(({ type }) => type);
  }
  async function remains() {
    await devtools.send('HeapProfiler.collectGarbage');
    const listeners = [...(await listenersOn('document')), ...(await listenersOn('gl.canvas'))];
    return { listeners, game: await page.evaluate('!!left.deref()') };
  }
  await page.evaluate('playAndLeave()');
  await expect.poll(remains).toEqual({ listeners: [], game: false });
});

test('frames are timed again after a lost context', async () => {
  expect(await page.evaluate('timeAcrossLoss()')).toBe(0);
});
