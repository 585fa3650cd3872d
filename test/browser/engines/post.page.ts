import { attachThree } from 'cvarcade/three';
import * as PP from 'postprocessing';
import * as THREE from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { UnrealBloomPass } from 'three/addons/postprocessing/UnrealBloomPass.js';
import { quality } from './common.page.ts';
import { pictureOf } from './picture.ts';

export * from './common.page.ts';
export { OutputPass, PP, UnrealBloomPass };

const renderer = new THREE.WebGLRenderer();
renderer.setSize(96, 96);
renderer.info.autoReset = false;
const scene = new THREE.Scene().add(
  new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial()).translateZ(-4),
);
scene.background = new THREE.Color('#234');
export const camera = new THREE.PerspectiveCamera();

export const adapter = attachThree(quality, renderer);

let render = () => renderer.render(scene, camera);

export function compose(...passes) {
  const isThrees = !(passes[0] instanceof PP.Pass);
  const composer = new (isThrees ? EffectComposer : PP.EffectComposer)(renderer);
  for (const pass of [new (isThrees ? RenderPass : PP.RenderPass)(scene, camera), ...passes]) composer.addPass(pass);
  render = () => composer.render();
}

export function draw() {
  renderer.info.reset();
  render();
  return { ...pictureOf(renderer.domElement), draws: renderer.info.render.calls };
}

export const bloom = () => new PP.BloomEffect({ luminanceThreshold: 0.3, intensity: 3, levels: 3 });
