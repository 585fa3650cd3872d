// A scene in each engine, on a canvas so small that the GPU has next to nothing to do.
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { attachBabylon } from 'cvarcade/babylon';
import { attachPhaser } from 'cvarcade/phaser';
import { attachPixi } from 'cvarcade/pixi';
import { attachThree } from 'cvarcade/three';
import Phaser from 'phaser';
import * as PIXI from 'pixi.js';
import * as THREE from 'three';
import { drain, race, type Course, type Game } from './race.ts';

const SIZE = 64;
/** One object in this many has a detail tag. */
const TAGGED = 10;

const times = <Made>(count: number, make: (index: number) => Made) =>
  Array.from({ length: count }, (_, at) => make(at));
const tagSome = (adapter, objects: object[]) => (
  objects.forEach((one, at) => at % TAGGED || adapter.detail(one, 2)),
  adapter
);

function three(objects: number, materialCount: number, shapeCount = 1, moves = false): Game {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(SIZE, SIZE);
  const maps = times(20, () => {
    const { canvas } = new OffscreenCanvas(16, 16).getContext('2d')!;
    return new THREE.CanvasTexture(canvas);
  });
  const materials = times(materialCount, (at) => new THREE.MeshStandardMaterial({ map: maps[at % maps.length] }));
  const shapes = times(shapeCount, () => new THREE.TetrahedronGeometry(0.01));
  const [scene, camera] = [new THREE.Scene().add(new THREE.DirectionalLight()), new THREE.PerspectiveCamera()];
  const meshes = times(objects, (at) => {
    const mesh = new THREE.Mesh(shapes[at % shapeCount], materials[Math.floor(at / shapeCount) % materialCount]);
    if (at % TAGGED === 0) mesh.userData.detailMode = 2;
    return mesh.translateX(at / objects).translateZ(-6 + Math.sin(at));
  });
  scene.add(...meshes);
  return {
    frame() {
      if (moves) for (const { position } of meshes) position.y = 0.01 - position.y;
      renderer.render(scene, camera);
    },
    drain: () => drain(renderer.getContext()),
    drawn: () => renderer.info.render.calls,
    attach: (quality) => attachThree(quality, renderer),
  };
}

async function babylon(objects: number, materialCount: number, shapeCount: number, moves = false): Promise<Game> {
  const engine = new Engine(Object.assign(document.createElement('canvas'), { width: SIZE, height: SIZE }));
  const scene = new Scene(engine);
  scene.activeCamera = new FreeCamera('eye', new Vector3(0, 0, -5), scene);
  const materials = times(materialCount, () => new StandardMaterial('paint', scene));
  const shapes = times(shapeCount, () => CreateBox('box', { size: 0.01 }, scene));
  const meshes = times(objects, (at) => shapes[at] ?? shapes[at % shapeCount].clone());
  meshes.forEach((mesh, at) => {
    mesh.material = materials[Math.floor(at / 10) % materialCount];
    mesh.position.x = at / objects;
  });
  await scene.whenReadyAsync();
  return {
    frame() {
      if (moves) for (const { rotation } of meshes) rotation.y += 0.01;
      engine.beginFrame();
      engine._drawCalls.fetchNewFrame();
      scene.render();
      engine.endFrame();
    },
    drain: () => drain(engine._gl),
    drawn: () => engine._drawCalls.current,
    attach: (quality) => tagSome(attachBabylon(quality, engine), meshes),
  };
}

const GAMES: Record<string, (objects: number) => Game | Promise<Game>> = {
  three: (objects) => three(objects, 50),
  threeOwnMaterials: (objects) => three(objects, objects),
  threeMoving: (objects) => three(objects, 10, 10, true),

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

  babylon: (objects) => babylon(objects, 1, 1),
  babylonOwnShapes: (objects) => babylon(objects, 10, objects),
  babylonMoving: (objects) => babylon(objects, 10, 10, true),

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

export async function round(name: string, course: Course, index: number) {
  game ??= await GAMES[name](course.objects);
  return race(game, course, index);
}
