// A small three.js game, for tests to fill.
import { createScalability } from 'cvarcade';
import { attachThree } from 'cvarcade/three';
import * as THREE from 'three';

export { THREE };
export { EffectComposer } from 'three/examples/jsm/postprocessing/EffectComposer.js';
export { RenderPass } from 'three/examples/jsm/postprocessing/RenderPass.js';
export { ShaderPass } from 'three/examples/jsm/postprocessing/ShaderPass.js';
export { Reflector } from 'three/examples/jsm/objects/Reflector.js';

const [WIDTH, HEIGHT] = [160, 120];
const renderer = new THREE.WebGLRenderer();
renderer.setSize(WIDTH, HEIGHT);
let stop = () => {};

/** The share of pixels that differ by more than rounding. */
export function unlike(a: { pixels: Uint8Array }, b: { pixels: Uint8Array }) {
  return a.pixels.filter((value, at) => Math.abs(value - b.pixels[at]) > 3).length / a.pixels.length;
}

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

  function set(values: Record<string, number | boolean>) {
    for (const [name, value] of Object.entries(values)) quality.cvar(name).set(value);
    quality.beginFrame();
    quality.endFrame();
  }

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

  /** Draws a frame, and counts at the context, which sees every pass. */
  function draw(frame = () => renderer.render(scene, camera)) {
    const gl = renderer.getContext();
    const seen = { draws: 0, triangles: 0, pixels: new Uint8Array(4 * WIDTH * HEIGHT) };
    const counts = {
      drawArrays: (_mode, _first, count) => count,
      drawElements: (_mode, count) => count,
      drawArraysInstanced: (_mode, _first, count, instances) => count * instances,
      drawElementsInstanced: (_mode, count, _type, _offset, instances) => count * instances,
    };
    const originals = Object.keys(counts).map((name) => [name, gl[name]]);
    for (const [name, original] of originals) {
      gl[name] = (...args) => (seen.draws++, (seen.triangles += counts[name](...args) / 3), original.apply(gl, args));
    }
    frame();
    Object.assign(gl, Object.fromEntries(originals));
    gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.UNSIGNED_BYTE, seen.pixels);
    return seen;
  }

  return { renderer, scene, camera, quality, adapter, warnings, set, put, sun, draw };
}
