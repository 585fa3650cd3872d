import type { Browser } from 'puppeteer-core';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { launchChromium } from '../../support/chromium.ts';
import { bundle, pageWith, serve } from '../../support/site.ts';
import { complaintsOf, typeCommands } from './console.ts';

type Frame = Record<string, number> & { colour: number[] };

let browser: Browser;
let site: Awaited<ReturnType<typeof serve>>;
beforeAll(async () => {
  site = await serve({ '/': pageWith('/page.js'), '/page.js': await bundle('test/browser/engines/pixi.page.ts') });
  browser = await launchChromium({ defaultViewport: { width: 400, height: 300 } });
});
afterAll(async () => {
  await browser.close();
  site.close();
});

async function openGame(options = {}) {
  const page = await browser.newPage();
  const complaints = complaintsOf(page);
  onTestFinished(async () => {
    await page.close();
    if (complaints.length) throw new Error(complaints.join('\n'));
  });
  await page.goto(site.url);
  const run = (script: string) => page.evaluate(script);
  const draw = () => run('draw()') as Promise<Frame>;
  const after = async (...lines: string[]) => (await typeCommands(page, ...lines), draw());
  return { run, draw, after, untouched: (await run(`start(${JSON.stringify(options)})`)) as Frame };
}

it('runs a filter only at its levels, and never one that the game turned off', async () => {
  const { run, draw, after, untouched } = await openGame();
  expect(await draw()).toEqual(untouched);
  const plain = await after('sg.PostProcessQuality 1');
  expect(plain.draws).toBeLessThan(untouched.draws);
  expect(plain.picture).not.toBe(untouched.picture);
  await run('blur.enabled = false');
  expect(await after('sg.PostProcessQuality 3')).toEqual(plain);
  await run('blur.enabled = true');
  expect(await draw()).toEqual(untouched);
  await run('void adapter.filter(blur, 0, 1)');
  expect(await draw()).toEqual(plain);
});

it('turns a filter off and on inside a cached parent', async () => {
  const { run, draw, after } = await openGame();
  await run(`window.cached = app.stage.addChild(new PIXI.Container())
    cached.addChild(app.stage.children[0]), cached.cacheAsTexture(true)`);
  const { picture } = await draw();
  expect((await after('r.FilterQuality 0')).picture).not.toBe(picture);
  await run('adapter.dispose()');
  expect((await draw()).picture).toBe(picture);
});

it('hides tagged containers, in a cached parent too, and never shows one that the game hid', async () => {
  const { run, draw, after, untouched } = await openGame();
  const bare = await after('r.DetailMode 1');
  expect(bare.instructions).toBeLessThan(untouched.instructions);
  expect(bare.colour[1]).toBe(0);
  await run('trinket.renderable = false');
  expect(await after('r.DetailMode 2')).toEqual(bare);

  await run(`trinket.destroy(), window.cached = app.stage.addChild(new PIXI.Container())
    cached.addChild(square(60, 'blue'), adapter.detail(square(110, 'lime'), 1)), cached.cacheAsTexture(true)`);
  expect((await draw()).colour[1]).toBeGreaterThan(0);
  expect((await after('r.DetailMode 0')).colour[1]).toBe(0);
});

it.each([true, false])('scales the canvas without moving it, with autoDensity %s', async (autoDensity) => {
  const { run, draw, after, untouched } = await openGame({ autoDensity });
  const shown = () => run('[app.canvas.clientWidth, app.canvas.clientHeight]');
  expect(await after('r.ScreenPercentage 10')).toMatchObject({ width: 16, height: 12 });
  expect(await shown()).toEqual([161, 121]);
  await after('r.ScreenPercentage 33');
  expect(await after('r.ScreenPercentage 100')).toEqual(untouched);

  await after('r.ScreenPercentage 50');
  await run('app.renderer.resize(300, 200)');
  expect(await draw()).toMatchObject({ width: 150, height: 100, resolution: 0.5 });
  expect(await shown()).toEqual([300, 200]);
});

it('keeps the picture of a game that draws on demand until it draws again', async () => {
  const { run, draw } = await openGame();
  await run(`app.ticker.remove(app.render, app), quality.cvar('r.ScreenPercentage').set(10), app.ticker.update()`);
  expect(await run(`[quality.cvar('r.ScreenPercentage').value, app.canvas.width]`)).toEqual([10, 161]);
  expect(await draw()).toMatchObject({ width: 16 });
});

it('draws no more pixels than CSS shows', async () => {
  const { run, draw } = await openGame({ width: 1600, height: 1200 });
  await run(`app.canvas.style.cssText += 'width: 100%; height: auto'`);
  await expect.poll(draw).toMatchObject({ width: 400, height: 300 });
});

it('makes frames of the ticks, holds them to the cap, and ends the frame in which it is detached', async () => {
  const { run, after } = await openGame();
  await after('t.MaxFPS 5');
  const { times, frames } = (await run(`new Promise((done) => {
    const seen = { times: [], frames: 0 };
    quality.link.watchFrames({ begin() {}, end: () => seen.frames++ });
    app.ticker.add(({ lastTime, elapsedMS }) => {
      if (seen.times.push(lastTime + elapsedMS) === 4) adapter.dispose(), app.stop(), done(seen);
    }).start();
  })`)) as { times: number[]; frames: number };
  expect(frames).toBe(4);
  expect(times[3] - times[0]).toBeGreaterThan(550);
});

it('puts everything back when it is detached', async () => {
  const { run, draw, after, untouched } = await openGame({ resolution: 2 });
  await after('tier low', 'r.ScreenPercentage 40');
  await run('adapter.dispose()');
  expect(await draw()).toEqual(untouched);
  expect(await run('app.ticker.count')).toBe(1);
});

it('detaches when the application is destroyed', async () => {
  const { run } = await openGame();
  await run('app.destroy(true, true), quality.beginFrame(), quality.endFrame()');
  await expect(run(`quality.cvar('r.FilterQuality')`)).rejects.toThrow(/r\.FilterQuality/);
});
