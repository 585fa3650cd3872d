import type { Page } from 'puppeteer-core';
import { garbageScript, heapBytesPerFrame, playFrames } from '../../browser/sprites/garbage.ts';
import { launchChromium } from '../../support/chromium.ts';
import { bundle, ISOLATED, serve } from '../../support/site.ts';
import { median } from '../statistics.ts';
import type { mixedBlendDraws, race } from './race.page.ts';
import type { SceneName } from './scene.ts';

const SPRITES = 100_000;
/** Ten seconds of play, which V8 needs to settle on its best code for a long loop. */
const WARM_UP_FRAMES = 600;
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
    const sheet = await measureScene(site.url, 'sheet');
    const rich = await measureScene(site.url, 'rich');
    const counts = await inBrowser(site.url, 'swiftshader', async (page) => ({
      ...(await measureHeap(page)),
      ...(await call<typeof mixedBlendDraws>(page, 'mixedBlendDraws()')),
    }));
    return {
      ...sheet,
      ...counts,
      ...Object.fromEntries(Object.entries(rich).map(([name, value]) => [`rich.${name}`, value])),
    };
  } finally {
    site.close();
  }
}

async function measureScene(url: string, scene: SceneName) {
  const swiftshader = await runRace(url, scene, 'swiftshader');
  const llvmpipe = await runRace(url, scene, 'llvmpipe');
  const ms = (name: string) => (median(swiftshader.mainThread[name]) + median(llvmpipe.mainThread[name])) / 2;
  const each = (suffix: string, figure: (name: string) => number) =>
    Object.fromEntries(Object.keys(swiftshader.mainThread).map((name) => [name + suffix, figure(name)]));
  return {
    drawVsPixiSprite: ms('pixiSprite') / ms('draw'),
    drawVsPhaser: ms('phaser') / ms('draw'),
    drawVsParticleContainer: ms('particleContainer') / ms('draw'),
    keptVsParticleContainer: ms('particleContainer') / ms('kept'),
    bulkVsParticleContainer: ms('particleContainer') / ms('bulk'),
    frameVsFastestPeer: Math.min(frameRatio(swiftshader), frameRatio(llvmpipe)),
    ...each('Ms', ms),
    ...each('Spread', (name) => Math.max(spread(swiftshader.mainThread[name]), spread(llvmpipe.mainThread[name]))),
    ...each('FrameMsSwiftShader', (name) => median(swiftshader.whole[name])),
    ...each('FrameMsLlvmpipe', (name) => median(llvmpipe.whole[name])),
  };
}

const frameRatio = ({ whole }: Race) =>
  Math.min(...[whole.particleContainer, whole.pixiSprite, whole.phaser].map(median)) / median(whole.draw);

/** The range of the middle half of the samples, over their median. */
function spread(samples: number[]) {
  const sorted = samples.toSorted((a, b) => a - b);
  const quarter = samples.length >> 2;
  return (sorted.at(-1 - quarter)! - sorted[quarter]) / median(samples);
}

async function runRace(url: string, scene: SceneName, renderer: Renderer) {
  console.error(`Racing ${SPRITES} sprites of the ${scene} scene on ${renderer}`);
  const result = await inBrowser(url, renderer, (page) =>
    call<typeof race>(page, `race('${scene}', ${SPRITES}, ${WARM_UP_FRAMES}, ${ROUNDS})`),
  );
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
