import { describe, expect, it } from 'vitest';
import { openModule } from '../../support/browser.ts';
import { isOldest } from './game.ts';

const { run } = await openModule<typeof import('./babylon-meshes.page.ts')>(
  'test/browser/engines/babylon-meshes.page.ts',
  { packages: isOldest ? { '@babylonjs/core': 'babylon-oldest' } : {} },
);

describe('dynamic instancing', () => {
  it('draws 400 moving meshes of 100 kinds in 100 draws, and their shadows in 100 more, with the same picture', async () => {
    const seen = await run(async ({ start, CreateBox, unlike, MERGE }) => {
      const { scene, set, put, paint, castShadows, draw, settle } = start();
      const paints = Array.from({ length: 10 }, (_, at) => paint(at / 10));
      const meshes = [];
      for (let at = 0; at < 400; at++) {
        const mesh = at < 10 ? CreateBox('box', { size: 0.2 + at / 100 }, scene) : meshes[at % 10].clone();
        meshes.push(
          Object.assign(put(mesh, (at % 20) / 2 - 5, at / 60 - 3), { material: paints[Math.floor(at / 10) % 10] }),
        );
      }
      castShadows(meshes);
      await settle();
      set({ [MERGE]: true });
      await settle(({ draws }) => draws < 300);
      meshes.forEach((mesh, at) => (mesh.rotation.x = at));
      const merged = draw();
      const active = scene.getActiveMeshes().length;
      set({ [MERGE]: false });
      const plain = await settle();
      return { draws: [plain.draws, merged.draws], active, unlike: unlike(merged, plain) };
    });
    expect(seen).toEqual({ draws: [801, 201], active: 401, unlike: 0 });
  });

  // Each case starts from eight like boxes.
  it.each([
    ['plain', 1],
    ['hidden or culled', 1],
    ['frozen', 1],
    ['under an aggressive priority', 1],
    ['changed while merged', 1],
    ['two mirrored', 2],
    ['one under another light', 2],
    ['one stretched', 2],
    ['one with instances', 2],
    ['transparent', 8],
    ['one with a callback', 8],
    ['with a material that has a callback', 8],
  ])('boxes, %s, look the same in %i draws', async (name, draws) => {
    const seen = await run(
      async ({ start, CreateBox, DirectionalLight, Vector3, unlike, MERGE }, name, draws) => {
        const { scene, set, put, paint, settle } = start();
        if (name.includes('priority')) scene.performancePriority = 2;
        scene.autoClear = true;
        const box = Object.assign(CreateBox('box', {}, scene), { material: paint() });
        const boxes = Array.from({ length: 8 }, (_, at) => put(at ? box.clone() : box, at * 0.9 - 3, 0, 8 + at / 9));
        boxes.forEach((one, at) => (one.rotation.x = at));
        const { material } = box;
        ({
          'hidden or culled': () => ((box.isVisible = false), (boxes[1].position.z = -9), boxes[2].setEnabled(false)),
          frozen: () => (material.freeze(), boxes.forEach((one) => one.freezeWorldMatrix())),
          'two mirrored': () => boxes.slice(6).forEach(({ scaling }) => scaling.setAll(-1)),
          'one under another light': () =>
            new DirectionalLight('lamp', Vector3.Forward(), scene).includedOnlyMeshes.push(box),
          'one stretched': () => (boxes[3].scaling.y = 3),
          'one with instances': () => put(box.createInstance('copy'), 0, 2),
          transparent: () => (material.alpha = 0.5),
          'one with a callback': () => boxes[3].onBeforeRenderObservable.add(() => {}),
          'with a material that has a callback': () => material.onBindObservable.add(() => {}),
        })[name]?.();
        const first = await settle();
        set({ [MERGE]: true });
        let merged = await settle((frame) => frame.draws <= draws);
        if (name.includes('changed')) {
          Object.assign(scene, { fogMode: 1, fogDensity: 0.1 });
          merged = await settle((frame) => frame.draws === 1 && unlike(frame, first));
        }
        set({ [MERGE]: false });
        const plain = await settle();
        return { draws: merged.draws, same: merged.triangles === plain.triangles, unlike: unlike(merged, plain) };
      },
      name,
      draws,
    );
    expect(seen).toEqual({ draws, same: true, unlike: 0 });
  });
});

describe('levels of detail', () => {
  it.each([
    ['meshes', 41],
    ['merged meshes', 2],
    ['instances', 2],
    ['thin instances', 2],
  ])('far %s get coarser, beside a near one that does not', async (kind, draws) => {
    const seen = await run(
      async ({ start, CreateSphere, Matrix, unlike, MERGE }, kind, draws) => {
        const { scene, set, put, paint, settle } = start();
        const ball = Object.assign(CreateSphere('ball', { diameter: 2, segments: 12 }, scene), { material: paint() });
        const places = [[0, 0, 1.9], ...Array.from({ length: 40 }, (_, at) => [at % 2 ? 45 : -45, at * 1.6 - 32, 100])];
        if (kind === 'thin instances') ball.thinInstanceAdd(places.map((place) => Matrix.Translation(...place)));
        else
          places.forEach((place, at) =>
            put(!at ? ball : kind === 'instances' ? ball.createInstance('') : ball.clone(), ...place),
          );
        const indices = ball.getIndices().join();
        const full = await settle();
        set({ 'r.LODPixelError': 1, [MERGE]: kind === 'merged meshes' });
        const coarse = await settle((frame) => frame.triangles < full.triangles / 2 && frame.draws === draws);
        set({ 'r.LODPixelError': 0, [MERGE]: false });
        const back = unlike(await settle(), full);
        return {
          share: coarse.triangles / full.triangles,
          unlike: unlike(coarse, full),
          back,
          isWhole: ball.getIndices().join() === indices,
        };
      },
      kind,
      draws,
    );
    expect(seen).toMatchObject({ back: 0, isWhole: true });
    expect(seen.share).toBeLessThan(0.25);
    expect(seen.unlike).toBeLessThan(0.03);
  });

  it('leaves alone a mesh that can be rewritten', async () => {
    const share = await run(async ({ start, CreateSphere }) => {
      const { scene, set, put, paint, settle } = start();
      const balls = [true, false].map((updatable) => CreateSphere('ball', { updatable }, scene));
      balls.forEach((ball, at) => (put(ball, at * 9, 0, 50).material = paint()));
      const full = await settle();
      set({ 'r.LODPixelError': 1 });
      await settle(({ triangles }) => triangles < full.triangles);
      balls[1].isVisible = false;
      return (await settle()).triangles / full.triangles;
    });
    expect(share).toBe(0.5);
  });
});

it.each(['an intermediate priority', 'an aggressive priority', 'frozen active meshes'])(
  'a detail tag hides a mesh under %s, and shows it again',
  async (mode) => {
    const triangles = await run(async ({ start, CreateBox }, mode) => {
      const { scene, adapter, set, put, paint, settle } = start();
      scene.performancePriority = mode.includes('aggressive') ? 2 : Number(mode.includes('intermediate'));
      const box = Object.assign(put(CreateBox('box', {}, scene)), { material: paint() });
      adapter.detail(put(box.clone(), 2), 2);
      adapter.detail(put(mode.includes('frozen') ? box.clone() : box.createInstance('copy'), -2), 1);
      await settle();
      if (mode.includes('frozen')) await new Promise((done) => scene.freezeActiveMeshes(false, done));
      const seen = [];
      for (const level of [2, 1, 0, 2]) seen.push((set({ 'r.DetailMode': level }), await settle()).triangles);
      return seen;
    }, mode);
    expect(triangles).toEqual([36, 24, 12, 36]);
  },
);

it("a volumetric light's own pass goes with it", async () => {
  const triangles = await run(async ({ start, CreateBox, VolumetricLightScatteringPostProcess: Rays }) => {
    const { scene, camera, adapter, set, put, paint, settle } = start();
    const box = Object.assign(put(CreateBox('box', {}, scene)), { material: paint() });
    adapter.filter(new Rays('rays', 1, camera, box, 4), 2);
    const full = await settle(({ draws }) => draws > 2);
    set({ 'r.FilterQuality': 0 });
    return [full.triangles, (await settle()).triangles];
  });
  expect(triangles).toEqual([26, 12]);
});

it('thins particles on the GPU, and stock ones from before the adapter, but not those that a subclass steers', async () => {
  const counts = await run(async ({ start, GPUParticleSystem, ParticleSystem, RawTexture, Vector3 }) => {
    const { scene, adapter, attach, set, settle, draw } = start();
    class Bullets extends ParticleSystem {
      updateFunction = () => {};
    }
    const particleTexture = RawTexture.CreateRGBATexture(Uint8Array.of(9, 9, 9, 9), 1, 1, scene);
    adapter.dispose();
    const systems = [new ParticleSystem('old', 416, scene), new Bullets('old', 416, scene)];
    attach();
    systems.push(
      new Bullets('new', 416, scene),
      new GPUParticleSystem('gpu', { capacity: 416, randomTextureSize: 512 }, scene),
    );
    set({ 'r.ParticleDensity': 0.5 });
    for (const system of systems)
      Object.assign(system, { particleTexture, emitter: Vector3.Zero(), minLifeTime: 1e5, maxLifeTime: 1e5 }).start();
    for (const system of systems.slice(0, 3)) system.manualEmitCount = 416;
    systems[3].emitRate = 1e6;
    await settle(() => systems.every((system) => system.getActiveCount()));
    draw();
    return [...systems.map((system) => system.getActiveCount()), systems[3].activeParticleCount];
  });
  expect(counts).toEqual([216, 416, 416, 216, 416]);
});
