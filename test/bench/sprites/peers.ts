// The peers keep their sprites between frames, as their guides say to, and are told only what has changed.
import * as Phaser from 'phaser';
import { Container, Particle, ParticleContainer, Rectangle, Sprite, Texture, WebGLRenderer } from 'pixi.js';
import { createAtlas, createCanvas, HEIGHT, RECTANGLES, WIDTH, type Contender, type Scene } from './scene.ts';

export async function startPixi() {
  const renderer = new WebGLRenderer();
  await renderer.init({ canvas: createCanvas(), width: WIDTH, height: HEIGHT, antialias: false });
  return renderer;
}

/** Starts a game whose frames the caller steps. */
export async function startPhaser() {
  const { promise, resolve } = Promise.withResolvers<Phaser.Scene>();
  const game = new Phaser.Game({
    type: Phaser.WEBGL,
    width: WIDTH,
    height: HEIGHT,
    parent: null,
    banner: false,
    audio: { noAudio: true },
    // This turns off multisampling, which no other contender pays for. Textures stay filtered.
    render: { antialiasGL: false },
    scene: {
      create(this: Phaser.Scene) {
        resolve(this);
      },
    },
  });
  const stage = await promise;
  game.loop.stop();
  const { gl } = game.renderer as Phaser.Renderer.WebGL.WebGLRenderer;
  return { stage, gl, step: () => game.step(performance.now(), 1000 / 60) };
}

function pixiFrames() {
  const { source } = Texture.from(createAtlas());
  return RECTANGLES.map((rectangle) => new Texture({ source, frame: new Rectangle(...rectangle) }));
}

// Each has a loop of its own: a shared one would see three kinds of sprite, and V8 would slow it for all of them.

export async function pixiSprite(scene: Scene): Promise<Contender> {
  const renderer = await startPixi();
  const frames = pixiFrames();
  const stage = new Container();
  const lists = scene.map(({ tint, frame, scale, anchorX: x, anchorY: y }) => {
    const layer = stage.addChild(new Container());
    return Array.from(tint, (tint, i) =>
      layer.addChild(new Sprite({ texture: frames[frame[i]], tint, anchor: { x, y }, scale: scale?.[i] ?? 1 })),
    );
  });
  return {
    gl: renderer.gl,
    update({ count, x, y, rotation }, index) {
      const sprites = lists[index];
      for (let i = 0; i < count; i++) {
        sprites[i].position.set(x[i], y[i]);
        sprites[i].rotation = rotation[i];
      }
    },
    render: () => renderer.render(stage),
  };
}

/** It uploads only what moves, and keeps the rest from the first frame. */
export const particleContainer = (scene: Scene) => particles(scene, false);
/** It uploads every property in each frame, as the batcher does. */
export const particleContainerAllDynamic = (scene: Scene) => particles(scene, true);

async function particles(scene: Scene, isAllDynamic: boolean): Promise<Contender> {
  const renderer = await startPixi();
  const frames = pixiFrames();
  const stage = new Container();
  const dynamicProperties = {
    position: true,
    rotation: true,
    vertex: isAllDynamic,
    uvs: isAllDynamic,
    color: isAllDynamic,
  };
  const lists = scene.map(({ tint, frame, scale, anchorX, anchorY }) => {
    const layer = stage.addChild(new ParticleContainer({ texture: frames[0], dynamicProperties }));
    return Array.from(tint, (tint, i) => {
      const size = scale?.[i] ?? 1;
      return layer.addParticle(
        new Particle({ texture: frames[frame[i]], tint, anchorX, anchorY, scaleX: size, scaleY: size }),
      );
    });
  });
  return {
    gl: renderer.gl,
    update({ count, x, y, rotation }, index) {
      const list = lists[index];
      for (let i = 0; i < count; i++) {
        const particle = list[i];
        particle.x = x[i];
        particle.y = y[i];
        particle.rotation = rotation[i];
      }
    },
    render: () => renderer.render(stage),
  };
}

export async function phaser(scene: Scene): Promise<Contender> {
  const { stage, gl, step } = await startPhaser();
  const atlas = stage.textures.addCanvas('atlas', createAtlas())!;
  RECTANGLES.forEach((rectangle, i) => atlas.add(`frame${i}`, 0, ...rectangle));
  const lists = scene.map(({ tint, frame, scale, anchorX, anchorY }) =>
    Array.from(tint, (tint, i) =>
      stage.add
        .image(0, 0, 'atlas', `frame${frame[i]}`)
        .setTint(tint)
        .setOrigin(anchorX, anchorY)
        .setScale(scale?.[i] ?? 1),
    ),
  );
  return {
    gl,
    update({ count, x, y, rotation }, index) {
      const images = lists[index];
      for (let i = 0; i < count; i++) {
        const image = images[i];
        image.x = x[i];
        image.y = y[i];
        image.rotation = rotation[i];
      }
    },
    render: step,
  };
}
