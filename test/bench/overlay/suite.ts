// What the HUD adds to a page of 2,000 draws a frame. Hooks cannot be taken off, so pages with and without take turns.
import type { Browser, Page } from 'puppeteer-core';
import { launchChromium } from '../../support/chromium.ts';
import { runnerIn } from '../../support/runner.ts';
import { asClassicScript, bundle, pageWith, serve } from '../../support/site.ts';
import { bytesAllocatedIn } from '../heap.ts';
import { median } from '../statistics.ts';

/** Each process compiles and lays out its memory differently, so one pair of pages would not do. */
const PAIRS = 3;
const ROUNDS = 4;
const FRAMES = 60;
const WARM_UP = 150;

const play = (page: Page, frames: number, litter = 0) =>
  runnerIn<typeof import('./draws.page.ts')>(page, '/draws.js')((game, ...args) => game.play(...args), frames, litter);

async function openGame(browser: Browser, url: string, injection = '') {
  const page = await (await browser.createBrowserContext()).newPage();
  await page.evaluateOnNewDocument(asClassicScript(injection));
  await page.goto(url);
  const session = await page.createCDPSession();
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  await play(page, WARM_UP);

  /** All of the main thread's tasks, style, layout and paint among them, but not its waits for the GPU. */
  async function busySeconds() {
    const { metrics } = await session.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'TaskDuration')!.value;
  }

  async function millisecondsPerFrame() {
    await page.bringToFront();
    const before = await busySeconds();
    await play(page, FRAMES);
    return (((await busySeconds()) - before) * 1000) / FRAMES;
  }

  const bytesPerFrame = async (name: string, litter = 0) =>
    (await bytesAllocatedIn(page, name, () => play(page, FRAMES, litter))) / FRAMES;
  return { page, millisecondsPerFrame, bytesPerFrame };
}

async function compare(browser: Browser, url: string, injection: string) {
  const rounds: { bare: number; hud: number }[] = [];
  for (let pair = 1; pair <= PAIRS; pair++) {
    console.error(`${url}: pair ${pair} of ${PAIRS}`);
    const games = { bare: await openGame(browser, url), hud: await openGame(browser, url, injection) };
    for (let round = 0; round < ROUNDS; round++) {
      const times = { bare: 0, hud: 0 };
      for (const side of round % 2 ? ['bare', 'hud'] : ['hud', 'bare']) {
        times[side] = await games[side].millisecondsPerFrame();
      }
      rounds.push(times);
    }
    const shown = await games.hud.page.$eval('>>> [aria-label="Stats"]', (hud) => hud.textContent);
    if (!shown.includes('Draw calls 2000')) throw new Error(`The HUD was not counting: ${shown}`);
    for (const { page } of Object.values(games)) await page.browserContext().close();
  }
  const costs = rounds.map(({ bare, hud }) => hud - bare).sort((a, b) => a - b);
  const quarter = costs.length >> 2;
  return {
    cost: median(costs),
    spread: costs.at(-1 - quarter)! - costs[quarter]!,
    bare: median(rounds.map(({ bare }) => bare)),
    hud: median(rounds.map(({ hud }) => hud)),
  };
}

export default async function measure() {
  const injection = await bundle('test/browser/overlay/inject.page.ts');
  const site = await serve({
    '/': pageWith('/draws.js'),
    '/draws.js': await bundle('test/bench/overlay/draws.page.ts'),
  });
  const browser = await launchChromium({ defaultViewport: { width: 640, height: 400 } });
  try {
    const raw = await compare(browser, site.url, injection);
    const three = await compare(browser, `${site.url}/?three`, injection);
    const { bytesPerFrame } = await openGame(browser, site.url, injection);
    return {
      hudCostMs: raw.cost,
      hudCostInterquartileMs: raw.spread,
      bareMsPerFrame: raw.bare,
      hudMsPerFrame: raw.hud,
      threeHudCostMs: three.cost,
      threeHudCostInterquartileMs: three.spread,
      threeBareMsPerFrame: three.bare,
      threeHudMsPerFrame: three.hud,
      countingBytesPerFrame: await bytesPerFrame('drawScene'),
      wholePageBytesPerFrame: await bytesPerFrame('(root)'),
      knownAllocationBytesPerFrame: await bytesPerFrame('drawScene', 1000),
    };
  } finally {
    await browser.close();
    site.close();
  }
}
