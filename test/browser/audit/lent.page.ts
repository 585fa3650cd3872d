// A three.js game that has never heard of cvarcade, but for `?own`, which makes a core after its context. With `?samples` it
// draws once more if its canvas has them.
import { createScalability } from 'cvarcade';
import * as THREE from 'three';

const query = new URLSearchParams(location.search);
const renderer = new THREE.WebGLRenderer({ antialias: query.has('samples') });
if (query.has('own')) createScalability({ id: 'own' });
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(50, innerWidth / innerHeight);
camera.position.z = 4;
const knot = new THREE.Mesh(new THREE.TorusKnotGeometry(1, 0.3, 32, 4), new THREE.MeshNormalMaterial());
// The scaler gives a shader that fetches texels a uniform of its own, which it looks up beneath the audit's hooks.
knot.material.onBeforeCompile = (shader) => {
  const fetching =
    'uniform sampler2D extra;\nvoid main() {\nif (texelFetch(extra, ivec2(gl_FragCoord.xy), 0).r > 2.) discard;';
  shader.fragmentShader = shader.fragmentShader.replace('void main() {', fetching);
};
scene.add(knot);
if (renderer.getContext().getContextAttributes()!.antialias) scene.add(knot.clone());
renderer.setAnimationLoop(() => {
  knot.rotation.y = Date.now() / 500;
  renderer.render(scene, camera);
});
