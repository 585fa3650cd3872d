// A three.js game that has never heard of cvarcade.
import * as THREE from 'three';

const renderer = new THREE.WebGLRenderer();
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(50, innerWidth / innerHeight);
camera.position.z = 4;
const knot = new THREE.Mesh(new THREE.TorusKnotGeometry(1, 0.3, 32, 4), new THREE.MeshNormalMaterial());
scene.add(knot);
renderer.setAnimationLoop(() => {
  knot.rotation.y = Date.now() / 500;
  renderer.render(scene, camera);
});
