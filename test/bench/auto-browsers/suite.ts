// Auto on the real clocks of three browsers. Run `npm run build` first.
import { setTimeout as sleep } from 'node:timers/promises';
import { launch, type Browser } from 'puppeteer-core';
import { noteAutoMoves, poseAsStrongGpu } from '../../browser/auto/in-demo.ts';
import { launchChromium } from '../../support/chromium.ts';
import { openDisplay } from '../../support/display.ts';
import { browserPath } from '../../support/install-browsers.ts';
import { bundle, pageWith, serve } from '../../support/site.ts';
import { launchWebKit } from '../../support/webkit.ts';

const SIZE = { width: 640, height: 360 };
const IDLE_FRAMES = 600;
const DEMO_SECONDS = 30;

interface Tab {
  goto(url: string): Promise<unknown>;
  evaluate<T>(code: string | (() => T)): Promise<T>;
  close(): Promise<unknown>;
}

async function tabIn(browser: Browser, onClose = () => {}, prelude = () => {}): Promise<Tab> {
  const page = await browser.newPage();
  await page.evaluateOnNewDocument(prelude);
  return {
    goto: (url) => page.goto(url),
    evaluate: (code) => page.evaluate(code) as never,
    close: () => browser.close().finally(onClose),
  };
}

const chromium = async (prelude?: () => void) =>
  tabIn(await launchChromium({ defaultViewport: SIZE }), undefined, prelude);

async function firefox(prefs = {}) {
  const [executablePath, { env, close }] = [await browserPath('firefox'), await openDisplay()];
  const extraPrefsFirefox = { 'webgl.force-enabled': true, ...prefs };
  return tabIn(
    await launch({ browser: 'firefox', executablePath, env, extraPrefsFirefox, defaultViewport: SIZE }),
    close,
  );
}

/** Loads a page, measures it, and closes its browser. */
async function visit<T>(tab: Tab, url: string, measure: (tab: Tab) => Promise<T>) {
  try {
    await tab.goto(url);
    const figures = await measure(tab);
    console.error(url, figures);
    return figures;
  } finally {
    await tab.close();
  }
}

async function lowerings(tab: Tab) {
  for (;;) {
    await sleep(1000);
    const { frames, lowered } = await tab.evaluate<{ frames: number; lowered: string[] }>(
      "import('/idle.js').then(({ idle: { frames, lowered } }) => ({ frames, lowered }))",
    );
    if (frames > IDLE_FRAMES) return lowered.length;
  }
}

async function playDemo(tab: Tab) {
  while (!(await tab.evaluate(noteAutoMoves))) await sleep(50);
  const frames = () => tab.evaluate(() => (noted.game.stats.get('game') as { frames: number }).frames);
  await sleep((DEMO_SECONDS * 1000) / 2);
  const [before, start] = [await frames(), performance.now()];
  await sleep((DEMO_SECONDS * 1000) / 2);
  const fps = (((await frames()) - before) * 1000) / (performance.now() - start);
  const moves = await tab.evaluate(() => noted.moves);
  return { fps, moves: moves.length, levelMoves: moves.filter(({ ofLevels }) => ofLevels).length };
}

export default async function measure() {
  const routes = { '/idle': pageWith('/idle.js'), '/idle.js': await bundle('test/browser/auto/idle.page.ts') };
  const site = await serve(routes, 'dist/demo');
  const idle = (tab: Tab, query = '') => visit(tab, `${site.url}/idle?timed${query}`, lowerings);
  const demo = (tab: Tab, query = '') => visit(tab, site.url + query, playDemo);
  try {
    const idles = [
      await idle(await chromium()),
      await idle(await launchWebKit(SIZE)),
      await idle(await firefox({ 'layout.frame_rate': 56 })),
      await idle(await firefox({ 'layout.frame_rate': 75 }), '&t.MaxFPS=60'),
      await idle(await firefox({ 'privacy.resistFingerprinting': true })),
    ];
    const demos = [await demo(await chromium()), await demo(await launchWebKit(SIZE)), await demo(await firefox())];
    return {
      idleLowerings: Math.max(...idles),
      demoChanges: Math.max(...demos.map(({ moves }) => moves)),
      demoLevelChanges: Math.max(...demos.map(({ levelMoves }) => levelMoves)),
      tooHighFpsWithoutAuto: (await demo(await chromium(poseAsStrongGpu), '?tier=epic')).fps,
      tooHighFpsWithAuto: (await demo(await chromium(poseAsStrongGpu))).fps,
    };
  } finally {
    site.close();
  }
}
