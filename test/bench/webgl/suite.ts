// What the scaler costs the main thread, and its size. Pages with and without it take turns.
import { gzipSync } from 'node:zlib';
import { launchChromium } from '../../support/chromium.ts';
import { runnerIn } from '../../support/runner.ts';
import { bundle, ISOLATED, pageWith, serve } from '../../support/site.ts';
import { bytesAllocatedIn } from '../heap.ts';
import { median } from '../statistics.ts';

const ROUNDS = 6;
const FRAMES = 40;
const WARM_UP = 300;

const sizeOf = async (entry: string) => gzipSync(await bundle(entry, { minify: true }), { level: 9 }).length;

export default async function measure() {
  const site = await serve({
    '/': { body: pageWith('/draws.js'), headers: ISOLATED },
    '/draws.js': await bundle('test/bench/webgl/draws.page.ts'),
  });
  const browser = await launchChromium();

  async function open(percentage: number, size: string) {
    const page = await (await browser.createBrowserContext()).newPage();
    await page.goto(`${site.url}/?${percentage}`);
    const run = runnerIn<typeof import('./draws.page.ts')>(page, '/draws.js');
    const play = (frames: number, litter = 0) => run((game, ...args) => game.play(...args), frames, litter);
    const drawn = (await play(WARM_UP)).size;
    if (drawn !== size) throw new Error(`At ${percentage}% the canvas has ${drawn}.`);
    const bytes = async (litter = 0) =>
      (await bytesAllocatedIn(page, 'drawFrame', () => play(FRAMES, litter))) / FRAMES;
    return { page, play, bytes, times: [] as number[] };
  }

  try {
    const games = [await open(0, '96×64'), await open(100, '96×64'), await open(50, '48×32')];
    for (let round = 0; round < ROUNDS; round++) {
      for (const { page, play, times } of games) {
        await page.bringToFront();
        times.push(...(await play(FRAMES)).times);
      }
    }
    const [bare, full, half] = games.map(({ times }) => median(times));
    return {
      bareMs: bare,
      unscaledCostMs: full - bare,
      scaledCostMs: half - bare,
      bareBytesPerFrame: await games[0].bytes(),
      unscaledBytesPerFrame: await games[1].bytes(),
      scaledBytesPerFrame: await games[2].bytes(),
      knownAllocationBytesPerFrame: await games[2].bytes(1000),
      scalerBytes: await sizeOf('core/webgl/scaler.ts'),
      withTextureLimitsBytes: await sizeOf('core/webgl/index.ts'),
    };
  } finally {
    await browser.close();
    site.close();
  }
}
