import { attachPhaser } from 'cvarcade/phaser';
import Phaser from 'phaser';
import { kept, quality } from './common.page.ts';
import { pictureOf } from './picture.ts';

export * from './common.page.ts';
export { Phaser };

export let game, scene, hero, trinket, adapter;

/** Starts a game, with the adapter attached before it has booted unless it is `late`. */
export async function start(config = {}, { late = false } = {}) {
  scene = await new Promise((create) => {
    const base = { type: Phaser.WEBGL, width: 192, height: 144, banner: false, audio: { noAudio: true } };
    game = new Phaser.Game({
      ...base,
      ...config,
      backgroundColor: '#003',
      scene: {
        create() {
          create(this);
        },
      },
    });
    if (!late) attach();
  });
  const { add } = scene;
  add.graphics().fillStyle(0xffffff).fillRect(0, 0, 8, 8).generateTexture('dot', 8, 8).destroy();
  hero = add.image(48, 36, 'dot').setScale(6).setTint(0xff8000);
  trinket = add.image(144, 108, 'dot').setScale(6).setInteractive();
  trinket.on('pointerdown', ({ x, y }) => (kept.clickedAt = [x, y]));
}

export function attach() {
  adapter = attachPhaser(quality, game);
}

export const next = (event: string) => new Promise((done) => game.events.once(event, done));

/** The next frame's picture, at the canvas's true size, with the number of objects that the camera drew. */
export async function draw() {
  await next('postrender');
  await next('postrender');
  return { ...pictureOf(game.canvas), objects: scene.cameras.main.renderList.length };
}

/** Phaser 4 has filters where 3 has effects. */
export const pixelate = (target) =>
  (target.postFX ?? (target.enableFilters?.() ?? target).filters.external).addPixelate(20);
