import type { Browser } from 'puppeteer-core';
import { launchBrowser } from './browser.ts';
import type { Device } from './devices.ts';
import { openVisit, type Visit } from './visit.ts';

/** The browser in which one address is opened again and again. */
export interface Stage {
  asDevice<T>(this: void, device: Device, use: (visit: Visit) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

async function usesWebGpu({ page }: Visit): Promise<boolean> {
  const answers = page.frames().map((frame) => frame.evaluate(() => cvarcadeAudit.usesWebGpu()).catch(() => false));
  return (await Promise.all(answers)).includes(true);
}

/** The browser starts without what only WebGPU needs, and again with it once the page turns out to use that. */
export function createStage(url: string): Stage {
  let browser: Browser | undefined;
  let webGpu = false;

  async function asDevice<T>(device: Device, use: (visit: Visit) => Promise<T>): Promise<T> {
    browser ??= await launchBrowser({ webGpu });
    const visit = await openVisit(browser, url, device);
    const outcome = use(visit);
    await Promise.allSettled([outcome]);
    if (webGpu || !(await usesWebGpu(visit))) return outcome.finally(() => visit.close());
    webGpu = true;
    await close();
    return asDevice(device, use);
  }

  async function close(): Promise<void> {
    await browser?.close();
    browser = undefined;
  }

  return { asDevice, close };
}
