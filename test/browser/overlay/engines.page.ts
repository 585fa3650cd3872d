// Scenes on real engines. Each resolves to a function that gives the engine's own count of its last frame's draws.
import Phaser from 'phaser';
import { Application, Graphics, Sprite, Texture } from 'pixi.js';
import * as THREE from 'three';

async function three() {
  const renderer = new THREE.WebGLRenderer();
  renderer.shadowMap.enabled = true;
  document.body.append(renderer.domElement);
  const [box, material] = [new THREE.BoxGeometry(), new THREE.MeshLambertMaterial()];
  const batched = new THREE.BatchedMesh(4, 100, 100, material);
  const id = batched.addGeometry(box);
  for (let copy = 0; copy < 4; copy++) batched.addInstance(id);
  const meshes = [batched, new THREE.InstancedMesh(box, material, 9), new THREE.Mesh(box, material)];
  const things = [...meshes, new THREE.Points(box), new THREE.Line(box), new THREE.DirectionalLight()];
  for (const thing of things) thing.castShadow = true;
  const scene = new THREE.Scene().add(...things);
  const camera = new THREE.PerspectiveCamera();
  camera.position.z = 5;
  renderer.setAnimationLoop(() => renderer.render(scene, camera));
  return () => ({ draws: renderer.info.render.calls, triangles: renderer.info.render.triangles });
}

/** Counts the calls of an engine's own drawing functions, frame by frame. */
function countCalls(owner: object, names: string[]) {
  const counts = { now: 0, last: 0 };
  for (const name of names) {
    const original = owner[name];
    owner[name] = (...args: unknown[]) => (counts.now++, original.apply(owner, args));
  }
  return { endFrame: () => Object.assign(counts, { now: 0, last: counts.now }), read: () => ({ draws: counts.last }) };
}

async function pixi() {
  const app = new Application();
  await app.init({ width: 200, height: 100, preference: 'webgl' });
  document.body.append(app.canvas);
  for (let index = 0; index < 12; index++) {
    app.stage.addChild(new Sprite({ texture: Texture.WHITE, blendMode: index % 3 ? 'normal' : 'add' }));
  }
  app.stage.addChild(new Graphics().circle(50, 50, 20).fill('red'));
  const { endFrame, read } = countCalls(app.renderer.geometry, ['draw']);
  app.renderer.runners.postrender.add({ postrender: endFrame });
  return read;
}

const phaser = () =>
  new Promise((resolve) => {
    function create(this: Phaser.Scene) {
      for (let index = 0; index < 12; index++) this.add.image(10, 10, '__WHITE').setBlendMode(index % 3 ? 0 : 1);
      this.add.circle(50, 50, 20, 0xff0000);
      const { endFrame, read } = countCalls(this.renderer, ['drawElements', 'drawInstancedArrays']);
      this.game.events.on('postrender', endFrame);
      resolve(read);
    }
    new Phaser.Game({
      type: Phaser.WEBGL,
      width: 200,
      height: 100,
      banner: false,
      audio: { noAudio: true },
      scene: { create },
    });
  });

Object.assign(globalThis, { engines: { three, pixi, phaser } });
