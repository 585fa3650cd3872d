import { settingsMenu } from 'cvarcade/menu';
import { attachThree } from 'cvarcade/three';
import * as THREE from 'three';
import { BundleGroup, WebGPURenderer } from 'three/webgpu';
import { quality } from './common.page.ts';
import { pictureOf } from './picture.ts';

export * from './common.page.ts';
export { realSizeOf } from './picture.ts';
export { attachThree, BundleGroup, settingsMenu, THREE };

export const renderer = location.search === '?webgpu' ? await new WebGPURenderer().init() : new THREE.WebGLRenderer();
renderer.shadowMap.enabled = true;
renderer.setSize(160, 120);
document.body.append(renderer.domElement);

/** Stripes so fine that half as many texels turn them grey, and a red corner that shows which way is up. */
export function stripes(size: number) {
  const canvas = new OffscreenCanvas(size, size);
  const pen = canvas.getContext('2d')!;
  for (let x = 0; x < size; x += 4) {
    pen.fillStyle = x % 8 ? '#fff' : '#888';
    pen.fillRect(x, 0, 4, size);
  }
  pen.fillStyle = '#f00';
  pen.fillRect(0, 0, size, size / 2);
  return canvas;
}

function mesh(geometry: THREE.BufferGeometry, material: THREE.Material, x = 0, y = 0, z = 0) {
  const made = new THREE.Mesh(geometry, material);
  made.position.set(x, y, z);
  return made;
}

export const map = new THREE.CanvasTexture(stripes(256));
export const ground = mesh(
  new THREE.PlaneGeometry(12, 12).rotateX(-Math.PI / 2),
  new THREE.MeshLambertMaterial({ map }),
);
ground.receiveShadow = true;
export const gold = new THREE.MeshLambertMaterial({ color: 'gold' });
export const box = mesh(new THREE.BoxGeometry(), gold, 0, 1, 1);
box.castShadow = true;
export const trinket = mesh(new THREE.BoxGeometry(), gold, -2, 1, 1);
trinket.userData.detailMode = 2;
const tower = mesh(new THREE.BoxGeometry(8, 8, 1), gold, 0, 0, -40);
const lod = new THREE.LOD()
  .addLevel(mesh(new THREE.IcosahedronGeometry(1, 3), gold, 2, 1, 1), 0)
  .addLevel(mesh(new THREE.IcosahedronGeometry(1, 0), gold, 2, 1, 1), 30);
export const sun = new THREE.DirectionalLight('white', 3);
sun.position.set(2, 5, -2);
sun.castShadow = true;
export const scene = new THREE.Scene().add(ground, box, trinket, tower, lod, sun, new THREE.AmbientLight());
scene.background = new THREE.Color('navy');
export const camera = new THREE.PerspectiveCamera(60, 4 / 3, 0.1, 100);
camera.position.set(0, 2.5, 7);

/** Draws one frame, and returns its picture with the engine's own counters. */
export async function draw() {
  // The WebGPU renderer draws a shadow once in an animation frame.
  await clock.step();
  renderer.info.reset();
  renderer.render(scene, camera);
  const { render, memory } = renderer.info;
  return {
    ...pictureOf(renderer.domElement),
    draws: render.drawCalls ?? render.calls,
    triangles: render.triangles,
    textures: memory.textures,
    shadowSize: sun.shadow.map?.width,
  };
}

export let adapter;
export const ratios: number[] = [];

export function attach() {
  return (adapter = attachThree(quality, renderer, { onPixelRatio: (ratio) => ratios.push(ratio) }));
}
