// A small three.js game, for tests to fill.
import { createScalability } from 'cvarcade';
import { attachThree } from 'cvarcade/three';
import * as THREE from 'three';
import { countDraws, setterOf } from './counting.ts';

export { THREE };
export { EffectComposer } from 'three/examples/jsm/postprocessing/EffectComposer.js';
export { RenderPass } from 'three/examples/jsm/postprocessing/RenderPass.js';
export { ShaderPass } from 'three/examples/jsm/postprocessing/ShaderPass.js';
export { Reflector } from 'three/examples/jsm/objects/Reflector.js';

export * from './counting.ts';

const [WIDTH, HEIGHT] = [160, 120];
const renderer = new THREE.WebGLRenderer();
renderer.setSize(WIDTH, HEIGHT);
let stop = () => {};

/** Starts a game at Epic, in place of the last one. */
export function start() {
  stop();
  renderer.shadowMap.enabled = false;
  renderer.shadowMap.autoUpdate = true;
  const warnings: string[] = [];
  const logger = { info() {}, warn: (line) => warnings.push(line), error: (line) => warnings.push(line) };
  const quality = createScalability({ id: 'stage', store: false, logger, device: { renderer: 'RTX 4090' } });
  const adapter = attachThree(quality, renderer);
  stop = () => (adapter.dispose(), quality.dispose());
  const scene = new THREE.Scene();
  const camera = new THREE.PerspectiveCamera(60, WIDTH / HEIGHT, 0.5, 1000);

  const set = setterOf(quality);

  function put(geometry, material, x = 0, y = 0, z = -10, parent = scene) {
    const mesh = new THREE.Mesh(geometry, material);
    mesh.position.set(x, y, z);
    parent.add(mesh);
    return mesh;
  }

  /** A sun that casts shadows towards a wall at the back. */
  function sun() {
    renderer.shadowMap.enabled = true;
    const light = new THREE.DirectionalLight('white', 1);
    light.position.set(3, 4, 10);
    light.castShadow = true;
    Object.assign(light.shadow.camera, { left: -20, right: 20, top: 20, bottom: -20 });
    scene.add(light);
    put(new THREE.PlaneGeometry(60, 60), new THREE.MeshPhongMaterial(), 0, 0, -14).receiveShadow = true;
    return light;
  }

  const draw = (frame = () => renderer.render(scene, camera)) => countDraws(renderer.getContext(), frame);

  /** The first frames tell the adapter what the shaders do. */
  const settle = () => (draw(), draw(), draw());

  /** Draws until the simplifier has answered. */
  async function drawCoarser(than: { triangles: number }) {
    while (draw().triangles >= than.triangles) await new Promise((done) => setTimeout(done, 10));
    return settle();
  }

  return { settle, drawCoarser, renderer, scene, camera, quality, adapter, warnings, set, put, sun, draw };
}
