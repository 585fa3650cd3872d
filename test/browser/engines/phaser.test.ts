import { expect, it } from 'vitest';
import { difference, isOldest, openGame } from './game.ts';

type Page = typeof import('./phaser.page.ts');

const packages = isOldest ? { phaser: 'phaser-oldest' } : {};

/** Opens the page, and starts a game in it. */
async function open(start = (page: Page) => page.start()) {
  const game = await openGame<Page>('phaser.page.ts', { packages });
  await game.run(start);
  return game;
}

it("draws fewer pixels, while coordinates, input, cameras and snapshots stay the game's", async () => {
  const { page, run, draw, after } = await open();
  await run(({ pixelate, scene }) => {
    scene.cameras.add(96, 0, 96, 48).setBackgroundColor('#060');
    scene.add
      .graphics()
      .lineStyle(10, 0x00ffff, 0.8)
      .strokePoints([
        { x: 100, y: 70 },
        { x: 140, y: 55 },
        { x: 150, y: 80 },
        { x: 185, y: 55 },
      ]);
    pixelate(scene.add.image(48, 108, 'dot').setScale(6));
  });
  const original = await draw();
  const half = await after({ 'r.ScreenPercentage': 50 });
  expect(half.width).toBe(96);
  expect(difference(half, original)).toBeLessThan(20);
  expect(await run(({ game }) => [game.canvas.width, game.scale.width, game.canvas.clientWidth])).toEqual([
    192, 192, 192,
  ]);
  await page.mouse.click(150, 110);
  await expect.poll(() => run(({ kept }) => kept.clickedAt)).toEqual([150, 110]);
  expect(
    await run(async ({ game }) => (await new Promise((done) => game.renderer.snapshotPixel(144, 108, done))).red),
  ).toBe(255);
  expect(await draw()).toEqual(half);

  await run(({ adapter }) => adapter.dispose());
  expect(await draw()).toEqual(original);
});

it('follows the scale manager as it resizes the game', async () => {
  const { run, draw, after } = await open();
  await after({ 'r.ScreenPercentage': 50 });
  await run(({ game }) => game.scale.resize(240, 192));
  const [half, full] = [await draw(), await after({ 'r.ScreenPercentage': 100 })];
  expect([half.width, full.width]).toEqual([120, 240]);
  expect(difference(half, full)).toBeLessThan(12);
});

it.each<[string, (page: Page) => Promise<void>]>([
  ['pixel art', ({ start }) => start({ pixelArt: true })],
  ['the 2D renderer', ({ start, Phaser }) => start({ type: Phaser.CANVAS })],
])('leaves the resolution of a game with %s', async (_, start) => {
  const { run, draw, after } = await open(start);
  const original = await draw();
  expect(await after({ 'r.ScreenPercentage': 50 })).toEqual(original);
  expect(await run(({ warnings }) => warnings)).toEqual([]);
});

it('keeps lights, which find their place by the pixel, where they are', async () => {
  const { run, draw, after } = await open();
  await run(({ scene }) => void scene.add.pointlight(120, 50, 0xffffff, 40));
  const original = await draw();
  const half = await after({ 'r.ScreenPercentage': 50 });
  expect(half.width).toBe(96);
  expect(difference(half, original)).toBeLessThan(12);
});

it('says so if it is attached too late to convert such a light, and leaves the picture right', async () => {
  const { run, draw, after } = await open(({ start }) => start({}, { late: true }));
  await run(({ scene }) => void scene.add.pointlight(120, 50, 0xffffff, 40));
  const original = await draw();
  await run(({ attach }) => attach());
  await draw();
  expect(await after({ 'r.ScreenPercentage': 50 })).toEqual(original);
  expect(await run(({ warnings }) => warnings)).toEqual([expect.stringContaining('Attach it sooner')]);
});

it.each([75, 50, 37])('shows nothing of the next tile in a map without margins, at %i percent', async (percentage) => {
  const { run, after } = await open();
  await run(({ scene }) => {
    // A green tile, with red ones all round it.
    const { context } = scene.textures.createCanvas('tiles', 48, 48);
    context.fillStyle = '#f00';
    context.fillRect(0, 0, 48, 48);
    context.fillStyle = '#0f0';
    context.fillRect(16, 16, 16, 16);
    scene.textures.get('tiles').refresh();
    const map = scene.make.tilemap({ data: Array(11).fill(Array(14).fill(4)), tileWidth: 16, tileHeight: 16 });
    map.createLayer(0, map.addTilesetImage('tiles'), -3, -5);
  });
  const { width, cells } = await after({ 'r.ScreenPercentage': percentage });
  expect(width).toBe(Math.round(1.92 * percentage));
  expect(Math.max(...cells.filter((_, at) => at % 3 === 0))).toBeLessThan(1);
});

it('does not draw a tagged object, which can still be clicked', async () => {
  const { page, run, until, draw, after } = await open();
  await run(({ trinket, adapter }) => void adapter.detail(trinket, 2));
  const full = await draw();
  const bare = await after({ 'r.DetailMode': 1 });
  expect(bare.objects).toBe(full.objects - 1);
  expect(bare.hash).not.toBe(full.hash);
  await page.mouse.click(150, 110);
  await until(({ kept }) => kept.clickedAt);
  expect(await after({ 'r.DetailMode': 2 })).toEqual(full);
});

it.each<[string, (page: Page) => void]>([
  ['an image', ({ adapter, pixelate, hero }) => void adapter.filter(pixelate(hero), 2)],
  ['a camera', ({ adapter, pixelate, scene }) => void adapter.filter(pixelate(scene.cameras.main), 2)],
])('runs a filter on %s only at its levels', async (_, addFilter) => {
  const { run, draw, after } = await open();
  const plain = await draw();
  await run(addFilter);
  const full = await draw();
  expect(full.hash).not.toBe(plain.hash);
  expect((await after({ 'sg.PostProcessQuality': 1 })).hash).toBe(plain.hash);
  expect((await after({ 'sg.PostProcessQuality': 2 })).hash).toBe(full.hash);
});

it('draws fewer particles, the same ones in each frame, and all of those that can hit something', async () => {
  const { run, draw, after } = await open();
  await run(({ scene, hero, trinket, kept }) => {
    hero.destroy();
    trinket.destroy();
    kept.emitter = scene.add.particles(0, 0, 'dot', { lifespan: 1e9, emitting: false });
    for (let cell = 0; cell < 144; cell++)
      kept.emitter.emitParticleAt((cell % 12) * 16 + 8, Math.floor(cell / 12) * 12 + 6, 1);
  });
  const shown = ({ cells }) => cells.filter((red, at) => at % 3 === 0 && red > 40).length;
  expect(shown(await draw())).toBe(144);
  const thin = await after({ 'sg.EffectsQuality': 0 });
  expect(Math.abs(shown(thin) - (16 + 128 / 2))).toBeLessThan(3);
  expect(await draw()).toEqual(thin);
  expect(await run(({ kept }) => kept.emitter.getAliveParticleCount())).toBe(144);
  await run(({ Phaser, kept }) => void kept.emitter.overlap(new Phaser.Geom.Rectangle()));
  expect(shown(await draw())).toBe(144);
});

it.each([false, true])('keeps real time under a cap, with forceSetTimeOut %s', async (forceSetTimeOut) => {
  const { run, set } = await openGame<Page>('phaser.page.ts', { packages });
  await run(({ start }, fps) => start({ fps }), { forceSetTimeOut, deltaHistory: 1 });
  await set({ 't.MaxFPS': 4 });
  const rates = await run(({ game, perSecond }) => {
    let [steps, played] = [0, 0];
    game.events.on('step', (_, delta) => (steps++, (played += delta)));
    return perSecond(() => ({ steps, played }));
  });
  expect(rates).toEqual({ frames: 4, steps: 4, played: 1000 });
});

it('detaches when the game is destroyed', async () => {
  const { run, after } = await open();
  await after({ 'r.ScreenPercentage': 50 });
  await run(async ({ next, game }) => {
    game.destroy(true);
    await next('destroy');
  });
  await expect(run(({ quality }) => quality.cvar('r.DetailMode'))).rejects.toThrow(/r\.DetailMode/);
});

it.each([
  [24, 60],
  [14, 60],
  [55, 60],
  [30, 75],
])('Matter keeps real time and a steady thrust under a cap of %i, at %i Hz', async (cap, refreshRate) => {
  const { run, set } = await open(({ start }) =>
    start({ physics: { default: 'matter', matter: { gravity: { y: 0 } } } }),
  );
  await set({ 't.MaxFPS': cap });
  const rates = await run(({ scene, perSecond }, hertz) => {
    clock.refreshRate = hertz;
    const { add, world } = scene.matter;
    const body = add.rectangle(0, 0, 10, 10, { frictionAir: 0 });
    // It gains 1,000 pixels a second in every second.
    scene.events.on('postupdate', () => (body.force.x += body.mass / 1000));
    return perSecond(() => ({ simulated: world.engine.timing.timestamp, speed: body.velocity.x * 60 }));
  }, refreshRate);
  // The second may end in the middle of a frame.
  for (const rate of [rates.simulated, rates.speed]) expect(Math.abs(rate - 1000)).toBeLessThan(1000 / cap + 17);
});
