import { expect, it } from 'vitest';
import { openStage } from './stage.ts';

const { run } = await openStage();

it.each(['scene', 'mesh', 'material'])('a callback of a %s moves its own fog, which is drawn scaled', async (owner) => {
  const seen = await run(({ THREE, start, unlike }, owner) => {
    const { scene, camera, set, put, draw } = start();
    scene.fog = new THREE.Fog('white', 0, 100);
    const mesh = put(new THREE.BoxGeometry(5, 5, 5), new THREE.MeshBasicMaterial({ color: 'red' }));
    set({ 'r.ViewDistanceScale': 0.5 });
    const plain = draw();
    const fars = new Set();
    ({ scene, mesh, material: mesh.material })[owner].onBeforeRender = () => {
      scene.fog.far += 0.01;
      fars.add(camera.far);
    };
    const frames = Array.from({ length: 10 }, () => draw());
    return { fog: scene.fog.far, fars: [...fars], unlike: unlike(frames[9], plain) };
  }, owner);
  expect(seen).toEqual({ fog: expect.closeTo(100.1), fars: [1000], unlike: 0 });
});

it("a mesh's callback is given its own material, while its variant is drawn", async () => {
  const seen = await run(({ THREE, start }) => {
    const { adapter, set, put, draw } = start();
    const own = new THREE.ShaderMaterial({ uniforms: { time: { value: 0 } } });
    const mesh = put(new THREE.PlaneGeometry(99, 99), own);
    mesh.onBeforeRender = (_renderer, _scene, _camera, _geometry, material) => {
      mesh.material.uniforms.time.value++;
      material.uniforms.time.value++;
    };
    adapter.variants(own, { low: new THREE.MeshBasicMaterial({ color: 0x00ff00 }) });
    set({ 'r.MaterialQualityLevel': 0 });
    return [Array.from(draw().pixels.subarray(0, 3)), own.uniforms.time.value];
  });
  expect(seen).toEqual([[0, 255, 0], 2]);
});

it('callbacks read and write their own visibility and shadows, and a mirror leaves out what is tagged', async () => {
  const seen = await run(({ THREE, Reflector, start }) => {
    const { renderer, scene, adapter, set, put, sun, draw } = start();
    const light = sun();
    const [box, material] = [new THREE.BoxGeometry(), new THREE.MeshBasicMaterial()];
    const tagged = [-5, 5].map((z) => adapter.detail(put(box, material, 0, 0, z), 2));
    const caster = Object.assign(put(box, material, 2, 0, -5), { castShadow: true });
    scene.add(new Reflector(new THREE.PlaneGeometry(8, 8), {}).translateZ(-10));
    const reads = new Set();
    caster.onBeforeShadow = caster.onAfterRender = () => {
      reads.add([tagged[0].visible, renderer.shadowMap.enabled, light.shadow.mapSize.x].join());
    };
    const full = draw().draws;
    set({ 'r.DetailMode': 0, 'r.Shadow.MaxResolution': 64 });
    const hidden = full - draw().draws;
    const size = light.shadow.map.width;
    set({ 'r.Shadow.Enable': false });
    caster.onBeforeRender = () => void (tagged[1].visible = false);
    draw();
    return { reads: [...reads], hidden, size, visible: tagged.map(({ visible }) => visible) };
  });
  expect(seen).toEqual({ reads: ['true,true,512'], hidden: 3, size: 64, visible: [true, false] });
});

it('a stand-in that a file has tagged is hidden at Epic', async () => {
  const draws = await run(({ THREE, start }) => {
    const { set, put, draw } = start();
    put(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial()).userData.maxDetailMode = 1;
    return [draw().draws, (set({ 'r.DetailMode': 1 }), draw().draws)];
  });
  expect(draws).toEqual([0, 1]);
});

it.each(['last', 'in the middle'])('a tagged pass that is %s can be saved, cleared and restored', async (place) => {
  const seen = await run(({ EffectComposer, RenderPass, ShaderPass, start }, place) => {
    const { renderer, scene, camera, adapter, set, draw } = start();
    const composer = new EffectComposer(renderer);
    const pass = adapter.filter(new ShaderPass(composer.copyPass.material), 2);
    for (const one of [new RenderPass(scene, camera), pass]) composer.addPass(one);
    if (place !== 'last') composer.addPass(composer.copyPass);
    const count = () => draw(() => composer.render()).draws;
    const full = count();
    set({ 'r.FilterQuality': 0 });
    const skipped = full - count();
    const saved = pass.enabled;
    pass.enabled = false;
    count();
    pass.enabled = saved;
    set({ 'r.FilterQuality': 3 });
    return { skipped, saved, lost: full - count() };
  }, place);
  expect(seen).toEqual({ skipped: 1, saved: true, lost: 0 });
});

it('a bake keeps its shadows while they are off, and a picture that is drawn afresh does not', async () => {
  const seen = await run(({ THREE, start }) => {
    const { renderer, scene, camera, set, put, sun, draw } = start();
    sun();
    put(new THREE.BoxGeometry(3, 3, 3), new THREE.MeshBasicMaterial()).castShadow = true;
    function drawTo(target) {
      const pixels = new Uint8Array(4 * 32 * 32);
      renderer.setRenderTarget(target);
      renderer.render(scene, camera);
      renderer.readRenderTargetPixels(target, 0, 0, 32, 32, pixels);
      renderer.setRenderTarget(null);
      return pixels.join();
    }
    const asMade = drawTo(new THREE.WebGLRenderTarget(32, 32));
    set({ 'r.Shadow.Enable': false, 'r.Shadow.MaxResolution': 16 });
    const before = draw().draws;
    const target = new THREE.WebGLRenderTarget(32, 32);
    const hasShadows = [1, 2, 3].map(() => [drawTo(target) === asMade, draw().draws - before]);
    return hasShadows;
  });
  expect(seen).toEqual([
    [true, 0],
    [false, 0],
    [false, 0],
  ]);
});
