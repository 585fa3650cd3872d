import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import { typeCommands } from './console.ts';
import { isOldest, openGame, type Frame } from './game.ts';

const NEWEST = [
  ['WebGL', '', {}],
  ['WebGL, attached after the first frame', '?late', {}],
  ['WebGPU', '?webgpu', {}],
];
const OLDEST = [['the WebGPU of r181', '?webgpu', { three: 'three-oldest-webgpu' }]];

describe.each(isOldest ? OLDEST : NEWEST)('three with %s', (_, query, packages) => {
  const open = () =>
    openGame<typeof import('./three.page.ts')>('three.page.ts', {
      renderer: query === '?webgpu' ? 'webgpu' : 'swiftshader',
      query,
      packages,
    });
  let game: Awaited<ReturnType<typeof open>>;
  let { run, draw, after } = {} as typeof game;
  let untouched: Frame;
  let full: Frame;

  // Shaders take seconds to compile, so the tests share a page, and each puts back what it changed.
  beforeAll(async () => {
    ({ run, draw, after } = game = await open());
    // The scaler stays with a context, and so is in time for the next adapter.
    if (!query) await run(({ attach }) => attach().dispose());
    untouched = await draw();
    await run(({ attach }) => void attach());
    full = await draw();
  });
  afterEach(async () => {
    await run(async ({ quality }) => {
      clock.isPlaying = true;
      await Promise.all([quality.runtime.send({ type: 'unset', layer: 'console' }), clock.advance(100)]);
    });
    const faults = game.complaints.splice(0);
    if (faults.length) throw new Error(faults.join('\n'));
  });

  it('takes nothing away at epic', async () => {
    expect(await run(({ renderer }) => renderer.backend?.isWebGPUBackend ?? false)).toBe(query === '?webgpu');
    expect(full).toMatchObject({ width: 160, height: 120, draws: untouched.draws, triangles: untouched.triangles });
  });

  it('offers the player only the groups that have something to act on', async () => {
    const offered = () =>
      run(({ settingsMenu, quality }) =>
        settingsMenu(quality)
          .groups.filter((one) => one.hasEffect)
          .map((one) => one.name)
          .sort(),
      );
    expect(await offered()).toEqual(['sg.EffectsQuality', 'sg.ShadowQuality', 'sg.ViewDistanceQuality']);
    await run(({ renderer, trinket }) => {
      renderer.shadowMap.enabled = false;
      delete trinket.userData.detailMode;
    });
    const withLess = await offered();
    await run(({ renderer, trinket }) => {
      renderer.shadowMap.enabled = true;
      trinket.userData.detailMode = 2;
    });
    expect(withLess).toEqual(['sg.ViewDistanceQuality']);
  });

  it('turns shadows off, frees their map, and brings them back', async () => {
    const off = await after({ 'sg.ShadowQuality': 0 });
    expect(off.hash).not.toBe(full.hash);
    expect(off.draws).toBe(full.draws - 1);
    expect(off.textures).toBeLessThan(full.textures);
    expect(await after({ 'sg.ShadowQuality': 3 })).toEqual(full);
  });

  it('resizes and refilters a shadow that the game draws only once, and leaks no map', async () => {
    await run(({ sun }) => (sun.shadow.autoUpdate = false));
    const frames = [await after({ 'r.Shadow.MaxResolution': 64 })];
    frames.push(await after({ 'r.Shadow.Type': 'basic' }), await after({ 'r.Shadow.Type': 'vsm' }));
    expect(frames[0].shadowSize).toBe(64);
    expect(new Set([full, ...frames].map(({ hash }) => hash)).size).toBe(4);
    expect(await after({ 'r.Shadow.Type': 'game', 'r.Shadow.MaxResolution': 0 })).toEqual(full);
    await run(({ sun }) => (sun.shadow.autoUpdate = true));
  });

  it('hides tagged objects, those added later too, and never shows one that the game hid', async () => {
    await run(({ trinket, scene, kept }) => {
      scene.add((kept.late = trinket.clone().translateY(1)));
    });
    expect((await draw()).draws).toBe(full.draws + 1);
    const bare = await after({ 'r.DetailMode': 1 });
    expect(bare.draws).toBe(full.draws - 1);
    expect(bare.hash).not.toBe(full.hash);
    await run(({ kept }) => {
      kept.late.visible = !kept.late.visible;
    });
    expect(await after({ 'r.DetailMode': 2 })).toEqual(full);
    await run(({ scene, kept }) => void scene.remove(kept.late));
  });

  it('draws a stand-in and its clone only at the levels of their tag', async () => {
    await run(({ trinket, scene, adapter, kept }) => {
      scene.add((kept.standIn = adapter.detail(trinket.clone().translateY(1), 0, 1).clone()));
    });
    expect(await draw()).toEqual(full);
    expect((await after({ 'r.DetailMode': 1 })).draws).toBe(full.draws);
    await run(({ scene, kept }) => void scene.remove(kept.standIn));
    expect((await draw()).draws).toBe(full.draws - 1);
    await after({ 'r.DetailMode': 2 });
  });

  it('draws a still shadow and a bundle again when what they hold is hidden', async () => {
    await run(({ box }) => {
      box.userData.detailMode = 2;
    });
    const { hash } = await after({ 'r.DetailMode': 0 });
    await after({ 'r.DetailMode': 2 });
    await run(({ trinket, sun, scene, BundleGroup, kept }) => {
      sun.shadow.autoUpdate = false;
      scene.add((kept.bundle = new BundleGroup().add(trinket)));
    });
    await draw();
    expect((await after({ 'r.DetailMode': 0 })).hash).toBe(hash);
    await run(({ box, trinket, sun, scene, kept }) => {
      sun.shadow.autoUpdate = true;
      delete box.userData.detailMode;
      scene.remove(kept.bundle).add(trinket);
    });
  });

  it('skips the first level of an LOD, and draws the far plane in from wherever the game puts it', async () => {
    expect((await after({ 'r.MinLOD': 9 })).triangles).toBe(full.triangles - 300);
    expect((await after({ 'r.ViewDistanceScale': 0.3 })).draws).toBe(full.draws - 1);
    await run(({ camera }) => {
      camera.far *= 2;
      camera.updateProjectionMatrix();
    });
    expect((await draw()).draws).toBe(full.draws);
    await run(({ camera }) => {
      camera.far /= 2;
      camera.updateProjectionMatrix();
    });
  });

  it('swaps a material on every mesh that has it, and frees the textures of the one that goes', async () => {
    await run(
      ({ ground, THREE, adapter }) =>
        void adapter.variants(ground.material, { medium: new THREE.MeshBasicMaterial({ color: 'lime' }) }),
    );
    const cheap = await after({ 'sg.ShadingQuality': 0 });
    expect(cheap.colour[1]).toBeGreaterThan(2 * cheap.colour[0]);
    expect(cheap.textures).toBe(full.textures - 1);
    expect(await run(({ map, ground }) => ground.material.map === map)).toBe(true);
    expect(await after({ 'sg.ShadingQuality': 2 })).toEqual(full);
  });

  it('filters and shrinks a texture and its clones, and follows the game as it repaints them', async () => {
    expect((await after({ 'r.MaxAnisotropy': 1 })).hash).toBe(untouched.hash);
    expect(untouched.hash).not.toBe(full.hash);
    await run(({ map, gold }) => {
      gold.map = map.clone();
      gold.needsUpdate = true;
    });
    const shared = await draw();
    const small = await after({ 'r.MaxTextureSize': 16 });
    expect(small.hash).not.toBe(shared.hash);
    expect(small.textures).toBe(shared.textures);

    await run(({ map }) => {
      map.image.getContext('2d').fillRect(0, 0, 256, 256);
      map.needsUpdate = true;
    });
    expect((await draw()).colour[1]).toBeLessThan(small.colour[1] / 2);
    await run(({ stripes, map, gold }) => {
      map.image = stripes(256);
      map.needsUpdate = gold.map.needsUpdate = true;
    });
    expect(await after({ 'r.MaxTextureSize': 0 })).toEqual(shared);
    await run(({ gold }) => {
      gold.map.dispose();
      gold.map = null;
      gold.needsUpdate = true;
    });
  });

  it('keeps a late bitmap the right way up when it shrinks it', async () => {
    await run(async ({ stripes, ground, THREE }) => {
      ground.material.map = new THREE.CanvasTexture(await createImageBitmap(stripes(256)));
    });
    const large = await draw();
    const small = await after({ 'r.MaxTextureSize': 16 });
    expect(small.hash).not.toBe(large.hash);
    expect(Math.abs(small.colour[1] - large.colour[1])).toBeLessThan(15);
    await run(({ map, ground }) => {
      ground.material.map.dispose();
      ground.material.map = map;
    });
  });

  it('goes on drawing a bitmap that the game closes once it is uploaded', async () => {
    const open = await after({ 'r.MaxTextureSize': 16 });
    await run(async ({ renderer, stripes, ground, THREE }) => {
      const bitmap = await createImageBitmap(stripes(256), { imageOrientation: renderer.backend ? 'none' : 'flipY' });
      ground.material.map = Object.assign(new THREE.CanvasTexture(bitmap), { onUpdate: ({ image }) => image.close() });
    });
    await draw();
    const { hash, colour } = await draw();
    expect(colour[1]).toBeCloseTo(open.colour[1], -1);
    expect(await run(({ ground }) => ground.material.map.image.width)).toBe(0);
    expect((await after({ 'r.MaxTextureSize': 0 })).hash).toBe(hash);
    await run(({ map, ground }) => {
      ground.material.map.dispose();
      ground.material.map = map;
    });
  });

  it('drops the top mipmaps of a compressed texture', async () => {
    // Levels above 8 texels are red blocks, and the rest are green.
    await run(({ ground, THREE }) => {
      const mipmaps = [32, 16, 8, 4, 2, 1].map((size) => {
        const words = new Uint16Array(Math.ceil(size / 4) ** 2 * 4);
        const blocks = words.map((_, at) => (at % 4 ? 0 : size > 8 ? 0xf800 : 0x07e0));
        return { width: size, height: size, data: new Uint8Array(blocks.buffer) };
      });
      ground.material.map = new THREE.CompressedTexture(mipmaps, 32, 32, THREE.RGBA_S3TC_DXT1_Format);
      ground.material.map.needsUpdate = true;
    });
    const [red, green] = (await draw()).colour;
    expect(red).toBeGreaterThan(2 * green);
    const { colour } = await after({ 'r.MaxTextureSize': 8 });
    expect(colour[1]).toBeGreaterThan(2 * colour[0]);
    await run(({ map, ground }) => {
      ground.material.map.dispose();
      ground.material.map = map;
    });
  });

  it('scales the canvas through resizes, and leaves it where it is on the page', async () => {
    const shown = () => run(({ renderer }) => renderer.domElement.clientWidth);
    expect(await after({ 'r.ScreenPercentage': 50 })).toMatchObject({ width: 80, height: 60 });
    await run(({ renderer }) => {
      renderer.domElement.style.width = renderer.domElement.style.height = '';
    });
    await run(({ renderer }) => renderer.setSize(200, 100, false));
    expect(await draw()).toMatchObject({ width: 100, height: 50 });
    expect(await shown()).toBe(200);
    await run(({ renderer }) => {
      renderer.setSize(160, 120);
      renderer.setPixelRatio(3);
    });
    expect(await draw()).toMatchObject({ width: 240, height: 180 });
    await run(({ renderer }) => renderer.setPixelRatio(1));
    await draw();
  });

  it("tells of each pixel ratio, and keeps the game's viewport", async () => {
    await run(({ renderer }) => renderer.setViewport(10, 20, 100, 50));
    await after({ 'r.ScreenPercentage': 25 });
    expect(await run(({ ratios }) => ratios.at(-1))).toBe(query ? 0.25 : 1);
    expect(await run(({ renderer, THREE }) => renderer.getViewport(new THREE.Vector4()).toArray())).toEqual([
      10, 20, 100, 50,
    ]);
    await run(({ renderer }) => renderer.setViewport(0, 0, 160, 120));
  });

  it('makes frames of the animation loop, and holds it to the cap', async () => {
    await game.set({ 't.MaxFPS': 20 });
    const rates = await run(({ renderer, perSecond }) => {
      let turns = 0;
      void renderer.setAnimationLoop(() => turns++);
      return perSecond(() => ({ turns })).finally(() => renderer.setAnimationLoop(null));
    });
    expect(rates).toEqual({ frames: 20, turns: 20 });
  });

  it('keeps the picture of a game that draws on demand until it draws again', async () => {
    const sizes = await run(async ({ renderer, camera, attachThree, THREE, quality, realSizeOf }) => {
      const still = new renderer.constructor();
      await still.init?.();
      still.setSize(100, 100);
      attachThree(quality, still);
      still.render(new THREE.Scene(), camera);
      await quality.runtime.send({ type: 'write', layer: 'console', values: { 'r.ScreenPercentage': 50 } });
      quality.beginFrame();
      quality.endFrame();
      const idle = realSizeOf(still.domElement).width;
      still.clear();
      const drawing = realSizeOf(still.domElement).width;
      await still.dispose();
      return [idle, drawing];
    });
    expect(sizes).toEqual([100, 50]);
  });

  it.runIf(query === '?webgpu' && !isOldest)(
    "has the game's ratio after each XR session, and scales from it",
    async () => {
      await game.set({ 'r.ScreenPercentage': 50 });
      const widths = await run(async ({ renderer, draw: drawFrame }) => {
        const { xr } = renderer;
        // A headset that takes a frame to answer each question, and never asks for a picture.
        window.XRWebGLLayer = class {
          framebufferWidth = 64;
          framebufferHeight = 32;
        };
        Object.assign(xr, { _supportsLayers: false, _validateWebGPUSession() {}, _isWebGPUSession: () => false });
        renderer.backend.makeXRCompatible = drawFrame;
        const seen = [];
        for (let count = 0; count < 2; count++) {
          seen.push((await drawFrame()).width);
          const session = Object.assign(new EventTarget(), {
            enabledFeatures: [],
            updateRenderState() {},
            requestReferenceSpace: () => clock.step(),
            requestAnimationFrame: () => 1,
            cancelAnimationFrame() {},
          });
          await xr.setSession(session);
          seen.push(xr.isPresenting);
          session.dispatchEvent(new Event('end'));
        }
        return [...seen, (await drawFrame()).width];
      });
      expect(widths).toEqual([80, true, 80, true, 80]);
      expect((await after({ 'r.ScreenPercentage': 100 })).width).toBe(160);
    },
  );

  it('puts everything back when it is detached', async () => {
    await typeCommands(game.page, 'tier low', 'r.ScreenPercentage 40', 'r.MaxTextureSize 16');
    expect((await draw()).draws).toBeLessThan(full.draws);
    await run(({ adapter }) => {
      adapter.dispose();
      adapter.dispose();
    });
    expect(await draw()).toEqual(untouched);
    expect(await run(({ renderer }) => renderer.domElement.style.contain)).toBe('');
    await expect(run(({ quality }) => quality.cvar('r.MinLOD'))).rejects.toThrow(/r\.MinLOD/);
  });

  it('detaches when the renderer is disposed, and does not start its loop again', async () => {
    await run(({ renderer, attach, kept }) => {
      attach();
      kept.ticks = 0;
      void renderer.setAnimationLoop(() => kept.ticks++);
    });
    await game.until(({ kept }) => kept.ticks);
    await run(({ renderer }) => renderer.dispose());
    await expect(run(({ quality }) => quality.cvar('r.MinLOD'))).rejects.toThrow(/r\.MinLOD/);
    await run(async ({ adapter, kept }) => {
      kept.ticks = 0;
      adapter.dispose();
      await clock.step(3);
    });
    expect(await run(({ kept }) => kept.ticks)).toBe(0);
  });
});
