import type { Page } from 'puppeteer-core';
import { bytesAllocatedIn } from '../../bench/heap.ts';
import { runnerIn } from '../../support/runner.ts';
import { bundle } from '../../support/site.ts';

export const garbageScript = () => bundle('test/browser/sprites/garbage.page.ts');

export const playFrames = (page: Page, count: number, litter = 0) =>
  runnerIn<typeof import('./garbage.page.ts')>(page, '/garbage.js')(
    (game, ...args) => game.playFrames(...args),
    count,
    litter,
  );

export const heapBytesPerFrame = async (page: Page, frames: number, litter = 0) =>
  (await bytesAllocatedIn(page, 'playFrames', () => playFrames(page, frames, litter))) / frames;
