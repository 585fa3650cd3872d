// A small Babylon.js game, for tests to fill.
import '@babylonjs/core/Engines/Extensions/engine.transformFeedback.js';
import '@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import '@babylonjs/core/Particles/particleSystemComponent.js';
import '@babylonjs/core/Particles/webgl2ParticleSystem.js';
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { createScalability } from 'cvarcade';
import { attachBabylon } from 'cvarcade/babylon';
import { countDraws, setterOf, type Drawn } from './counting.ts';

export { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
export { Matrix } from '@babylonjs/core/Maths/math.vector.js';
export { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
export { GPUParticleSystem } from '@babylonjs/core/Particles/gpuParticleSystem.js';
export { ParticleSystem } from '@babylonjs/core/Particles/particleSystem.js';
export { VolumetricLightScatteringPostProcess } from '@babylonjs/core/PostProcesses/volumetricLightScatteringPostProcess.js';
export * from './counting.ts';
export { CreateBox, DirectionalLight, Vector3 };

const engine = new Engine(Object.assign(document.createElement('canvas'), { width: 160, height: 120 }), false);
let stop = () => {};

/** Starts a game at Epic, in place of the last one. */
export function start() {
  stop();
  const quality = createScalability({ id: 'stage', store: false, device: { renderer: 'RTX 4090' } });
  const attach = () => (game.adapter = attachBabylon(quality, engine));
  const scene = new Scene(engine);
  const camera = new FreeCamera('eye', Vector3.Zero(), scene);
  const sun = new DirectionalLight('sun', new Vector3(-0.3, -0.4, 1), scene);
  stop = () => (scene.dispose(), game.adapter.dispose(), quality.dispose());

  function paint(red = 1, green = 0.5) {
    const material = new StandardMaterial('paint', scene);
    material.diffuseColor.set(red, green, 0.2);
    return material;
  }

  function put(mesh, x = 0, y = 0, z = 10) {
    mesh.position.set(x, y, z);
    return mesh;
  }

  /** Has the sun cast shadows towards a wall at the back. */
  function castShadows(casters) {
    Object.assign(put(CreateBox('wall', { size: 60, depth: 0.1 }, scene), 0, 0, 14), {
      material: paint(),
      receiveShadows: true,
    });
    new ShadowGenerator(256, sun).getShadowMap().renderList.push(...casters);
  }

  const draw = () => countDraws(engine._gl, () => (engine.beginFrame(), scene.render(), engine.endFrame()));

  /** Draws until every shader has compiled, and the frame passes the test. */
  async function settle(isDone: (frame: Drawn) => unknown = () => true) {
    for (let calm = 0; ;) {
      const frame = draw();
      calm = engine.areAllEffectsReady() && scene.isReady() && isDone(frame) ? calm + 1 : 0;
      if (calm === 4) return frame;
      await new Promise((done) => setTimeout(done, calm ? 0 : 10));
    }
  }

  const game = {
    scene,
    camera,
    sun,
    adapter: undefined,
    attach,
    paint,
    put,
    castShadows,
    draw,
    settle,
    set: setterOf(quality),
  };
  attach();
  return game;
}
