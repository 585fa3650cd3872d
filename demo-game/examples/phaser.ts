import { createScalability } from 'cvarcade';
import { mountOverlay } from 'cvarcade/overlay';
import { attachPhaser } from 'cvarcade/phaser';
import Phaser from 'phaser';
import { addControls } from './controls.ts';

if (import.meta.env.DEV) mountOverlay();

const [WIDTH, HEIGHT] = [1600, 900];

function create(this: Phaser.Scene): void {
  this.add.graphics().fillStyle(0xffffff).fillCircle(8, 8, 8).generateTexture('dot', 16, 16).destroy();
  for (let index = 0; index < 120; index++) {
    const star = this.add.image(Math.random() * WIDTH, Math.random() * HEIGHT, 'dot').setScale(0.4 - (index % 3) / 10);
    adapter.detail(star, index % 3);
  }

  const sun = this.add.circle(1250, 260, 70, 0xffd9a0).enableFilters();
  adapter.filter(sun.filters!.external.addGlow(0xffb060, 3, 0, 4), 2);
  adapter.filter(sun.filters!.external.addGlow(0xff70a0, 2, 0, 12), 3);

  this.add.particles(WIDTH / 2, HEIGHT - 120, 'dot', {
    angle: { min: 255, max: 285 },
    speed: { min: 450, max: 750 },
    gravityY: 500,
    lifespan: 2600,
    advance: 2600,
    frequency: 5,
    scale: { start: 0.8, end: 0.2 },
    tint: [0x7fe0ff, 0xff9fb8, 0xffffff],
  });
}

const game = new Phaser.Game({
  backgroundColor: '#141a2e',
  scale: { parent: 'game', width: WIDTH, height: HEIGHT, mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
  audio: { noAudio: true },
  scene: { create },
});

const quality = createScalability({ id: 'cvarcade-phaser', development: import.meta.env.DEV });
const adapter = attachPhaser(quality, game);

addControls(quality, () => {
  const drawn = game.scene.scenes[0]?.cameras.main?.renderList.length ?? 0;
  return `${drawn} objects, ${Math.round(game.loop.actualFps)} fps`;
});
