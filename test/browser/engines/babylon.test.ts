import { describe, expect, it } from 'vitest';
import { difference, useGame } from './pages.ts';

const PIPELINE = `window.pipeline = new DefaultRenderingPipeline('all', true, scene, [camera]), pipeline.bloomThreshold = 0`;

describe.each([
  ['the newest Babylon.js', {}],
  ['Babylon.js 6.0', { '@babylonjs/core': 'babylon-oldest' }],
])('with %s', (_, packages) => {
  const open = useGame('test/browser/engines/babylon.page.ts', packages);

  it.each(['usePercentageCloserFiltering', 'useBlurExponentialShadowMap', 'cascades'])(
    'shrinks a shadow with %s in place, turns it off, and brings it back',
    async (filter) => {
      const { run, draw, after } = await open();
      await run(`window.map = castShadows('${filter}').getShadowMap()`);
      const original = await draw();
      await run('window.adapter = attach()');
      expect(await draw()).toEqual(original);

      const small = await after('r.Shadow.MaxResolution 256');
      expect(
        await run('return [map.getSize().width, map === scene.lights[0].getShadowGenerator().getShadowMap()]'),
      ).toEqual([256, true]);
      expect(small.hash).not.toBe(original.hash);
      expect(difference(small, original)).toBeLessThan(25);

      const off = await after('sg.ShadowQuality 0');
      expect(off.draws).toBe(3);
      expect(difference(off, original)).toBeGreaterThan(80);
      await run('adapter.dispose()');
      expect(await draw()).toEqual(original);
    },
  );

  it('turns off a shadow that is drawn once, on a frozen material, and never one on that the game turned off', async () => {
    const { run, draw, after } = await open();
    const bare = await draw();
    await run('window.map = castShadows().getShadowMap(), attach()');
    const shaded = await draw();
    await run('map.refreshRate = 0, ground.material.freeze(), scene.blockMaterialDirtyMechanism = true');
    expect((await after('sg.ShadowQuality 0')).hash).toBe(bare.hash);
    expect((await after('sg.ShadowQuality 3')).hash).toBe(shaded.hash);
    await after('sg.ShadowQuality 0');
    await run('scene.shadowsEnabled = false');
    expect((await after('sg.ShadowQuality 3')).hash).toBe(bare.hash);
  });

  it("scales from the game's own level through resizes, and picks what it picked before", async () => {
    const { page, run, draw, after } = await open();
    const picks = () =>
      run(`return [[96, 40], [30, 66], [5, 5]].map((at) => scene.pick(...at).pickedMesh?.name ?? '')`);
    await run('engine.setHardwareScalingLevel(0.5), window.adapter = attach()');
    const original = await draw();
    const half = await after('r.ScreenPercentage 50');
    expect([original.width, half.width]).toEqual([384, 192]);
    expect(difference(half, original)).toBeLessThan(12);
    expect(await picks()).toEqual(['box', 'trinket', '']);

    const widthAfter = async (step: string) => (await run(step), (await draw()).width);
    expect(await widthAfter('engine.setHardwareScalingLevel(engine.getHardwareScalingLevel())')).toBe(192);
    expect(await widthAfter('engine.setHardwareScalingLevel(2)')).toBe(48);
    expect(await widthAfter(`engine.getRenderingCanvas().style.width = '300px', engine.resize()`)).toBe(75);
    expect(await widthAfter('engine.setSize(100, 50)')).toBe(50);
    expect(await widthAfter('adapter.dispose()')).toBe(100);
    expect(await page.evaluate('engine.getHardwareScalingLevel()')).toBe(2);
  });

  it('hides what is under a tagged node, which the game still sees and picks', async () => {
    const { run, draw, after } = await open();
    await run(
      `attach().detail(trinkets, 2), scene.registerBeforeRender(() => (window.picked = scene.pick(30, 66).pickedMesh.name))`,
    );
    const full = await draw();
    const bare = await after('r.DetailMode 1');
    expect(bare.draws).toBe(full.draws - 1);
    expect(bare.hash).not.toBe(full.hash);
    expect(await run('return [picked, trinket.isVisible]')).toEqual(['trinket', true]);
    expect(await after('r.DetailMode 2')).toEqual(full);
  });

  it.each([
    [
      'the first post-process',
      `adapter.filter(new BlackAndWhitePostProcess('grey', 1, camera), 2), new PassPostProcess('copy', 1, camera)`,
      4,
    ],
    ['a glow layer', `adapter.filter(new GlowLayer('glow', scene), 2)`, 3],
    ['a pipeline', `adapter.filter(new SSAO2RenderingPipeline('ao', scene, 1, [camera]), 2)`, 3],
    ["the default pipeline's effects", 'adapter.filter(pipeline, 2).bloomEnabled = true', 4, PIPELINE],
    [
      "the default pipeline's bloom",
      `adapter.filterFlag(pipeline, 'bloomEnabled', 2).bloomEnabled = true`,
      4,
      PIPELINE,
    ],
  ])('runs %s only at its levels', async (_, setUp, draws, always = '') => {
    const { run, draw, after } = await open();
    await run(always);
    const plain = await draw();
    await run(`const adapter = attach(); ${setUp}`);
    const full = await draw();
    expect(full.draws).toBeGreaterThan(draws);
    expect(full.hash).not.toBe(plain.hash);
    const low = await after('sg.PostProcessQuality 1');
    expect(low.draws).toBe(draws);
    expect(difference(low, plain)).toBeLessThan(3);
    expect(await after('sg.PostProcessQuality 2')).toEqual(full);
  });

  it('caps anisotropy', async () => {
    const { run, draw, after } = await open();
    await run('ground.material.diffuseTexture.uScale = 4, attach()');
    const full = await draw();
    expect((await after('r.MaxAnisotropy 0')).hash).not.toBe(full.hash);
    expect(await after('r.MaxAnisotropy 16')).toEqual(full);
  });

  it('thins streams and bursts of particles, but neither a sparse system nor one that is kept', async () => {
    const { run, type } = await open();
    await run('window.adapter = attach(), scene.useConstantAnimationDeltaTime = true');
    await type('sg.EffectsQuality 0');
    const counts = await run(`
      const systems = [sparks(416), sparks(10), adapter.keepParticles(sparks(416)), sparks(0)];
      for (const system of systems) system.start();
      await scene.whenReadyAsync();
      for (let frame = 0; frame < 30; frame++) drawOnce();
      systems[3].manualEmitCount = 216;
      drawOnce();
      return [...systems.map((system) => system.getActiveCount()), systems[0].emitRate];`);
    const [stream, sparse, kept, burst, rate] = counts as number[];
    expect(stream / kept).toBeCloseTo(216 / 416, 1);
    expect(sparse / kept).toBeCloseTo(10 / 416, 2);
    expect([burst, rate]).toEqual([116, 416]);
  });

  it('keeps every particle of a system that the game updates or reads', async () => {
    const { run, type } = await open();
    await run('window.adapter = attach(), scene.useConstantAnimationDeltaTime = true');
    await type('sg.EffectsQuality 0');
    const counts = await run(`
      const systems = [adapter.keepParticles(sparks(416)), sparks(416), sparks(416), sparks(416)];
      const [, steered, read] = systems, { updateFunction } = steered;
      steered.updateFunction = (particles) => updateFunction(particles);
      for (const system of systems) system.start();
      await scene.whenReadyAsync();
      for (let frame = 0; frame < 30; frame++) drawOnce(), read.particles.some(({ position }) => position.y > 9);
      return systems.map((system) => system.getActiveCount());`);
    const [kept, ...others] = counts as number[];
    expect(others.map((count) => count / kept)).toEqual([1, 1, 0.52].map((share) => expect.closeTo(share, 1)));
  });

  it('holds a running loop to the cap, in a scene that comes later, and detaches with the engine', async () => {
    const { run, type } = await open();
    await run(`
      engine.runRenderLoop(() => engine.scenes.at(-1).render());
      attach();
      new FreeCamera('other', Vector3.Zero(), new Scene(engine));`);
    await type('t.MaxFPS 5');
    const [frames, renders, elapsed] = (await run(`
      let [frames, renders] = [0, 0];
      const next = () => new Promise((done) => engine.onEndFrameObservable.addOnce(done));
      await next(), await next(), await new Promise((done) => setTimeout(done));
      quality.runtime.frames.watch({ begin: () => frames++, end() {} });
      await next();
      const start = performance.now();
      for (; renders < 3; renders++) await next();
      return [frames, renders + 1, performance.now() - start];`)) as number[];
    expect(frames).toBe(renders);
    expect(elapsed).toBeGreaterThan(450);
    await run('engine.dispose()');
    await expect(run(`quality.cvar('r.DetailMode')`)).rejects.toThrow(/r\.DetailMode/);
  });
});

describe('with Babylon.js GUI', () => {
  const open = useGame('test/browser/engines/babylon-gui.page.ts');

  it('keeps a full-screen GUI at its size, and clickable', async () => {
    const { page, run, draw, after } = await open();
    await run('window.adapter = attach()');
    const original = await draw();
    expect(difference(await after('r.ScreenPercentage 50'), original)).toBeLessThan(20);
    await page.mouse.click(170, 72);
    await page.waitForFunction('window.isClicked');
    await run('adapter.dispose()');
    expect(await draw()).toEqual(original);
  });
});
