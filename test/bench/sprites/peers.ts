// The peers keep their sprites between frames, as their guides say to, and are told only what has changed.
import * as Phaser from 'phaser';
import { Container, Particle, ParticleContainer, Sprite, Texture, WebGLRenderer } from 'pixi.js';
import { createCanvas, createPicture, HEIGHT, WIDTH, type Contender, type Scene } from './scene.ts';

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

// Each has a loop of its own: a shared one would see three kinds of sprite, and V8 would slow it for all of them.

export async function pixiSprite({ count, x, y, rotation, tint }: Scene): Promise<Contender> {
  const renderer = await startPixi();
  const texture = Texture.from(createPicture());
  const stage = new Container();
  const sprites = Array.from(tint, (tint) => stage.addChild(new Sprite({ texture, tint, anchor: 0.5 })));
  return {
    gl: renderer.gl,
    update() {
      for (let i = 0; i < count; i++) {
        sprites[i].position.set(x[i], y[i]);
        sprites[i].rotation = rotation[i];
      }
    },
    render: () => renderer.render(stage),
  };
}

export async function particleContainer({ count, x, y, rotation, tint }: Scene): Promise<Contender> {
  const renderer = await startPixi();
  const texture = Texture.from(createPicture());
  const stage = new ParticleContainer({
    texture,
    dynamicProperties: { position: true, rotation: true, vertex: false, uvs: false, color: false },
  });
  const particles = Array.from(tint, (tint) =>
    stage.addParticle(new Particle({ texture, tint, anchorX: 0.5, anchorY: 0.5 })),
  );
  return {
    gl: renderer.gl,
    update() {
      for (let i = 0; i < count; i++) {
        const particle = particles[i];
        particle.x = x[i];
        particle.y = y[i];
        particle.rotation = rotation[i];
      }
    },
    render: () => renderer.render(stage),
  };
}

export async function phaser({ count, x, y, rotation, tint }: Scene): Promise<Contender> {
  const { stage, gl, step } = await startPhaser();
  stage.textures.addCanvas('sprite', createPicture());
  const images = Array.from(tint, (tint) => stage.add.image(0, 0, 'sprite').setTint(tint));
  return {
    gl,
    update() {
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
