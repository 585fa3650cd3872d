import type { Page, Protocol } from 'puppeteer-core';
import { bundle } from '../../support/site.ts';

export const garbageScript = () => bundle('test/browser/sprites/garbage.page.ts');

export const playFrames = (page: Page, count: number, litter = 0) =>
  page.evaluate(`import('/garbage.js').then((game) => game.playFrames(${count}, ${litter}))`);

/** Bytes allocated a frame, by the heap profiler. Unlike a change in heap size, it counts what has been collected. */
export async function heapBytesPerFrame(page: Page, frames: number, litter = 0) {
  const session = await page.createCDPSession();
  await session.send('HeapProfiler.startSampling', {
    samplingInterval: 1,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  await playFrames(page, frames, litter);
  const { profile } = await session.send('HeapProfiler.stopSampling');
  await session.detach();
  return bytesInFrames(profile.head, false) / frames;
}

function bytesInFrames(node: Protocol.HeapProfiler.SamplingHeapProfileNode, inside: boolean): number {
  inside ||= node.callFrame.functionName === 'playFrames';
  return node.children.reduce((sum, child) => sum + bytesInFrames(child, inside), inside ? node.selfSize : 0);
}
