// A still scene in each engine, on a canvas so small that the GPU has next to nothing to do.
import '@babylonjs/core/Materials/standardMaterial.js';
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreatePlane } from '@babylonjs/core/Meshes/Builders/planeBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { attachBabylon } from 'cvarcade/babylon';
import { attachPhaser } from 'cvarcade/phaser';
import { attachPixi } from 'cvarcade/pixi';
import { attachThree } from 'cvarcade/three';
import Phaser from 'phaser';
import * as PIXI from 'pixi.js';
import * as THREE from 'three';
import { drain, race, type Game } from './race.ts';

const SIZE = 64;
/** One object in this many has a detail tag. */
const TAGGED = 10;

const times = <Made>(count: number, make: (index: number) => Made) =>
  Array.from({ length: count }, (_, at) => make(at));
const tagSome = (adapter, objects: object[]) => (
  objects.forEach((one, at) => at % TAGGED || adapter.detail(one, 2)),
  adapter
);

function three(objects: number, materialCount: number): Game {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(SIZE, SIZE);
  const maps = times(20, () => {
    const { canvas } = new OffscreenCanvas(16, 16).getContext('2d')!;
    return new THREE.CanvasTexture(canvas);
  });
  const materials = times(materialCount, (at) => new THREE.MeshStandardMaterial({ map: maps[at % maps.length] }));
  const quad = new THREE.PlaneGeometry(0.01, 0.01);
  const [scene, camera] = [new THREE.Scene().add(new THREE.DirectionalLight()), new THREE.PerspectiveCamera()];
  times(objects, (at) => {
    const mesh = new THREE.Mesh(quad, materials[at % materialCount]).translateX(at / objects).translateZ(-5);
    if (at % TAGGED === 0) mesh.userData.detailMode = 2;
    scene.add(mesh);
  });
  return {
    frame: () => renderer.render(scene, camera),
    drain: () => drain(renderer.getContext()),
    drawn: () => renderer.info.render.calls,
    attach: (quality) => attachThree(quality, renderer),
  };
}

const GAMES: Record<string, (objects: number) => Game | Promise<Game>> = {
  three: (objects) => three(objects, 50),
  threeOwnMaterials: (objects) => three(objects, objects),

  async pixi(objects) {
    const app = new PIXI.Application();
    await app.init({ width: SIZE, height: SIZE, autoStart: false });
    const sprites = times(objects, (at) =>
      app.stage.addChild(new PIXI.Sprite({ texture: PIXI.Texture.WHITE, x: at % SIZE })),
    );
    return {
      frame: () => app.render(),
      drain: () => drain(app.renderer.gl),
      drawn: () => sprites.filter(({ renderable }) => renderable).length,
      attach: (quality) => tagSome(attachPixi(quality, app), sprites),
    };
  },

  async babylon(objects) {
    const engine = new Engine(Object.assign(document.createElement('canvas'), { width: SIZE, height: SIZE }));
    const scene = new Scene(engine);
    scene.activeCamera = new FreeCamera('eye', new Vector3(0, 0, -5), scene);
    const quad = CreatePlane('quad', { size: 0.01 }, scene);
    const meshes = times(objects, (at) => (at ? quad.clone() : quad));
    meshes.forEach(({ position }, at) => (position.x = at / objects));
    await scene.whenReadyAsync();
    return {
      frame: () => (engine.beginFrame(), scene.render(), engine.endFrame()),
      drain: () => drain(engine._gl),
      drawn: () => scene.getActiveMeshes().length,
      attach: (quality) => tagSome(attachBabylon(quality, engine), meshes),
    };
  },

  async phaser(objects) {
    const scene = await new Promise<Phaser.Scene>((done) => {
      const config = { type: Phaser.WEBGL, width: SIZE, height: SIZE, banner: false, audio: { noAudio: true } };
      window.game = new Phaser.Game({
        ...config,
        scene: {
          create() {
            done(this);
          },
        },
      });
    });
    const { game } = scene;
    const images = times(objects, (at) => scene.add.image(at % SIZE, 8, '__WHITE'));
    await new Promise((done) => game.events.once('postrender', done));
    game.loop.sleep();
    return {
      frame: () => game.loop.raf.callback(performance.now()),
      drain: () => drain(game.renderer.gl),
      drawn: () => scene.cameras.main.renderList.length,
      attach: (quality) => tagSome(attachPhaser(quality, game), images),
    };
  },
};

let game: Game | undefined;

export async function round(name: string, objects: number, frames: number, index: number) {
  game ??= await GAMES[name](objects);
  return race(game, objects, frames, index);
}
