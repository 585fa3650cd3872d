import type { Layer, Sprite } from 'cvarcade/sprites';
import { clamp } from '../math.ts';
import { SAFE_SECONDS } from '../play/player.ts';
import type { Boss, Enemy } from '../play/world.ts';
import { drawFlame } from './particles.ts';
import { pose, stamp, type Layers, type View } from './view.ts';

const FLASH_SECONDS = 0.05;

export function posePlayer(view: View): Sprite {
  const { player } = view.world;
  const bank = clamp(player.vx / 360, -1, 1);
  const sprite = pose(view.atlas.ships.player, view.x(player), view.y(player), 1.1, bank * 0.1);
  sprite.scaleX *= 1 - 0.16 * Math.abs(bank);
  return sprite;
}

export function poseEnemy(view: View, enemy: Enemy): Sprite {
  const rotation = enemy.kind === 'spinner' ? view.time * 3 * enemy.side : Math.atan2(-enemy.vx, enemy.vy);
  return pose(view.atlas.ships[enemy.kind], view.x(enemy), view.y(enemy), 1.15, rotation);
}

export const poseBoss = (view: View, boss: Boss): Sprite =>
  pose(view.atlas.ships.boss, view.x(boss), view.y(boss), 1.15, boss.vx * 0.001);

/** Draws a ship, and again as light if it has just been hit. */
function drawHull(layer: Layer, sprite: Sprite, flash: number): void {
  stamp(layer, sprite);
  if (!flash) return;
  sprite.blend = 'add';
  stamp(layer, sprite, 0xffffff, flash);
  sprite.blend = 'normal';
}

function drawBoss(view: View, layers: Layers, boss: Boss): void {
  const { atlas, time, world } = view;
  const [x, y] = [view.x(boss), view.y(boss)];
  for (let side = -1; side <= 1; side += 2) drawFlame(view, layers, x + side * 118, y - 76, -1.7, 0xff4f9a);
  drawHull(layers.ships, poseBoss(view, boss), world.time - boss.hitAt < FLASH_SECONDS ? 0.12 : 0);
  stamp(layers.ships, pose(atlas.ships.bossEye, x, y, 1.15, time * 0.8));
  stamp(layers.ships, pose(atlas.effects.glow, x, y, 2.2 + 0.3 * Math.sin(time * 5)), 0xff4f9a, 0.9);
}

export function drawEnemies(view: View, layers: Layers): void {
  const { atlas, world, time } = view;
  if (world.boss) drawBoss(view, layers, world.boss);
  for (const enemy of world.enemies) {
    if (enemy.age <= 0) continue;
    if (enemy.kind === 'barge') drawFlame(view, layers, view.x(enemy), view.y(enemy) - 42, -1, 0xff4f9a);
    drawHull(layers.ships, poseEnemy(view, enemy), world.time - enemy.hitAt < FLASH_SECONDS ? 0.8 : 0);
  }
  for (const gem of world.gems) {
    const sprite = pose(atlas.ships.gem, view.x(gem), view.y(gem), 1.2);
    stamp(layers.ships, pose(atlas.effects.glow, sprite.x, sprite.y, 0.55), 0x30ffb0, 0.7);
    sprite.scaleX = 1 + 0.25 * Math.cos(time * 9 + gem.x * 0.05);
    stamp(layers.ships, sprite);
  }
}

export function drawPlayer(view: View, layers: Layers): void {
  const { player, time } = view.world;
  if (player.shields === 0) return;
  const [x, y] = [view.x(player), view.y(player)];
  drawFlame(view, layers, x, y + 25, 1, 0xff7a28);
  stamp(layers.ships, posePlayer(view));
  const safety = 1 - (time - player.hitAt) / SAFE_SECONDS;
  if (safety > 0) stamp(layers.ships, pose(view.atlas.effects.ring, x, y, 0.65), 0x5fe6ff, 0.3 + safety);
}
