import { expect, test } from 'vitest';
import { openModule } from '../../support/browser.ts';

const { page, run } = await openModule<typeof import('./lifetime.page.ts')>('test/browser/auto/lifetime.page.ts', {
  expected: /CONTEXT_LOST/,
});

test('a game that is disposed under a running governor leaves no listener, and is collected', async () => {
  const devtools = await page.createCDPSession();
  async function listenersOn(expression: string) {
    const { result } = await devtools.send('Runtime.evaluate', { expression });
    const { listeners } = await devtools.send('DOMDebugger.getEventListeners', { objectId: result.objectId! });
    return listeners.map(({ type }) => type);
  }
  async function remains() {
    await devtools.send('HeapProfiler.collectGarbage');
    const listeners = [...(await listenersOn('document')), ...(await listenersOn("document.querySelector('canvas')"))];
    return { listeners, game: await run(({ left }) => !!left.deref()) };
  }
  await run(({ playAndLeave }) => playAndLeave());
  await expect.poll(remains).toEqual({ listeners: [], game: false });
});

test('frames are timed again after a lost context', async () => {
  expect(await run(({ timeAcrossLoss }) => timeAcrossLoss())).toBe(0);
});
