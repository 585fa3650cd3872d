// The game of docs/walkthrough.md, before it has heard of cvarcade.
import * as THREE from 'three';

const renderer = new THREE.WebGLRenderer();
renderer.setPixelRatio(devicePixelRatio);
renderer.setSize(innerWidth, innerHeight);
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);

const scene = new THREE.Scene();
scene.background = new THREE.Color('#cfe3f0');
scene.fog = new THREE.Fog(scene.background, 20, 90);
const camera = new THREE.PerspectiveCamera(60, innerWidth / innerHeight, 0.5, 90);
camera.position.set(0, 12, 0);
camera.lookAt(0, 0, -22);

const sun = new THREE.DirectionalLight('#fff2d9', 3);
sun.position.set(40, 35, -30);
sun.castShadow = true;
sun.shadow.mapSize.set(1024, 1024);
Object.assign(sun.shadow.camera, { left: -90, right: 90, top: 90, bottom: -90, near: -60 });
const grass = new THREE.MeshLambertMaterial({ color: '#8fb35c' });
const ground = new THREE.Mesh(new THREE.PlaneGeometry(200, 200).rotateX(-Math.PI / 2), grass);
ground.receiveShadow = true;
scene.add(sun, ground, new THREE.AmbientLight('#cfe3f0', 1.2));

const cone = new THREE.ConeGeometry(1.4, 5, 7).translate(0, 2.5, 0);
for (let count = 0; count < 300; count++) {
  const color = new THREE.Color('#2f6b45').offsetHSL(Math.sin(count) * 0.03, 0, 0);
  const tree = new THREE.Mesh(cone, new THREE.MeshLambertMaterial({ color, flatShading: true }));
  const distance = 12 + count / 4;
  const angle = Math.sin(count * 2.4) * 0.8;
  tree.position.set(Math.sin(angle) * distance, 0, -Math.cos(angle) * distance);
  tree.castShadow = true;
  scene.add(tree);
}

renderer.setAnimationLoop(() => renderer.render(scene, camera));
