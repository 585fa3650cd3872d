import { expect, it } from 'vitest';
import { difference, isOldest, openGame } from './game.ts';

type Page = typeof import('./babylon.page.ts');

const packages = isOldest ? { '@babylonjs/core': 'babylon-oldest' } : {};
const open = (file = 'babylon.page.ts') => openGame<Page>(file, { packages });

function addPipeline({ kept, DefaultRenderingPipeline, scene, camera }: Page) {
  kept.pipeline = new DefaultRenderingPipeline('all', true, scene, [camera]);
  kept.pipeline.bloomThreshold = 0;
}

it.each(['usePercentageCloserFiltering', 'useBlurExponentialShadowMap', 'cascades'])(
  'shrinks a shadow with %s in place, turns it off, and brings it back',
  async (filter) => {
    const { run, draw, after } = await open();
    await run(({ kept, castShadows }, kind) => {
      kept.map = castShadows(kind).getShadowMap();
    }, filter);
    const original = await draw();
    await run(({ attach }) => attach());
    expect(await draw()).toEqual(original);

    const small = await after({ 'r.Shadow.MaxResolution': 256 });
    expect(
      await run(({ scene, kept }) => [
        kept.map.getSize().width,
        kept.map === scene.lights[0].getShadowGenerator().getShadowMap(),
      ]),
    ).toEqual([256, true]);
    expect(small.hash).not.toBe(original.hash);
    expect(difference(small, original)).toBeLessThan(25);

    const off = await after({ 'sg.ShadowQuality': 0 });
    expect(off.draws).toBe(3);
    expect(difference(off, original)).toBeGreaterThan(80);
    await run(({ adapter }) => adapter.dispose());
    expect(await draw()).toEqual(original);
  },
);

it('turns off a shadow that is drawn once, on a frozen material, and never one on that the game turned off', async () => {
  const { run, draw, after } = await open();
  const bare = await draw();
  await run(({ castShadows, attach, kept }) => {
    kept.map = castShadows().getShadowMap();
    attach();
  });
  const shaded = await draw();
  await run(({ scene, ground, kept }) => {
    kept.map.refreshRate = 0;
    ground.material.freeze();
    scene.blockMaterialDirtyMechanism = true;
  });
  expect((await after({ 'sg.ShadowQuality': 0 })).hash).toBe(bare.hash);
  expect((await after({ 'sg.ShadowQuality': 3 })).hash).toBe(shaded.hash);
  await after({ 'sg.ShadowQuality': 0 });
  await run(({ scene }) => (scene.shadowsEnabled = false));
  expect((await after({ 'sg.ShadowQuality': 3 })).hash).toBe(bare.hash);
});

it("scales from the game's own level through resizes, and picks what it picked before", async () => {
  const { run, draw, after } = await open();
  const picks = () =>
    run(({ scene }) =>
      [
        [96, 40],
        [30, 66],
        [5, 5],
      ].map((at) => scene.pick(...at).pickedMesh?.name ?? ''),
    );
  await run(({ engine, attach }) => {
    engine.setHardwareScalingLevel(0.5);
    attach();
  });
  const original = await draw();
  const half = await after({ 'r.ScreenPercentage': 50 });
  expect([original.width, half.width]).toEqual([384, 192]);
  expect(difference(half, original)).toBeLessThan(12);
  expect(await picks()).toEqual(['box', 'trinket', '']);

  const widthAfter = async (step: (page: Page) => void) => (await run(step), (await draw()).width);
  expect(await widthAfter(({ engine }) => engine.setHardwareScalingLevel(engine.getHardwareScalingLevel()))).toBe(192);
  expect(await widthAfter(({ engine }) => engine.setHardwareScalingLevel(2))).toBe(48);
  await run(({ engine }) => (engine.getRenderingCanvas().style.width = '300px'));
  expect(await widthAfter(({ engine }) => engine.resize())).toBe(75);
  expect(await widthAfter(({ engine }) => void engine.setSize(100, 50))).toBe(50);
  expect(await widthAfter(({ adapter }) => adapter.dispose())).toBe(100);
  expect(await run(({ engine }) => engine.getHardwareScalingLevel())).toBe(2);
});

it('hides what is under a tagged node, which the game still sees and picks', async () => {
  const { run, draw, after } = await open();
  await run(({ attach }) => attach());
  await run(({ scene, trinkets, adapter, kept }) => {
    adapter.detail(trinkets, 2);
    scene.registerBeforeRender(() => (kept.picked = scene.pick(30, 66).pickedMesh.name));
  });
  const full = await draw();
  const bare = await after({ 'r.DetailMode': 1 });
  expect(bare.draws).toBe(full.draws - 1);
  expect(bare.hash).not.toBe(full.hash);
  expect(await run(({ trinket, kept }) => [kept.picked, trinket.isVisible])).toEqual(['trinket', true]);
  expect(await after({ 'r.DetailMode': 2 })).toEqual(full);
});

it.each<[string, number, (page: Page) => void, typeof addPipeline?]>([
  [
    'the first post-process',
    4,
    ({ adapter, BlackAndWhitePostProcess, PassPostProcess, camera }) => {
      adapter.filter(new BlackAndWhitePostProcess('grey', 1, camera), 2);
      new PassPostProcess('copy', 1, camera);
    },
  ],
  ['a glow layer', 3, ({ adapter, GlowLayer, scene }) => void adapter.filter(new GlowLayer('glow', scene), 2)],
  [
    'a pipeline',
    3,
    ({ adapter, SSAO2RenderingPipeline, scene, camera }) =>
      void adapter.filter(new SSAO2RenderingPipeline('ao', scene, 1, [camera]), 2),
  ],
  [
    "the default pipeline's effects",
    4,
    ({ adapter, kept }) => (adapter.filter(kept.pipeline, 2).bloomEnabled = true),
    addPipeline,
  ],
  [
    "the default pipeline's bloom",
    4,
    ({ adapter, kept }) => (adapter.filterFlag(kept.pipeline, 'bloomEnabled', 2).bloomEnabled = true),
    addPipeline,
  ],
])('runs %s only at its levels', async (_, draws, addEffect, setUp = () => {}) => {
  const { run, draw, after } = await open();
  await run(setUp);
  const plain = await draw();
  await run(({ attach }) => attach());
  await run(addEffect);
  const full = await draw();
  expect(full.draws).toBeGreaterThan(draws);
  expect(full.hash).not.toBe(plain.hash);
  const low = await after({ 'sg.PostProcessQuality': 1 });
  expect(low.draws).toBe(draws);
  expect(difference(low, plain)).toBeLessThan(3);
  expect(await after({ 'sg.PostProcessQuality': 2 })).toEqual(full);
});

it('caps anisotropy', async () => {
  const { run, draw, after } = await open();
  await run(({ ground, attach }) => {
    ground.material.diffuseTexture.uScale = 4;
    attach();
  });
  const full = await draw();
  expect((await after({ 'r.MaxAnisotropy': 0 })).hash).not.toBe(full.hash);
  expect(await after({ 'r.MaxAnisotropy': 16 })).toEqual(full);
});

it('thins streams and bursts of particles, but neither a sparse system nor one that is kept', async () => {
  const { run, set } = await open();
  await run(({ scene, attach }) => {
    attach();
    scene.useConstantAnimationDeltaTime = true;
  });
  await set({ 'sg.EffectsQuality': 0 });
  const counts = await run(async ({ scene, sparks, drawOnce, adapter }) => {
    const systems = [sparks(416), sparks(10), adapter.keepParticles(sparks(416)), sparks(0)];
    for (const system of systems) system.start();
    await scene.whenReadyAsync();
    for (let frame = 0; frame < 30; frame++) drawOnce();
    systems[3].manualEmitCount = 216;
    drawOnce();
    return [...systems.map((system) => system.getActiveCount()), systems[0].emitRate];
  });
  const [stream, sparse, kept, burst, rate] = counts;
  expect(stream / kept).toBeCloseTo(216 / 416, 1);
  expect(sparse / kept).toBeCloseTo(10 / 416, 2);
  expect([burst, rate]).toEqual([116, 416]);
});

it('keeps every particle of a system that the game updates or reads', async () => {
  const { run, set } = await open();
  await run(({ scene, attach }) => {
    attach();
    scene.useConstantAnimationDeltaTime = true;
  });
  await set({ 'sg.EffectsQuality': 0 });
  const counts = await run(async ({ scene, sparks, drawOnce, adapter }) => {
    const systems = [adapter.keepParticles(sparks(416)), sparks(416), sparks(416), sparks(416)];
    const [, steered, read] = systems;
    const { updateFunction } = steered;
    steered.updateFunction = (particles) => updateFunction(particles);
    for (const system of systems) system.start();
    await scene.whenReadyAsync();
    for (let frame = 0; frame < 30; frame++) {
      drawOnce();
      read.particles.some(({ position }) => position.y > 9);
    }
    return systems.map((system) => system.getActiveCount());
  });
  const [kept, ...others] = counts;
  expect(others.map((count) => count / kept)).toEqual([1, 1, 0.52].map((share) => expect.closeTo(share, 1)));
});

it('holds a running loop to the cap, in a scene that comes later, and detaches with the engine', async () => {
  const { run, set } = await open();
  await run(({ engine, attach, FreeCamera, Scene, Vector3 }) => {
    engine.runRenderLoop(() => engine.scenes.at(-1).render());
    attach();
    new FreeCamera('other', Vector3.Zero(), new Scene(engine));
  });
  await set({ 't.MaxFPS': 20 });
  const rates = await run(({ engine, perSecond }) => {
    let renders = 0;
    engine.scenes.at(-1).onAfterRenderObservable.add(() => renders++);
    return perSecond(() => ({ renders }));
  });
  expect(rates).toEqual({ frames: 20, renders: 20 });
  await run(({ engine }) => engine.dispose());
  await expect(run(({ quality }) => quality.cvar('r.DetailMode'))).rejects.toThrow(/r\.DetailMode/);
});

it.skipIf(isOldest).each(['scene', 'utility layer'].flatMap((host) => [false, true].map((isLate) => [host, isLate])))(
  'keeps a GUI on the %s at its size, and clickable (late: %s)',
  async (host, isLate) => {
    const { page, run, until, draw, after } = await open('babylon-gui.page.ts');
    await run(
      ({ attach, attachTooLate, engine }, late) => (late ? attachTooLate(engine._gl, attach) : attach()),
      isLate,
    );
    const bare = await draw();
    await run(({ addGui }, isOnUtilityLayer) => addGui(isOnUtilityLayer), host !== 'scene');
    const original = await draw();
    expect(difference(original, bare)).toBeGreaterThan(100);
    const half = await after({ 'r.ScreenPercentage': 50 });
    expect(half.width).toBe(96);
    expect(await run(({ engine }) => engine.getHardwareScalingLevel())).toBe(isLate ? 2 : 1);
    expect(await run(({ kept }) => kept.gui.renderScale)).toBe(1);
    expect(difference(half, original)).toBeLessThan(20);
    await page.mouse.click(170, 72);
    await until(({ kept }) => kept.isClicked);
    await run(({ adapter }) => adapter.dispose());
    expect(await draw()).toEqual(original);
  },
);

it.each<[string, (page: Page) => void]>([
  [
    "an orthographic camera's default bounds",
    ({ camera, ground }) => {
      camera.mode = 1;
      ground.scaling.setAll(8);
      camera.minZ = -200;
      camera.maxZ = 200;
    },
  ],
  ['a point cloud', ({ box }) => void Object.assign(box.material, { pointsCloud: true, pointSize: 16 })],
  [
    'a pipeline with bloom and samples',
    ({ DefaultRenderingPipeline, scene, camera }) =>
      void Object.assign(new DefaultRenderingPipeline('all', true, scene, [camera]), {
        bloomEnabled: true,
        samples: 4,
      }),
  ],
])('draws %s the same with fewer pixels, and the engine sees no change', async (_, setUp) => {
  const { run, draw, after } = await open();
  await run(({ attach }) => attach());
  await run(setUp);
  const original = await draw();
  const half = await after({ 'r.ScreenPercentage': 50 });
  expect(half.width).toBe(96);
  // An edge may move by one of the game's pixels, which is a twelfth of a cell, and a corner does so both ways.
  expect(difference(half, original)).toBeLessThan(255 / 12 + 255 / 16);
  expect(await run(({ engine }) => [engine.getRenderWidth(), engine.getHardwareScalingLevel()])).toEqual([192, 1]);
  expect(await after({ 'r.ScreenPercentage': 100 })).toEqual(original);
});

it("lets the engine's optimizer scale from the game's own level, and undo that", async () => {
  const { run, draw, after } = await open();
  await run(({ attach }) => attach());
  const original = await draw();
  await after({ 'r.ScreenPercentage': 50 });
  const level = await run(({ HardwareScalingOptimization, scene, engine }) => {
    const own = engine.getHardwareScalingLevel();
    const optimization = new HardwareScalingOptimization(0, 2, 0.5);
    while (!optimization.apply(scene));
    return own;
  });
  expect((await draw()).width).toBe(48);
  await run(({ engine }, own) => engine.setHardwareScalingLevel(own), level);
  expect(await after({ 'r.ScreenPercentage': 100 })).toEqual(original);
});

// Later versions leave the canvas alone.
it.runIf(isOldest)('gives a screenshot the size that was asked for, and the canvas its own afterwards', async () => {
  const { run, draw, after } = await open();
  await run(({ attach }) => attach());
  const original = await draw();
  const half = await after({ 'r.ScreenPercentage': 50 });
  const size = await run(async ({ CreateScreenshotUsingRenderTargetAsync, engine, camera, scene }) => {
    engine.runRenderLoop(() => scene.render());
    const src = await CreateScreenshotUsingRenderTargetAsync(engine, camera, { width: 256, height: 192 });
    engine.stopRenderLoop();
    const image = Object.assign(new Image(), { src });
    await image.decode();
    return [image.width, image.height];
  });
  expect(size).toEqual([256, 192]);
  expect(await draw()).toEqual(half);
  expect(await after({ 'r.ScreenPercentage': 100 })).toEqual(original);
});
