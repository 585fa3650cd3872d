// The web panel on Vite's dev server. With QUICK=1 it only shows that it runs.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import { FILES, startVite } from '../../browser/remote/project.ts';
import { launchChromium } from '../../support/chromium.ts';
import { median } from '../statistics.ts';

const { devices, edits, pairs, seconds } = process.env.QUICK
  ? { devices: 2, edits: 2, pairs: 1, seconds: 1 }
  : { devices: 20, edits: 20, pairs: 5, seconds: 10 };
const FIELD = 'input[aria-label*="r.Shadows"]';

/** All of the main thread's work, so that timers and the socket count too. */
async function millisecondsPerFrame(game: Page) {
  const read = async () => [(await game.metrics()).TaskDuration!, await game.evaluate(() => window.drawn)] as number[];
  const before = await read();
  await sleep(2000);
  const after = await read();
  return (1000 * (after[0] - before[0])) / (after[1] - before[1]);
}

/** The row names the console as its source only once the game has said so. */
async function timeEdit(panel: Page) {
  await panel.locator(FIELD).fill('1');
  const time = await panel.$eval(FIELD, async (field) => {
    const start = performance.now();
    field.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
    while (!document.querySelector('[aria-label^="Unset r.Shadows"]')) await new Promise(requestAnimationFrame);
    return performance.now() - start;
  });
  await panel.click('[aria-label^="Unset r.Shadows"]');
  await panel.waitForSelector('[aria-label^="Unset r.Shadows"]', { hidden: true });
  return time;
}

export default async function measure() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'cvarcade-')));
  mkdirSync(join(root, 'config'));
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(root, name), text);
  const { server, url, panelUrl } = await startVite(root);
  const browser = await launchChromium();
  async function open(address: string) {
    const page = await (await browser.createBrowserContext()).newPage();
    await page.goto(address);
    return page;
  }
  try {
    const game = await open(url);
    await game.evaluate(() => {
      window.drawn = 0;
      window.quality.runtime.frames.watch({ begin: () => window.drawn++, end() {} });
    });
    const panel = await open('about:blank');
    const costs: number[] = [];
    for (let pair = 0; pair < pairs; pair++) {
      await panel.goto('about:blank');
      const closed = await millisecondsPerFrame(game);
      await panel.goto(panelUrl);
      await panel.waitForSelector(FIELD);
      costs.push((await millisecondsPerFrame(game)) - closed);
    }
    const times: number[] = [];
    for (let edit = 0; edit < edits; edit++) times.push(await timeEdit(panel));

    for (let device = 1; device < devices; device++) await open(`${url}?phone`);
    await panel.waitForSelector(`.device:nth-child(${devices})`);
    const live: number[] = [];
    for (let second = 0; second < seconds; second++) {
      await sleep(1000);
      live.push(await panel.$$eval('.device', (all) => all.filter((one) => one.textContent.endsWith('fps')).length));
    }
    return { editMs: median(times), panelCostMs: median(costs), liveDevices: Math.min(...live) };
  } finally {
    await browser.close();
    await server.close();
    rmSync(root, { recursive: true });
  }
}
