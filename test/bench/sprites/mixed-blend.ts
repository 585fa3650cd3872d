import { Batcher, Sprite } from 'cvarcade/sprites';
import * as Pixi from 'pixi.js';
import { seededRandom } from '../../support/random.ts';
import { startPhaser, startPixi } from './peers.ts';
import { createAtlas, createCanvas, HEIGHT, WIDTH, type Contender } from './scene.ts';

/** Draw calls, counted at the context, for 5,000 sprites that each pick one of 10 textures and normal or additive. */
export async function mixedBlendDraws() {
  const random = seededRandom(2);
  const pictures = Array.from({ length: 10 }, createAtlas);
  const sprites = Array.from({ length: 5000 }, () => ({
    x: random() * WIDTH,
    y: random() * HEIGHT,
    picture: Math.floor(random() * pictures.length),
    blend: random() < 0.5 ? ('normal' as const) : ('add' as const),
  }));

  const batcher = new Batcher(createCanvas());
  const frames = pictures.map((picture) => batcher.texture(picture).frame());
  const layer = batcher.layer();
  layer.begin();
  for (const { x, y, picture, blend } of sprites) layer.draw(new Sprite(frames[picture], { x, y, blend }));
  layer.end();

  const pixi = await startPixi();
  const container = new Pixi.Container();
  for (const { x, y, picture, blend } of sprites) {
    container.addChild(new Pixi.Sprite({ texture: Pixi.Texture.from(pictures[picture]), x, y, blendMode: blend }));
  }

  const phaser = await startPhaser();
  pictures.forEach((picture, i) => phaser.stage.textures.addCanvas(`${i}`, picture));
  for (const { x, y, picture, blend } of sprites) {
    phaser.stage.add.image(x, y, `${picture}`).setBlendMode(blend.toUpperCase());
  }

  return {
    mixedBlendDraws: countDraws(batcher.gl, () => layer.render()),
    mixedBlendDrawsPixi: countDraws(pixi.gl, () => pixi.render(container)),
    mixedBlendDrawsPhaser: countDraws(phaser.gl, phaser.step),
  };
}

function countDraws(gl: Contender['gl'], render: () => void) {
  let draws = 0;
  for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
    const draw = Reflect.get(gl, name);
    Reflect.set(gl, name, (...args: number[]) => (draws++, draw.apply(gl, args)));
  }
  render();
  return draws;
}
