import { createScalability } from 'cvarcade';
import { attachThree } from 'cvarcade/three';
import { godrays } from 'three/examples/jsm/tsl/display/GodraysNode.js';
import { pass } from 'three/tsl';
import * as THREE from 'three/webgpu';
import { pictureOf } from './picture.ts';

/** God rays that a game at Low turns on after some frames, with the adapter or without. */
export async function drawRays(isAttached: boolean) {
  const renderer = await new THREE.WebGPURenderer().init();
  renderer.setSize(48, 36);
  renderer.shadowMap.enabled = true;
  const quality = createScalability({ id: `rays-${isAttached}`, store: false, device: { renderer: 'SwiftShader' } });
  if (isAttached) attachThree(quality, renderer);

  const sun = Object.assign(new THREE.DirectionalLight(), { castShadow: true });
  sun.position.set(0, 3, 0.1);
  const roof = new THREE.Mesh(new THREE.BoxGeometry(3, 0.2, 9), new THREE.MeshLambertMaterial()).translateY(1);
  roof.castShadow = roof.receiveShadow = true;
  const [scene, camera] = [new THREE.Scene().add(sun, roof), new THREE.PerspectiveCamera(60, 4 / 3).translateZ(4)];
  const pipeline = new THREE.RenderPipeline(
    renderer,
    godrays(pass(scene, camera).getTextureNode('depth'), camera, sun),
  );
  for (let frame = 0; frame < 6; frame++) {
    await new Promise(requestAnimationFrame);
    if (frame < 3) renderer.render(scene, camera);
    else pipeline.render();
  }
  return pictureOf(renderer.domElement);
}
