import type { Page } from 'puppeteer-core';
import type { Skipping } from '../../devtools/protocol/index.ts';
import { messageOf } from '../../kernel/support/index.ts';
import { launchBrowser, type Launched } from './browser.ts';
import type { Device } from './devices.ts';
import { openVisit, type Visit } from './visit.ts';
import { watchPage } from './watchdog.ts';

/** The browser in which pages are opened afresh, again and again. */
export interface Stage {
  visit<T>(url: string, device: Device, skipping: Skipping, use: (visit: Visit) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

const NO_ANSWER = 'The page has stopped answering. A shader may loop for ever, or a frame from another site may hang.';

async function usesWebGpu(page: Page): Promise<boolean> {
  const answers = page.frames().map((frame) => frame.evaluate(() => cvarcadeAudit.usesWebGpu()).catch(() => false));
  return (await Promise.all(answers)).includes(true);
}

/**
 * The browser starts without what only WebGPU needs, and again with it once a page turns out to use that. A page may be
 * busy for `timeout` seconds on end.
 */
export function createStage(timeout: number): Stage {
  let launched: Launched | undefined;
  let webGpu = false;

  const stage: Stage = {
    async visit(url, device, skipping, use) {
      launched ??= await launchBrowser({ webGpu });
      const context = await launched.browser.createBrowserContext();
      try {
        const page = await context.newPage();
        const fault = watchPage(page, timeout);
        const outcome = openVisit(page, url, device, skipping).then(use);
        const isFinal = Promise.allSettled([outcome]).then(async () => webGpu || !(await usesWebGpu(page)));
        if (await Promise.race([fault, isFinal])) return await outcome;
      } catch (error) {
        throw messageOf(error).includes('protocolTimeout') ? new Error(NO_ANSWER, { cause: error }) : error;
      } finally {
        await context.close();
      }
      webGpu = true;
      await stage.close();
      return stage.visit(url, device, skipping, use);
    },
    async close() {
      await launched?.close();
      launched = undefined;
    },
  };
  return stage;
}
