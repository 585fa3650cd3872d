import { expect, it } from 'vitest';
import { difference, isOldest, openGame, type Frame } from './game.ts';

type Page = typeof import('./pixi.page.ts');

async function open(options = {}) {
  const game = await openGame<Page>('pixi.page.ts', { packages: isOldest ? { 'pixi.js': 'pixi-oldest' } : {} });
  return { ...game, untouched: (await game.run(({ start }, given) => start(given), options)) as Frame };
}

it('runs a filter only at its levels, and never one that the game turned off', async () => {
  const { run, draw, after, untouched } = await open();
  expect(await draw()).toEqual(untouched);
  const plain = await after({ 'sg.PostProcessQuality': 1 });
  expect(plain.draws).toBeLessThan(untouched.draws);
  expect(plain.hash).not.toBe(untouched.hash);
  await run(({ blur }) => (blur.enabled = false));
  expect(await after({ 'sg.PostProcessQuality': 3 })).toEqual(plain);
  await run(({ blur }) => (blur.enabled = true));
  expect(await draw()).toEqual(untouched);
  await run(({ adapter, blur }) => void adapter.filter(blur, 0, 1));
  expect(await draw()).toEqual(plain);
});

// PixiJS 8.0 has no `cacheAsTexture`.
it.skipIf(isOldest)('turns a filter off and on inside a cached parent', async () => {
  const { run, draw, after } = await open();
  await run(({ PIXI, app, kept }) => {
    kept.cached = app.stage.addChild(new PIXI.Container());
    kept.cached.addChild(app.stage.children[0]);
    kept.cached.cacheAsTexture(true);
  });
  const { hash } = await draw();
  expect((await after({ 'r.FilterQuality': 0 })).hash).not.toBe(hash);
  await run(({ adapter }) => adapter.dispose());
  expect((await draw()).hash).toBe(hash);
});

it.skipIf(isOldest)(
  'hides tagged containers, in a cached parent too, and never shows one that the game hid',
  async () => {
    const { run, draw, after, untouched } = await open();
    const bare = await after({ 'r.DetailMode': 1 });
    expect(bare.instructions).toBeLessThan(untouched.instructions);
    expect(bare.colour[1]).toBe(0);
    await run(({ trinket }) => (trinket.renderable = false));
    expect(await after({ 'r.DetailMode': 2 })).toEqual(bare);

    await run(({ square, PIXI, app, adapter, trinket, kept }) => {
      trinket.destroy();
      kept.cached = app.stage.addChild(new PIXI.Container());
      kept.cached.addChild(square(60, 'blue'), adapter.detail(square(110, 'lime'), 1));
      kept.cached.cacheAsTexture(true);
    });
    expect((await draw()).colour[1]).toBeGreaterThan(0);
    expect((await after({ 'r.DetailMode': 0 })).colour[1]).toBe(0);
  },
);

it.each([{ autoDensity: true }, { autoDensity: false }, { isLate: true }])(
  'scales the canvas without moving it, with %o',
  async (options) => {
    const { run, draw, after, untouched } = await open(options);
    const shown = () => run(({ app }) => [app.canvas.clientWidth, app.canvas.clientHeight]);
    expect(await after({ 'r.ScreenPercentage': 10 })).toMatchObject({ width: 16, height: 12 });
    expect(await shown()).toEqual([161, 121]);
    await after({ 'r.ScreenPercentage': 33 });
    expect(await after({ 'r.ScreenPercentage': 100 })).toEqual(untouched);

    await after({ 'r.ScreenPercentage': 50 });
    await run(({ app }) => app.renderer.resize(300, 200));
    expect(await draw()).toMatchObject({ width: 150, height: 100, resolution: options.isLate ? 0.5 : 1 });
    expect(await shown()).toEqual([300, 200]);
  },
);

it('keeps the picture of a game that draws on demand until it draws again', async () => {
  const { run, draw } = await open();
  await run(({ app, quality }) => {
    app.ticker.remove(app.render, app);
    quality.cvar('r.ScreenPercentage').set(10);
    app.ticker.update();
  });
  expect(
    await run(({ app, quality, realSizeOf }) => [
      quality.cvar('r.ScreenPercentage').value,
      realSizeOf(app.canvas).width,
    ]),
  ).toEqual([10, 161]);
  expect(await draw()).toMatchObject({ width: 16 });
});

it('counts r.MaxDPR in the pixels that CSS shows', async () => {
  const { run, draw, after, untouched } = await open({ width: 1600, height: 1200 });
  await run(({ app }) => (app.canvas.style.cssText += 'width: 100%; height: auto'));
  expect(await draw()).toEqual(untouched);
  expect(await after({ 'r.MaxDPR': 1 })).toMatchObject({ width: 400, height: 300 });
  await run(({ app }) => (app.canvas.style.width = '50%'));
  await expect.poll(draw).toMatchObject({ width: 200, height: 150 });
});

it('makes frames of the ticks, holds them to the cap, and ends the frame in which it is detached', async () => {
  const { run, set } = await open();
  await set({ 't.MaxFPS': 20 });
  const rates = await run(({ app, perSecond }) => {
    let ticks = 0;
    app.ticker.add(() => ticks++).start();
    return perSecond(() => ({ ticks }));
  });
  expect(rates).toEqual({ frames: 20, ticks: 20 });
  const lastFrame = await run(async ({ app, adapter, quality }) => {
    const events = [];
    quality.runtime.frames.watch({ begin: () => events.push('begin'), end: () => events.push('end') });
    app.ticker.addOnce(() => adapter.dispose());
    await clock.advance(200);
    return events;
  });
  expect(lastFrame).toEqual(['begin', 'end']);
});

it('puts everything back when it is detached', async () => {
  const { run, draw, after, untouched } = await open({ resolution: 2 });
  await after({ 'r.QualityTier': 'low', 'r.ScreenPercentage': 40 });
  await run(({ adapter }) => adapter.dispose());
  expect(await draw()).toEqual(untouched);
  expect(await run(({ app }) => app.ticker.count)).toBe(1);
});

it('detaches when the application is destroyed', async () => {
  const { run } = await open();
  await run(({ app, quality }) => {
    app.destroy(true, true);
    quality.beginFrame();
    quality.endFrame();
  });
  await expect(run(({ quality }) => quality.cvar('r.FilterQuality'))).rejects.toThrow(/r\.FilterQuality/);
});

it.skipIf(isOldest).each([false, true])(
  'leaves no cache coarse, wherever it was when the resolution changed (late: %s)',
  async (isLate) => {
    const { run, draw, after } = await open({ isLate });
    await run(({ addCache, kept }) => {
      kept.menu = addCache();
    });
    const sharp = await draw();
    await run(({ kept }) => void kept.menu.destroy());
    await after({ 'r.ScreenPercentage': 25 });
    await run(({ draw, addCache, kept }) => {
      kept.menu = addCache();
      draw();
      kept.menu.removeFromParent();
    });
    await after({ 'r.ScreenPercentage': 100 });
    await run(({ app, kept }) => void app.stage.addChild(kept.menu));
    expect((await draw()).hash).toBe(sharp.hash);
  },
);

it.each([false, true])("scales from the game's own resolution, however it sets it (late: %s)", async (isLate) => {
  const { run, draw, after } = await open({ isLate, width: 160, height: 120, resolution: 2 });
  expect(await after({ 'r.ScreenPercentage': 50 })).toMatchObject({ width: 160 });
  const steps: [(page: Page) => unknown, number][] = [
    [({ app }) => app.renderer.resize(160, 120, app.renderer.resolution), 160],
    [({ app }) => (app.renderer.resolution = 1), 80],
    [({ app }) => app.renderer.resize(200, 100, 0.5), 50],
  ];
  for (const [step, width] of steps) {
    await run(step);
    expect(await draw()).toMatchObject({ width });
  }
  expect(await after({ 'r.ScreenPercentage': 100 })).toMatchObject({ width: 100 });
});

it("keeps the game's screen and pointer where they were, and tells it of no resize", async () => {
  const { page, run, after } = await open();
  await run(({ app, trinket, kept }) => {
    kept.seen = [];
    app.renderer.on?.('resize', () => kept.seen.push('resize'));
    Object.assign(trinket, { eventMode: 'static', onpointerdown: () => kept.seen.push('hit') });
  });
  await after({ 'r.ScreenPercentage': 10 });
  await page.mouse.click(75, 85);
  expect(await run(({ app, kept }) => [kept.seen, app.screen.width, app.screen.height])).toEqual([['hit'], 161, 121]);
});

it('without a scaler, runs no filter finer than the scaled canvas', async () => {
  const { run, draw, after, untouched } = await open({ isLate: true });
  await run(({ blur, kept }) => {
    const { apply } = blur;
    blur.apply = (system, input, ...rest) => (
      (kept.ranAt = input.source.resolution),
      apply.call(blur, system, input, ...rest)
    );
  });
  await after({ 'r.ScreenPercentage': 50 });
  expect(await run(({ blur, kept }) => [kept.ranAt, blur.resolution])).toEqual([expect.closeTo(0.5), 1]);
  await after({ 'r.ScreenPercentage': 100 });
  expect(await draw()).toEqual(untouched);
});

it.each([{ resolution: 1 }, { resolution: 2 }, { resolution: 2, isLate: true }])(
  'keeps a blend mode lined up with what is behind it, with %o',
  async (options) => {
    const { run, draw, after } = await open({ width: 192, height: 144, ...options, useBackBuffer: true });
    await run(({ PIXI, app, blur }) => {
      PIXI.extensions.add(PIXI.DifferenceBlend);
      blur.enabled = false;
      app.stage.addChild(new PIXI.Graphics().rect(0, 0, 96, 64).fill('blue'));
      app.stage.addChild(new PIXI.Graphics().rect(16, 16, 144, 96).fill('white')).blendMode = 'difference';
    });
    const own = await draw();
    expect(difference(await after({ 'r.ScreenPercentage': 75 }), own)).toBeLessThan(25);
  },
);

it.each([false, true])('leaves no text or generated texture coarse (late: %s)', async (isLate) => {
  function addTexts({ PIXI, app, draw }: Page) {
    const write = (text) => new PIXI.Text({ text, style: { fill: 'white' } });
    const baked = new PIXI.Sprite(app.renderer.generateTexture(write('Baked')));
    app.stage.addChild(write('Score'), Object.assign(baked, { y: 35 }));
    return draw();
  }
  const { hash } = await (await open()).run(addTexts);
  const { run, after } = await open({ isLate });
  await after({ 'r.ScreenPercentage': 25 });
  await run(addTexts);
  expect((await after({ 'r.ScreenPercentage': 100 })).hash).toBe(hash);
});

it("a hidden container still takes input, and tagged flags read as the game's own", async () => {
  const { run, after, untouched } = await open();
  expect((await after({ 'r.DetailMode': 0, 'r.FilterQuality': 0 })).hash).not.toBe(untouched.hash);
  const seen = await run(({ app, trinket, blur, PIXI }) => {
    trinket.eventMode = 'static';
    return [new PIXI.EventBoundary(app.stage).hitTest(70, 80) === trinket, trinket.renderable, blur.enabled];
  });
  expect(seen).toEqual([true, true, true]);
});

it.each([
  [75, {}],
  [50, {}],
  [37, {}],
  [71, { antialias: true }],
  [71, { isFiltered: true }],
  [75, { isLate: true }],
])('shows nothing of the next tile in a sheet without margins, at %i percent (%j)', async (percentage, options) => {
  const { run, draw, after } = await open(options);
  await run(({ PIXI, app, kept }) => {
    // A tile of two greens, with red ones all round it.
    const pen = Object.assign(document.createElement('canvas'), { width: 48, height: 48 }).getContext('2d')!;
    for (const [fillStyle, corner, side] of [
      ['#f00', 0, 48],
      ['#0f0', 16, 16],
      ['#080', 19, 6],
    ]) {
      Object.assign(pen, { fillStyle }).fillRect(corner, corner, side, side);
    }
    kept.tile = new PIXI.Texture({
      source: PIXI.Texture.from(pen.canvas).source,
      frame: new PIXI.Rectangle(16, 16, 16, 16),
    });
    kept.map = app.stage.addChild(new PIXI.Container());
    for (let at = 0; at < 12 * 9; at++) {
      kept.map.addChild(
        new PIXI.Sprite({ texture: kept.tile, x: 16 * (at % 12) - 3, y: 16 * Math.floor(at / 12) - 5 }),
      );
    }
  });
  if (options.isFiltered) await run(({ PIXI, kept }) => void (kept.map.filters = new PIXI.AlphaFilter()));
  const reddest = ({ cells }: Frame) => Math.max(...cells.filter((_, at) => at % 3 === 0));
  const original = await draw();
  await after({ 'r.ScreenPercentage': percentage });
  // A filter's target shrinks in its second frame.
  expect(reddest(await draw())).toBeLessThan(1);
  await run(({ kept }) => kept.map.x--);
  expect(reddest(await draw())).toBeLessThan(1);
  expect(await run(({ kept }) => (kept.map.x++, kept.map.children[0].roundPixels))).toBe(false);
  await draw();
  await run(({ adapter }) => adapter.dispose());
  expect(await draw()).toEqual(original);
  // Between pixels, the tiles are filtered as the game would have them.
  await run(({ kept }) => (kept.map.x += 0.25));
  expect(reddest(await draw())).toBeGreaterThan(1);
});

it.skipIf(isOldest)('caches tiles at a lower resolution just as at their own', async () => {
  const { run, draw, after } = await open();
  await run(({ PIXI, app, kept }) => {
    const { source } = app.renderer.generateTexture(
      new PIXI.Graphics().rect(0, 0, 32, 32).fill('red').circle(8, 8, 6).fill('lime'),
    );
    const texture = new PIXI.Texture({ source, frame: new PIXI.Rectangle(0, 0, 16, 16) });
    kept.map = app.stage.addChild(new PIXI.Container());
    for (let at = 0; at < 9; at++) kept.map.addChild(new PIXI.Sprite({ texture, x: 17 * at, y: 3 * at }));
    kept.map.cacheAsTexture(true);
    app.render();
  });
  const original = await draw();
  await after({ 'r.ScreenPercentage': 71 });
  await run(({ kept }) => kept.map.updateCacheTexture());
  await draw();
  await after({ 'r.ScreenPercentage': 100 });
  expect(await draw()).toEqual(original);
});
