import '@babylonjs/core/Layers/effectLayerSceneComponent.js';
import '@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js';
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { GlowLayer } from '@babylonjs/core/Layers/glowLayer.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { ParticleSystem } from '@babylonjs/core/Particles/particleSystem.js';
import { VolumetricLightScatteringPostProcess } from '@babylonjs/core/PostProcesses/volumetricLightScatteringPostProcess.js';
import { Scene } from '@babylonjs/core/scene.js';
import { createScalability } from 'cvarcade';
import { mountOverlay } from 'cvarcade/overlay';
import { attachBabylon } from 'cvarcade/babylon';
import { addControls, drawnSize } from './controls.ts';

if (import.meta.env.DEV) mountOverlay();

const engine = new Engine(document.querySelector('canvas'), true, {}, true);
const quality = createScalability({ id: 'cvarcade-babylon', development: import.meta.env.DEV });
const adapter = attachBabylon(quality, engine);

const scene = new Scene(engine);
scene.clearColor.set(0.08, 0.1, 0.18, 1);
const camera = new TargetCamera('eye', Vector3.Zero(), scene);
const moon = new DirectionalLight('moon', new Vector3(-1, -1.4, 0.6), scene);
moon.position.set(12, 17, -7);
// The bias is a share of this range, which would otherwise be the camera's.
Object.assign(moon, { shadowMinZ: 5, shadowMaxZ: 40 });
const shadows = Object.assign(new ShadowGenerator(2048, moon), { usePercentageCloserFiltering: true, bias: 0.002 });
shadows.setDarkness(0.35);
const [stone, ember] = [new StandardMaterial('stone', scene), new StandardMaterial('ember', scene)];
stone.diffuseColor.set(0.5, 0.55, 0.8);
ember.emissiveColor.set(1, 0.4, 0.1);
ember.disableLighting = true;

function block(width: number, height: number, radius: number, angle: number, material = stone): Mesh {
  const mesh = Object.assign(CreateBox('block', { size: width, height }, scene), { material, receiveShadows: true });
  mesh.position.set(radius * Math.sin(angle), height / 2, radius * Math.cos(angle));
  mesh.rotation.y = angle;
  shadows.addShadowCaster(mesh);
  return mesh;
}

block(16, 0.1, 0, 0);
const fire = block(1, 0.6, 0, 0.8, ember);
for (let index = 0; index < 9; index++) block(0.9, 2.6, 5, (index * 2 * Math.PI) / 9);
for (let index = 0; index < 30; index++) adapter.detail(block(0.3, 0.4, 2 + index / 6, index * 2.4), 1 + (index % 2));
adapter.filter(new GlowLayer('glow', scene), 2);
Object.assign(adapter.filter(new VolumetricLightScatteringPostProcess('rays', 1, camera, fire, 60), 3), {
  exposure: 0.15,
  decay: 0.98,
});

Object.assign(new ParticleSystem('sparks', 600, scene), {
  particleTexture: RawTexture.CreateRGBATexture(Uint8Array.of(255, 160, 60, 255), 1, 1, scene),
  emitter: new Vector3(0, 1, 0),
  emitRate: 150,
  maxSize: 0.1,
  minSize: 0.03,
  maxLifeTime: 3,
}).start();

addEventListener('resize', () => engine.resize());
engine.runRenderLoop(() => {
  const angle = performance.now() / 12_000;
  camera.position.set(13 * Math.sin(angle), 7, 13 * Math.cos(angle));
  camera.setTarget(Vector3.Up());
  scene.render();
});

addControls(quality, () => {
  const drawn = `${scene.getActiveMeshes().length} meshes, ${scene.getActiveParticles()} particles`;
  return `${drawnSize(quality)}, ${drawn}`;
});
