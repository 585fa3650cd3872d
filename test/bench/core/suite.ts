import { launchChromium } from '../../support/chromium.ts';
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
    const call = (expression: string) => page.evaluate(`import('/measure.js').then((page) => page.${expression})`);
    const bytesPerFrame = async (name: string) => {
      const spells = [];
      // The median, since V8 puts newly compiled code on the heap now and then.
      while (spells.length < 5) spells.push(await bytesAllocatedIn(page, name, () => call(`${name}(${FRAMES})`)));
      return median(spells) / FRAMES;
    };

    const switchMs = await call('switchMs()');
    for (let round = 0; round < 20; round++) await call(`idleFrames(${FRAMES})`);
    const idleFrameBytes = await bytesPerFrame('idleFrames');
    const idleFrameBytesControl = await bytesPerFrame('wastefulFrames');
    const dump = await call("parseGrowth('editorDump')");
    const list = await call("parseGrowth('longList')");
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
