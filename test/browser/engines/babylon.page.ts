import '@babylonjs/core/Culling/ray.js';
import '@babylonjs/core/Layers/effectLayerSceneComponent.js';
import '@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js';
import '@babylonjs/core/Particles/particleSystemComponent.js';
import '@babylonjs/core/Rendering/geometryBufferRendererSceneComponent.js';
import '@babylonjs/core/Rendering/prePassRendererSceneComponent.js';
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { GlowLayer } from '@babylonjs/core/Layers/glowLayer.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { CascadedShadowGenerator } from '@babylonjs/core/Lights/Shadows/cascadedShadowGenerator.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { ParticleSystem } from '@babylonjs/core/Particles/particleSystem.js';
import { BlackAndWhitePostProcess } from '@babylonjs/core/PostProcesses/blackAndWhitePostProcess.js';
import { PassPostProcess } from '@babylonjs/core/PostProcesses/passPostProcess.js';
import { DefaultRenderingPipeline } from '@babylonjs/core/PostProcesses/RenderPipeline/Pipelines/defaultRenderingPipeline.js';
import { SSAO2RenderingPipeline } from '@babylonjs/core/PostProcesses/RenderPipeline/Pipelines/ssao2RenderingPipeline.js';
import { Scene } from '@babylonjs/core/scene.js';
import { attachBabylon } from 'cvarcade/babylon';
import { quality } from './common.page.ts';
import { pictureOf } from './picture.ts';

export * from './common.page.ts';
export { BlackAndWhitePostProcess, DefaultRenderingPipeline, GlowLayer, PassPostProcess, SSAO2RenderingPipeline };
export { HardwareScalingOptimization } from '@babylonjs/core/Misc/sceneOptimizer.js';
export { CreateScreenshotUsingRenderTargetAsync } from '@babylonjs/core/Misc/screenshotTools.js';
export { FreeCamera, Scene, Vector3 };

const canvas = document.body.appendChild(document.createElement('canvas'));
canvas.style.cssText = 'width: 192px; height: 144px';
export const engine = new Engine(canvas, false);
export const scene = new Scene(engine);
export const camera = new FreeCamera('eye', new Vector3(0, 4, -7), scene);
camera.setTarget(Vector3.Zero());
camera.maxZ = 30;

const stripes = new Uint8Array(64 * 64 * 4).map((_, at) => (at % 4 === 3 || at & 8 ? 255 : 140));
export const ground = CreateGround('ground', { width: 14, height: 14 }, scene);
ground.material = new StandardMaterial('sand', scene);
ground.material.diffuseTexture = RawTexture.CreateRGBATexture(stripes, 64, 64, scene);
ground.receiveShadows = true;
export const box = CreateBox('box', { size: 2 }, scene);
box.position.y = 2;
box.material = new StandardMaterial('red', scene);
box.material.emissiveColor.set(1, 0, 0);
export const trinkets = new TransformNode('trinkets', scene);
export const trinket = Object.assign(CreateBox('trinket', {}, scene), { parent: trinkets });
trinket.position.set(-3, 0.5, 0);
const sun = new DirectionalLight('sun', new Vector3(0.2, -1, 0.1), scene);
sun.position.set(-2, 10, -1);

export function castShadows(filter = 'usePercentageCloserFiltering') {
  const Generator = filter === 'cascades' ? CascadedShadowGenerator : ShadowGenerator;
  return Object.assign(new Generator(1024, sun), { [filter]: true }).addShadowCaster(box);
}

export function sparks(emitRate: number) {
  const system = new ParticleSystem('sparks', 1000, scene);
  const particleTexture = ground.material.diffuseTexture;
  return Object.assign(system, { emitRate, emitter: Vector3.Zero(), updateSpeed: 0.1, particleTexture });
}

export function drawOnce() {
  engine.beginFrame();
  engine._drawCalls.fetchNewFrame();
  scene.render();
  engine.endFrame();
  return { ...pictureOf(canvas), draws: engine._drawCalls.current };
}

/** Draws until the shaders have compiled and the picture holds still, and returns it with the engine's own counter. */
export async function draw() {
  for (let last, still = 0; ;) {
    await scene.whenReadyAsync(true);
    await clock.step();
    const frame = drawOnce();
    still = engine.areAllEffectsReady() && frame.hash === last?.hash && frame.draws === last.draws ? still + 1 : 0;
    if (still === 3) return frame;
    last = frame;
  }
}

export let adapter;

export function attach() {
  adapter = attachBabylon(quality, engine);
}
