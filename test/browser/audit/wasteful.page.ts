// A three.js game with known waste, and with `?mended`, the same game after following the findings.
import { createScalability } from 'cvarcade';
import { attachThree } from 'cvarcade/three';
import * as THREE from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { UnrealBloomPass } from 'three/addons/postprocessing/UnrealBloomPass.js';

const isMended = location.search.includes('mended');
const quality = createScalability({ id: 'wasteful', logger: false });
const renderer = new THREE.WebGLRenderer();
const three = attachThree(quality, renderer);
renderer.setSize(160, 90);
document.body.append(renderer.domElement);

// One unit is 9 pixels.
const camera = new THREE.OrthographicCamera(-80 / 9, 80 / 9, 5, -5, -10, 10);
const scene = new THREE.Scene();

function instances(name: string, geometry: THREE.BufferGeometry, count: number, y: number) {
  const mesh = Object.assign(new THREE.InstancedMesh(geometry, new THREE.MeshBasicMaterial(), count), { name });
  for (let at = 0; at < count; at++) mesh.setMatrixAt(at, new THREE.Matrix4().setPosition((at % 15) - 7, y, 0));
  scene.add(mesh);
}

instances('Pebbles', new THREE.IcosahedronGeometry(0.125, isMended ? 0 : 3), 200, 2);
const crate = new THREE.PlaneGeometry(0.5, 0.5);
if (isMended) instances('Crate', crate, 60, 0);
for (let at = 0; !isMended && at < 60; at++) {
  const mesh = Object.assign(new THREE.Mesh(crate, new THREE.MeshBasicMaterial()), { name: 'Crate' });
  // No adapter may merge a mesh that has a callback.
  mesh.onBeforeRender = () => {};
  scene.add(mesh.translateX((at % 15) - 7));
}

const composer = new EffectComposer(renderer);
const bloom = new UnrealBloomPass(new THREE.Vector2(160, 90), 0.1, 0, 0.5);
for (const pass of [new RenderPass(scene, camera), bloom, new OutputPass()]) composer.addPass(pass);
if (isMended) three.filter(bloom, 1);
renderer.setAnimationLoop(() => composer.render());
