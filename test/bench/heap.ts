import type { Page, Protocol } from 'puppeteer-core';

/**
 * The bytes allocated during `work` by the page's function of that name and all that it calls, according to the heap
 * profiler. Unlike a change in heap size, this counts what has since been collected. Check it on a known allocation.
 */
export async function bytesAllocatedIn(page: Page, functionName: string, work: () => Promise<unknown>) {
  const session = await page.createCDPSession();
  await session.send('HeapProfiler.startSampling', {
    samplingInterval: 1,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  await work();
  const { profile } = await session.send('HeapProfiler.stopSampling');
  await session.detach();

  const total = (node: Protocol.HeapProfiler.SamplingHeapProfileNode, inside: boolean): number => {
    inside ||= node.callFrame.functionName === functionName;
    return node.children.reduce((sum, child) => sum + total(child, inside), inside ? node.selfSize : 0);
  };
  return total(profile.head, false);
}
