import type { Page } from 'puppeteer-core';
import { garbageScript, heapBytesPerFrame, playFrames } from '../../browser/sprites/garbage.ts';
import { launchChromium } from '../../support/chromium.ts';
import { bundle, ISOLATED, serve } from '../../support/site.ts';
import { median } from '../statistics.ts';
import type { mixedBlendDraws, race } from './race.page.ts';

const SPRITES = 100_000;
const ROUNDS = 10;
const HEAP_WARM_UP_FRAMES = 2000;

type Renderer = 'swiftshader' | 'llvmpipe';
type Race = Awaited<ReturnType<typeof race>>;

export default async function measure() {
  const site = await serve({
    '/': { body: '<!doctype html>', headers: ISOLATED },
    '/race.js': await bundle('test/bench/sprites/race.page.ts'),
    '/garbage.js': await garbageScript(),
  });
  try {
    const swiftshader = await runRace(site.url, 'swiftshader');
    const llvmpipe = await runRace(site.url, 'llvmpipe');
    const ms = (name: string) => (swiftshader.mainThread[name] + llvmpipe.mainThread[name]) / 2;
    const names = Object.keys(swiftshader.mainThread);
    const counts = await inBrowser(site.url, 'swiftshader', async (page) => ({
      ...(await measureHeap(page)),
      ...(await call<typeof mixedBlendDraws>(page, 'mixedBlendDraws()')),
    }));
    return {
      drawVsPixiSprite: ms('pixiSprite') / ms('draw'),
      drawVsPhaser: ms('phaser') / ms('draw'),
      drawVsParticleContainer: ms('particleContainer') / ms('draw'),
      bulkVsParticleContainer: ms('particleContainer') / ms('bulk'),
      frameVsFastestPeer: Math.min(frameRatio(swiftshader), frameRatio(llvmpipe)),
      ...counts,
      ...Object.fromEntries(names.map((name) => [`${name}Ms`, ms(name)])),
      ...Object.fromEntries(names.map((name) => [`${name}FrameMsSwiftShader`, swiftshader.whole[name]])),
      ...Object.fromEntries(names.map((name) => [`${name}FrameMsLlvmpipe`, llvmpipe.whole[name]])),
    };
  } finally {
    site.close();
  }
}

const frameRatio = ({ whole }: Race) => Math.min(whole.particleContainer, whole.pixiSprite, whole.phaser) / whole.draw;

async function runRace(url: string, renderer: Renderer) {
  console.error(`Racing ${SPRITES} sprites on ${renderer}`);
  const result = await inBrowser(url, renderer, (page) => call<typeof race>(page, `race(${SPRITES}, ${ROUNDS})`));
  if (!result.renderer.toLowerCase().includes(renderer))
    throw new Error(`Asked for ${renderer}, got ${result.renderer}.`);
  return result;
}

async function measureHeap(page: Page) {
  console.error('Measuring allocation');
  await playFrames(page, HEAP_WARM_UP_FRAMES);
  // The median, since V8 puts newly compiled code on the heap now and then.
  const spells = [];
  while (spells.length < 5) spells.push(await heapBytesPerFrame(page, 200));
  return {
    heapBytesPerFrame: median(spells),
    // An array of 250 four-byte slots a frame: about 1,000, or the method is blind.
    heapBytesPerFrameControl: await heapBytesPerFrame(page, 200, 250),
  };
}

const call = <F extends (...args: never[]) => unknown>(page: Page, expression: string) =>
  page.evaluate(`import('/race.js').then((page) => page.${expression})`) as Promise<Awaited<ReturnType<F>>>;

async function inBrowser<T>(url: string, renderer: Renderer, work: (page: Page) => Promise<T>) {
  const browser = await launchChromium({ renderer, protocolTimeout: 900_000 });
  try {
    const page = await browser.newPage();
    await page.goto(url);
    return await work(page);
  } finally {
    await browser.close();
  }
}
