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
import { createScalability } from 'cvarcade';
import { attachBabylon } from 'cvarcade/babylon';
import { mountOverlay } from 'cvarcade/overlay';
import { pixelsOf } from './picture.ts';

const canvas = document.body.appendChild(document.createElement('canvas'));
canvas.style.cssText = 'width: 192px; height: 144px';
const engine = new Engine(canvas, false);
export const scene = new Scene(engine);
const camera = new FreeCamera('eye', new Vector3(0, 4, -7), scene);
camera.setTarget(Vector3.Zero());
camera.maxZ = 30;

const stripes = new Uint8Array(64 * 64 * 4).map((_, at) => (at % 4 === 3 || at & 8 ? 255 : 140));
const ground = CreateGround('ground', { width: 14, height: 14 }, scene);
ground.material = new StandardMaterial('sand', scene);
ground.material.diffuseTexture = RawTexture.CreateRGBATexture(stripes, 64, 64, scene);
ground.receiveShadows = true;
const box = CreateBox('box', { size: 2 }, scene);
box.position.y = 2;
box.material = new StandardMaterial('red', scene);
box.material.emissiveColor.set(1, 0, 0);
const trinkets = new TransformNode('trinkets', scene);
const trinket = Object.assign(CreateBox('trinket', {}, scene), { parent: trinkets });
trinket.position.set(-3, 0.5, 0);
const sun = new DirectionalLight('sun', new Vector3(0.2, -1, 0.1), scene);
sun.position.set(-2, 10, -1);

function castShadows(filter = 'usePercentageCloserFiltering') {
  const Generator = filter === 'cascades' ? CascadedShadowGenerator : ShadowGenerator;
  return Object.assign(new Generator(1024, sun), { [filter]: true }).addShadowCaster(box);
}

function sparks(emitRate: number) {
  const system = new ParticleSystem('sparks', 1000, scene);
  const particleTexture = ground.material.diffuseTexture;
  return Object.assign(system, { emitRate, emitter: Vector3.Zero(), updateSpeed: 0.1, particleTexture });
}

function drawOnce() {
  engine.beginFrame();
  engine._drawCalls.fetchNewFrame();
  scene.render();
  engine.endFrame();
  return { ...pixelsOf(canvas), draws: engine._drawCalls.current };
}

/** Draws until the shaders have compiled and the picture holds still, and returns it with the engine's own counter. */
async function draw() {
  for (let last, still = 0; ;) {
    await scene.whenReadyAsync(true);
    await new Promise(requestAnimationFrame);
    const frame = drawOnce();
    still = engine.areAllEffectsReady() && frame.hash === last?.hash && frame.draws === last.draws ? still + 1 : 0;
    if (still === 3) return frame;
    last = frame;
  }
}

const quality = createScalability({ id: 'babylon', store: false, logger: false, device: { renderer: 'RTX 4090' } });
mountOverlay();
const attach = () => attachBabylon(quality, engine);
Object.assign(window, { engine, scene, camera, ground, box, trinkets, trinket, quality, Scene, FreeCamera, Vector3 });
Object.assign(window, {
  BlackAndWhitePostProcess,
  PassPostProcess,
  DefaultRenderingPipeline,
  SSAO2RenderingPipeline,
  GlowLayer,
});
Object.assign(window, { attach, castShadows, sparks, drawOnce, draw });
