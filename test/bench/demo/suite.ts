// The built demo at 1280×720 in SwiftShader. Run `npm run build` first.
import { openDemo, serveDemo, type Demo } from '../../browser/demo/demo-page.ts';
import { launchChromium } from '../../support/chromium.ts';

const SECONDS = 5;
/** Into the waves, and into each of the boss's three patterns when it has all but filled the screen. */
const WAVE_MOMENTS = [3, 15, 27];
const BOSS_MOMENTS = [4, 13, 22];

/** Runs in the page. The clock stops only when the GPU has caught up. */
function framesPerSecond(seconds: number) {
  const gl = document.querySelector('canvas')!.getContext('webgl2')!;
  const drained = () => {
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return performance.now() / 1000;
  };
  return new Promise<number>((resolve) => {
    let start: number | undefined;
    let frames = 0;
    const stop = demo.frames.watch({
      begin() {},
      end() {
        if (start === undefined) start = drained();
        else frames++;
        if (performance.now() / 1000 - start < seconds) return;
        stop();
        resolve(frames / (drained() - start));
      },
    });
  });
}

/** What `measure` gives at each moment of a phase. */
async function across(game: Demo, jump: string, moments: number[], measure: () => Promise<number>) {
  const figures = [];
  for (const moment of moments) {
    await game.run('game.Restart', jump, `game.Skip ${moment}`);
    await game.frame();
    figures.push(await measure());
    console.error(`${jump}, ${moment} s in: ${figures.at(-1)!.toFixed(1)}`);
  }
  return figures;
}

export default async function measure() {
  const [browser, site] = await Promise.all([launchChromium(), serveDemo()]);
  try {
    const game = await openDemo(browser, `${site.url}/?tier=low`, { width: 1280, height: 720 });
    const fps = () => game.page.evaluate(framesPerSecond, SECONDS);
    const lowFps = Math.min(...(await across(game, 'game.Waves', WAVE_MOMENTS, fps)));
    const lowBossFps = Math.min(...(await across(game, 'game.Boss', BOSS_MOMENTS, fps)));

    await game.set({ 'r.QualityTier': 'epic' });
    const draws = await across(game, 'game.Boss', BOSS_MOMENTS, async () => (await game.frame()).draws);
    return { lowFps, lowBossFps, bossDrawsAtEpic: Math.max(...draws) };
  } finally {
    await browser.close();
    site.close();
  }
}
