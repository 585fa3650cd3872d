// The same pictures in PixiJS and in Phaser.
import { attachPhaser } from 'cvarcade/phaser';
import { attachPixi } from 'cvarcade/pixi';
import Phaser from 'phaser';
import * as PIXI from 'pixi.js';
import { findContext } from '../../../core/webgl/index.ts';
import { quality } from './common.page.ts';

const SIZE = 128;
const FRAME = [32, 32, 64, 64] as const;

/** A green frame, with one colour all round it. */
async function imageOf(surround: string) {
  const pen = Object.assign(document.createElement('canvas'), { width: SIZE, height: SIZE }).getContext('2d')!;
  pen.fillStyle = surround;
  pen.fillRect(0, 0, SIZE, SIZE);
  pen.fillStyle = '#0f0';
  pen.fillRect(...FRAME);
  const image = Object.assign(new Image(), { src: pen.canvas.toDataURL() });
  return image.decode().then(() => image);
}

const ENGINES = {
  async PixiJS() {
    const app = new PIXI.Application();
    await app.init({ width: 64, height: 64, preference: 'webgl' });
    attachPixi(quality, app);
    return {
      canvas: document.body.appendChild(app.canvas),
      async add(image, isFrame) {
        const source = new PIXI.ImageSource({ resource: await createImageBitmap(image) });
        const sprite = new PIXI.Sprite(
          new PIXI.Texture({ source, frame: isFrame ? new PIXI.Rectangle(...FRAME) : undefined }),
        );
        app.stage.addChild(sprite);
        return {
          setScale: (scale) => sprite.scale.set(scale),
          texture: () => app.renderer.texture.getGlSource(source).texture,
        };
      },
    };
  },
  async Phaser() {
    const scene = await new Promise((done) => {
      const config = { type: Phaser.WEBGL, width: 64, height: 64, banner: false, audio: { noAudio: true } };
      attachPhaser(
        quality,
        new Phaser.Game({
          ...config,
          scene: {
            create() {
              done(this);
            },
          },
        }),
      );
    });
    return {
      canvas: scene.game.canvas,
      add(image, isFrame) {
        const key = `${scene.children.length}`;
        const texture = scene.textures.addImage(key, image);
        if (isFrame) texture.add('frame', 0, ...FRAME);
        const sprite = scene.add.image(0, 0, key, isFrame ? 'frame' : undefined);
        const { glTexture } = texture.source[0];
        return { setScale: (scale) => sprite.setScale(scale), texture: () => glTexture.webGLTexture ?? glTexture };
      },
    };
  },
};

/** The real widths of a whole picture, of a frame with a margin and of one without, after each step. */
export async function play(engine: keyof typeof ENGINES, steps: [scale: number, frames: number, limit: number][]) {
  const game = await ENGINES[engine]();
  const sprites = [
    await game.add(await imageOf('#f00'), false),
    await game.add(await imageOf('#0f0'), true),
    await game.add(await imageOf('#f00'), true),
  ];
  const { surfaces } = findContext(game.canvas).scaler.state;
  clock.isPlaying = false;
  const widths = [];
  for (const [scale, frames, limit] of steps) {
    quality.cvar('r.MaxTextureSize').set(limit);
    for (const sprite of sprites) sprite.setScale(scale);
    await clock.step(frames);
    widths.push(sprites.map(({ texture }) => surfaces.get(texture()).real.width).join());
  }
  return widths;
}
