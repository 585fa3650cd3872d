import { launchChromium } from '../../support/chromium.ts';
import { runnerIn } from '../../support/runner.ts';
import { bundle, ISOLATED, serve } from '../../support/site.ts';
import { bytesAllocatedIn } from '../heap.ts';
import { median } from '../statistics.ts';

const FRAMES = 2000;

export default async function measure() {
  const site = await serve({
    '/': { body: '<!doctype html>', headers: ISOLATED },
    '/measure.js': await bundle('test/bench/core/measure.page.ts'),
  });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.goto(site.url);
    const run = runnerIn<typeof import('./measure.page.ts')>(page, '/measure.js');
    const play = (name: string) => run((game, called, frames) => game[called](frames), name, FRAMES);
    const bytesPerFrame = async (name: string) => {
      const spells = [];
      // The median, since V8 puts newly compiled code on the heap now and then.
      while (spells.length < 5) spells.push(await bytesAllocatedIn(page, name, () => play(name)));
      return median(spells) / FRAMES;
    };

    const switchMs = await run((game) => game.switchMs());
    for (let round = 0; round < 20; round++) await play('idleFrames');
    const idleFrameBytes = await bytesPerFrame('idleFrames');
    const idleFrameBytesControl = await bytesPerFrame('wastefulFrames');
    const dump = await run(({ parseGrowth }) => parseGrowth('editorDump'));
    const list = await run(({ parseGrowth }) => parseGrowth('longList'));
    return {
      idleFrameBytes,
      idleFrameBytesControl,
      switchMs,
      parseGrowth10x: dump.growth,
      parseMs: dump.smallMs,
      listGrowth10x: list.growth,
      listMs: list.smallMs,
    };
  } finally {
    await browser.close();
    site.close();
  }
}
