// A textured box that casts a shadow.
import { createScalability } from 'cvarcade';
import { attachThree } from 'cvarcade/three';
import * as THREE from 'three';

const quality = createScalability({ id: 'limits', settings: { 'r.QualityTier': 'epic' }, logger: false });
const renderer = new THREE.WebGLRenderer();
attachThree(quality, renderer);
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);

const picture = new OffscreenCanvas(512, 512);
picture.getContext('2d')!.fillRect(0, 0, 256, 256);
const box = new THREE.Mesh(
  new THREE.BoxGeometry(),
  new THREE.MeshLambertMaterial({ map: new THREE.CanvasTexture(picture) }),
);
const sun = new THREE.DirectionalLight();
sun.shadow.mapSize.set(1024, 1024);
sun.castShadow = box.castShadow = box.receiveShadow = true;
const scene = new THREE.Scene().add(sun, box.translateZ(-3));
const camera = new THREE.PerspectiveCamera();
renderer.setAnimationLoop(() => renderer.render(scene, camera));

Object.assign(globalThis, { quality });
