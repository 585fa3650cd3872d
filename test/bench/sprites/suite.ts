import type { Page } from 'puppeteer-core';
import { garbageScript, heapBytesPerFrame, playFrames } from '../../browser/sprites/garbage.ts';
import { launchChromium, type Renderer } from '../../support/chromium.ts';
import { runnerIn } from '../../support/runner.ts';
import { bundle, ISOLATED, serve } from '../../support/site.ts';
import { median } from '../statistics.ts';
import type { Plan, race } from './race.page.ts';
import type { SceneName } from './scene.ts';

// V8 settles on its best code for a long loop within 600 frames. The slow contenders, which spend their time in small
// functions that settle sooner, stop at the time limit.
const PLAN: Plan = process.env.QUICK
  ? { sprites: 20_000, warmUp: { frames: 10, ms: 100 }, rounds: { count: 1, ms: 0 } }
  : { sprites: 100_000, warmUp: { frames: 600, ms: 2000 }, rounds: { count: 4, ms: 10_000 } };
const HEAP_WARM_UP_FRAMES = 2000;

type Race = Awaited<ReturnType<typeof race>>;

export default async function measure() {
  const site = await serve({
    '/': { body: '<!doctype html>', headers: ISOLATED },
    '/race.js': await bundle('test/bench/sprites/race.page.ts'),
    '/garbage.js': await garbageScript(),
  });
  try {
    const rich = await measureScene(site.url, 'rich');
    const plain = await measureScene(site.url, 'plain');
    const odd = await raceScene(site.url, 'odd', ['draw', 'particleContainer']);
    const counts = await inBrowser(site.url, 'swiftshader', async (page) => ({
      ...(await measureHeap(page)),
      ...(await raceIn(page)(({ mixedBlendDraws }) => mixedBlendDraws())),
    }));
    return {
      ...rich,
      ...counts,
      'odd.drawMs': odd.ms('draw'),
      'odd.drawVsParticleContainer': odd.ms('particleContainer') / odd.ms('draw'),
      ...Object.fromEntries(Object.entries(plain).map(([name, value]) => [`plain.${name}`, value])),
    };
  } finally {
    site.close();
  }
}

async function raceScene(url: string, scene: SceneName, names?: string[]) {
  const swiftshader = await runRace(url, scene, 'swiftshader', names);
  const llvmpipe = await runRace(url, scene, 'llvmpipe', names);
  const ms = (name: string) => (median(swiftshader.mainThread[name]) + median(llvmpipe.mainThread[name])) / 2;
  return { swiftshader, llvmpipe, ms };
}

async function measureScene(url: string, scene: SceneName) {
  const { swiftshader, llvmpipe, ms } = await raceScene(url, scene);
  const each = (suffix: string, figure: (name: string) => number) =>
    Object.fromEntries(Object.keys(swiftshader.mainThread).map((name) => [name + suffix, figure(name)]));
  return {
    drawVsPixiSprite: ms('pixiSprite') / ms('draw'),
    drawVsPhaser: ms('phaser') / ms('draw'),
    drawVsParticleContainer: ms('particleContainer') / ms('draw'),
    keptVsParticleContainer: ms('particleContainer') / ms('kept'),
    bulkVsParticleContainer: ms('particleContainer') / ms('bulk'),
    drawVsAllDynamic: ms('particleContainerAllDynamic') / ms('draw'),
    keptVsAllDynamic: ms('particleContainerAllDynamic') / ms('kept'),
    bulkVsAllDynamic: ms('particleContainerAllDynamic') / ms('bulk'),
    frameVsFastestPeer: Math.min(frameRatio(swiftshader), frameRatio(llvmpipe)),
    ...each('Ms', ms),
    ...each('Spread', (name) => Math.max(spread(swiftshader.mainThread[name]), spread(llvmpipe.mainThread[name]))),
    ...each('FrameMsSwiftShader', (name) => median(swiftshader.whole[name])),
    ...each('FrameMsLlvmpipe', (name) => median(llvmpipe.whole[name])),
  };
}

const frameRatio = ({ whole }: Race) =>
  Math.min(
    ...[whole.particleContainer, whole.particleContainerAllDynamic, whole.pixiSprite, whole.phaser].map(median),
  ) / median(whole.draw);

/** The range of the middle half of the samples, over their median. */
function spread(samples: number[]) {
  const sorted = samples.toSorted((a, b) => a - b);
  const quarter = samples.length >> 2;
  return (sorted.at(-1 - quarter)! - sorted[quarter]) / median(samples);
}

async function runRace(url: string, scene: SceneName, renderer: Renderer, names?: string[]) {
  console.error(`Racing ${PLAN.sprites} sprites of the ${scene} scene on ${renderer}`);
  const result = await inBrowser(url, renderer, (page) =>
    raceIn(page)((game, ...args) => game.race(...args), scene, PLAN, names),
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

const raceIn = (page: Page) => runnerIn<typeof import('./race.page.ts')>(page, '/race.js');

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
