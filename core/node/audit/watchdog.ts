// Notices a page that will never answer, and says why in the terms of its author.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';

/** In milliseconds. */
const CHECK_EVERY = 500;
const MAX_LOADS = 4;

const CRASHED =
  "The page crashed. Most often it has run out of memory, as it would on a phone. In a container, check the container's memory limit.";

/** Resolves on a hang. Processor time is counted, so neither a busy machine nor a wait for the software GPU is taken for a hang. */
async function watchForHang(page: Page, seconds: number): Promise<void> {
  const session = await page.createCDPSession();
  await session.send('Performance.enable');
  async function threadTime(): Promise<number> {
    const { metrics } = await session.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'ThreadTime')?.value ?? 0;
  }
  for (;;) {
    const since = await threadTime();
    const ping = { isAnswered: false };
    const answered = (): boolean => (ping.isAnswered = true);
    session.send('Runtime.evaluate', { expression: '0' }).then(answered, answered);
    do {
      await sleep(CHECK_EVERY);
      if (!ping.isAnswered && (await threadTime()) - since > seconds) return;
    } while (!ping.isAnswered);
  }
}

/** Rejects if the page crashes, is busy for `seconds` on end, or keeps loading itself. It never resolves. */
export function watchPage(page: Page, seconds: number): Promise<never> {
  return new Promise((_, reject) => {
    let loads = 0;
    page.on('error', () => reject(new Error(CRASHED)));
    page.on('domcontentloaded', () => {
      if (++loads > MAX_LOADS)
        reject(
          new Error(`The page has loaded itself ${loads} times, and so never comes to play. It is at ${page.url()}.`),
        );
    });
    const hang = `The page has been busy for ${seconds} s without a break, as in an endless loop. If it needs longer, raise --timeout.`;
    // The watch ends in an error when the page closes.
    watchForHang(page, seconds).then(
      () => reject(new Error(hang)),
      () => {},
    );
  });
}
