import { describe, expect, it } from 'vitest';
import { typeCommands } from './console.ts';
import { difference, usePage, type Picture } from './pages.ts';

type Frame = Record<string, number> & { colour: number[] };

function useGame(packages = {}) {
  const open = usePage('test/browser/engines/pixi.page.ts', packages);
  return async (options = {}) => {
    const { page } = await open();
    const run = (script: string) => page.evaluate(script);
    const draw = () => run('draw()') as Promise<Frame>;
    const after = async (...lines: string[]) => (await typeCommands(page, ...lines), draw());
    return { page, run, draw, after, untouched: (await run(`start(${JSON.stringify(options)})`)) as Frame };
  };
}

const openGame = useGame();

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

it('counts r.MaxDPR in the pixels that CSS shows', async () => {
  const { run, draw, after, untouched } = await openGame({ width: 1600, height: 1200 });
  await run(`app.canvas.style.cssText += 'width: 100%; height: auto'`);
  expect(await draw()).toEqual(untouched);
  expect(await after('r.MaxDPR 1')).toMatchObject({ width: 400, height: 300 });
  await run(`app.canvas.style.width = '50%'`);
  await expect.poll(draw).toMatchObject({ width: 200, height: 150 });
});

it('makes frames of the ticks, holds them to the cap, and ends the frame in which it is detached', async () => {
  const { run, after } = await openGame();
  await after('t.MaxFPS 5');
  const { times, frames } = (await run(`new Promise((done) => {
    const seen = { times: [], frames: 0 };
    quality.runtime.frames.watch({ begin() {}, end: () => seen.frames++ });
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

it('draws a cache again at each resolution, wherever it was when that changed', async () => {
  const { run, draw, after } = await openGame();
  await run(`window.cache = () => {
    const [outer, inner] = [new PIXI.Container(), new PIXI.Container()];
    outer.addChild(inner).addChild(new PIXI.Graphics().circle(120, 30, 21).stroke('white'));
    inner.cacheAsTexture(true), outer.cacheAsTexture({ resolution: 1 });
    return app.stage.addChild(outer);
  }, void (window.menu = cache())`);
  const sharp = await draw();
  await run('menu.destroy()');
  await after('r.ScreenPercentage 25');
  await run('menu = cache(), draw(), void menu.removeFromParent()');
  await after('r.ScreenPercentage 100');
  await run('void app.stage.addChild(menu)');
  expect((await draw()).picture).toBe(sharp.picture);
});

describe.each([
  ['the newest PixiJS', {}],
  ['PixiJS 8.0', { 'pixi.js': 'pixi-oldest' }],
])('%s', (_, packages) => {
  const openVersion = useGame(packages);

  it("scales from the game's own resolution, however it sets it", async () => {
    const { run, draw, after } = await openVersion({ width: 160, height: 120, resolution: 2 });
    expect(await after('r.ScreenPercentage 50')).toMatchObject({ width: 160 });
    const steps = {
      'app.renderer.resize(160, 120, app.renderer.resolution)': 160,
      'app.renderer.resolution = 1': 80,
      'app.renderer.resize(200, 100, 0.5)': 50,
    };
    for (const [step, width] of Object.entries(steps)) {
      await run(step);
      expect(await draw(), step).toMatchObject({ width });
    }
    expect(await after('r.ScreenPercentage 100')).toMatchObject({ width: 100 });
  });

  it("keeps the game's screen and pointer where they were, and tells it of no resize", async () => {
    const { page, run, after } = await openVersion();
    await run(`window.seen = [], app.renderer.on?.('resize', () => seen.push('resize'))
      Object.assign(trinket, { eventMode: 'static', onpointerdown: () => seen.push('hit') }), 0`);
    await after('r.ScreenPercentage 10');
    await page.mouse.click(75, 85);
    expect(await run('[seen, app.screen.width, app.screen.height]')).toEqual([['hit'], 161, 121]);
  });

  it('runs no filter finer than the scaled canvas', async () => {
    const { run, draw, after, untouched } = await openVersion();
    await run(`const { apply } = blur;
      blur.apply = (system, input, ...rest) => ((window.ranAt = input.source.resolution), apply.call(blur, system, input, ...rest)), 0`);
    await after('r.ScreenPercentage 50');
    expect(await run('[ranAt, blur.resolution]')).toEqual([expect.closeTo(0.5), 1]);
    await after('r.ScreenPercentage 100');
    expect(await draw()).toEqual(untouched);
  });

  it.each([1, 2])('keeps a blend mode lined up with what is behind it, from resolution %i', async (resolution) => {
    const { run, after } = await openVersion({ width: 192, height: 144, resolution, useBackBuffer: true });
    await run(`PIXI.extensions.add(PIXI.DifferenceBlend), blur.enabled = false;
      app.stage.addChild(new PIXI.Graphics().rect(0, 0, 96, 64).fill('blue'));
      app.stage.addChild(new PIXI.Graphics().rect(16, 16, 144, 96).fill('white')).blendMode = 'difference'`);
    const look = () => run('app.render(), pixelsOf(app.canvas)') as Promise<Picture>;
    const own = await look();
    await after('r.ScreenPercentage 75');
    expect(difference(await look(), own)).toBeLessThan(25);
  });

  it('leaves no text or generated texture coarse', async () => {
    const addTexts = `{
      const write = (text) => new PIXI.Text({ text, style: { fill: 'white' } });
      const baked = new PIXI.Sprite(app.renderer.generateTexture(write('Baked')));
      app.stage.addChild(write('Score'), Object.assign(baked, { y: 35 })), draw();
    }`;
    const { picture } = (await (await openVersion()).run(addTexts)) as Frame;
    const { run, after } = await openVersion();
    await after('r.ScreenPercentage 25');
    await run(addTexts);
    expect((await after('r.ScreenPercentage 100')).picture).toBe(picture);
  });
});
