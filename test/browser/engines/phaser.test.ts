import { describe, expect, it } from 'vitest';
import { difference, useGame } from './pages.ts';

describe.each([
  ['Phaser 4', {}],
  ['Phaser 3.60', { phaser: 'phaser-oldest' }],
])('with %s', (_, packages) => {
  const open = useGame('test/browser/engines/phaser.page.ts', packages);

  it("draws fewer pixels, while coordinates, input, cameras and snapshots stay the game's", async () => {
    const { page, run, draw, after } = await open();
    await run(`
      await start({}, { late: true });
      scene.cameras.add(96, 0, 96, 48).setBackgroundColor('#060');
      scene.add.graphics().lineStyle(10, 0x00ffff, 0.8).strokePoints([{ x: 100, y: 70 }, { x: 140, y: 55 }, { x: 150, y: 80 }, { x: 185, y: 55 }]);
      pixelate(scene.add.image(48, 108, 'dot').setScale(6));`);
    const original = await draw();
    await run('attach()');
    expect(await draw()).toEqual(original);

    const half = await after('r.ScreenPercentage 50');
    expect(half.width).toBe(96);
    expect(difference(half, original)).toBeLessThan(20);
    expect(await run('return [game.canvas.width, game.scale.width, game.canvas.clientWidth]')).toEqual([192, 192, 192]);
    await page.mouse.click(150, 110);
    await expect.poll(() => run('return window.clickedAt')).toEqual([150, 110]);
    expect(await run('return (await new Promise((done) => game.renderer.snapshotPixel(144, 108, done))).red')).toBe(
      255,
    );
    expect(await draw()).toEqual(half);

    await run('adapter.dispose()');
    expect(await draw()).toEqual(original);
    expect(await run('return [Object.keys(game.canvas), Object.keys(game.renderer.gl).includes("viewport")]')).toEqual([
      [],
      false,
    ]);
  });

  it('follows the scale manager as it resizes the game', async () => {
    const { run, draw, after } = await open();
    await run('await start()');
    await after('r.ScreenPercentage 50');
    await run('game.scale.resize(240, 192)');
    const [half, full] = [await draw(), await after('r.ScreenPercentage 100')];
    expect([half.width, full.width]).toEqual([120, 240]);
    expect(difference(half, full)).toBeLessThan(12);
  });

  it.each([
    ['pixel art', 'await start({ pixelArt: true })', 0],
    ['the 2D renderer', 'await start({ type: Phaser.CANVAS })', 0],
    ['a light', 'await start(), scene.add.pointlight(96, 72, 0xffffff, 40)', 1],
  ])('leaves the resolution of a game with %s', async (_, setUp, warnings) => {
    const { run, draw, after } = await open();
    await run(setUp);
    const original = await draw();
    expect(await after('r.ScreenPercentage 50')).toEqual(original);
    expect(await run('return logged.length')).toBe(warnings);
  });

  it('does not draw a tagged object, which can still be clicked', async () => {
    const { page, run, draw, after } = await open();
    await run('await start(), adapter.detail(trinket, 2)');
    const full = await draw();
    const bare = await after('r.DetailMode 1');
    expect(bare.objects).toBe(full.objects - 1);
    expect(bare.hash).not.toBe(full.hash);
    await page.mouse.click(150, 110);
    await page.waitForFunction('window.clickedAt');
    expect(await after('r.DetailMode 2')).toEqual(full);
  });

  it.each(['hero', 'scene.cameras.main'])('runs a filter on %s only at its levels', async (target) => {
    const { run, draw, after } = await open();
    await run('await start()');
    const plain = await draw();
    await run(`adapter.filter(pixelate(${target}), 2)`);
    const full = await draw();
    expect(full.hash).not.toBe(plain.hash);
    expect((await after('sg.PostProcessQuality 1')).hash).toBe(plain.hash);
    expect((await after('sg.PostProcessQuality 2')).hash).toBe(full.hash);
  });

  it('draws fewer particles, the same ones in each frame, and all of those that can hit something', async () => {
    const { run, draw, after } = await open();
    await run(`
      await start();
      hero.destroy(), trinket.destroy();
      window.emitter = scene.add.particles(0, 0, 'dot', { lifespan: 1e9, emitting: false });
      for (let cell = 0; cell < 144; cell++) emitter.emitParticleAt((cell % 12) * 16 + 8, Math.floor(cell / 12) * 12 + 6, 1);`);
    const shown = ({ cells }) => cells.filter((red, at) => at % 3 === 0 && red > 40).length;
    expect(shown(await draw())).toBe(144);
    const thin = await after('sg.EffectsQuality 0');
    expect(Math.abs(shown(thin) - (16 + 128 / 2))).toBeLessThan(3);
    expect(await draw()).toEqual(thin);
    expect(await run('return emitter.getAliveParticleCount()')).toBe(144);
    await run('emitter.overlap(new Phaser.Geom.Rectangle())');
    expect(shown(await draw())).toBe(144);
  });

  it.each([false, true])('keeps real time under a cap, with forceSetTimeOut %s', async (forceSetTimeOut) => {
    const { run, type } = await open();
    await run(`await start({ fps: { forceSetTimeOut: ${forceSetTimeOut}, deltaHistory: 1 } })`);
    await type('t.MaxFPS 4');
    const [frames, played, elapsed] = (await run(`
      await next('postrender'), await next('postrender');
      let [frames, played] = [0, 0];
      const { now } = game.loop;
      quality.runtime.frames.watch({ begin: () => frames++, end() {} });
      game.events.on('step', (_, delta) => (played += delta));
      for (let step = 0; step < 4; step++) await next('postrender');
      return [frames, played, game.loop.now - now];`)) as number[];
    expect(frames).toBe(4);
    expect(elapsed).toBeGreaterThan(800);
    expect(played).toBeGreaterThan(800);
  });

  it('detaches when the game is destroyed', async () => {
    const { run, after } = await open();
    await run('await start()');
    await after('r.ScreenPercentage 50');
    await run(`game.destroy(true), await next('destroy')`);
    await expect(run(`quality.cvar('r.DetailMode')`)).rejects.toThrow(/r\.DetailMode/);
  });
});
