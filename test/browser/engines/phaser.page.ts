import { createScalability } from 'cvarcade';
import { mountOverlay } from 'cvarcade/overlay';
import { attachPhaser } from 'cvarcade/phaser';
import Phaser from 'phaser';
import { pixelsOf } from './picture.ts';

const logged: string[] = [];
const logger = { info() {}, warn: (line) => logged.push(line), error: console.error };
const quality = createScalability({ id: 'phaser', store: false, logger, device: { renderer: 'RTX 4090' } });
mountOverlay();

/** Starts a game, with the adapter attached before it has booted unless it is `late`. */
async function start(config = {}, { late = false } = {}) {
  const scene = await new Promise((create) => {
    const base = { type: Phaser.WEBGL, width: 192, height: 144, banner: false, audio: { noAudio: true } };
    window.game = new Phaser.Game({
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
  const hero = add.image(48, 36, 'dot').setScale(6).setTint(0xff8000);
  const trinket = add.image(144, 108, 'dot').setScale(6).setInteractive();
  trinket.on('pointerdown', ({ x, y }) => (window.clickedAt = [x, y]));
  Object.assign(window, { scene, hero, trinket });
}

const attach = () => (window.adapter = attachPhaser(quality, game));
const next = (event: string) => new Promise((done) => game.events.once(event, done));
const trueSide = (side: string) => Reflect.get(HTMLCanvasElement.prototype, side, game.canvas);

/** The next frame's picture, at the canvas's true size, with the number of objects that the camera drew. */
async function draw() {
  await next('postrender');
  await next('postrender');
  const copy = new OffscreenCanvas(trueSide('width'), trueSide('height'));
  copy.getContext('2d')!.drawImage(game.canvas, 0, 0);
  return { ...pixelsOf(copy), objects: scene.cameras.main.renderList.length };
}

/** Phaser 4 has filters where 3 has effects. */
const pixelate = (target) => (target.postFX ?? (target.enableFilters?.() ?? target).filters.external).addPixelate(20);

Object.assign(window, { Phaser, quality, logged, attach, next, pixelate, start, draw });
