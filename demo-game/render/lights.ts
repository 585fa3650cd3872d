import type { Layer, Sprite } from 'cvarcade/sprites';
import { SHOT_COLORS } from '../art/effects.ts';
import { lerp } from '../math.ts';
import { ageOf } from './particles.ts';
import { LAMPS, poseProp } from './scenery.ts';
import { pose, stamp, type View } from './view.ts';

/** Pools of light on the ground, the most telling first, until `r.MaxLights` is reached. */
export function drawLights(view: View, layer: Layer): void {
  const { world, settings, atlas, time } = view;
  const { player, boss, shots } = world;
  const full = layer.count + settings['r.MaxLights'].value;
  // Lamps count for more as the sun goes.
  const strength = lerp(0.15, 1, world.night);

  function shine(sprite: Sprite, color: number, power: number): void {
    if (layer.count < full) stamp(layer, sprite, color, power * strength);
  }
  function point(x: number, y: number, radius: number, color: number, power: number): void {
    const pool = pose(atlas.effects.glow, x, y, radius / 32);
    pool.scaleY *= 0.7;
    shine(pool, color, power);
  }
  function spot(x: number, y: number, reach: number, angle: number, color: number): void {
    if (settings['r.LightKind'].value === 'spot') shine(pose(atlas.effects.beam, x, y, reach / 128, angle), color, 0.6);
  }

  if (player.shields > 0) {
    point(view.x(player), view.y(player) + 40, 120, 0xff9040, 0.7);
    spot(view.x(player), view.y(player), 300, -Math.PI / 2, 0x80b8d0);
  }
  if (boss) {
    point(view.x(boss), view.y(boss) + 40, 380, 0xff3070, 0.7);
    for (let side = -1; side <= 1; side += 2) {
      spot(view.x(boss) + side * 120, view.y(boss), 460, Math.PI / 2 - side * (0.5 + 0.5 * Math.sin(time)), 0xd060a0);
    }
  }
  for (const blast of world.blasts)
    point(blast.x, blast.y + 24, 150 * blast.size, 0xffa040, 2.4 * (1 - ageOf(view, blast)));
  for (const prop of view.terrain.props) {
    const lamp = prop.model in LAMPS ? poseProp(view, prop) : undefined;
    if (!lamp) continue;
    point(lamp.x, lamp.y + 8, 78, 0xff9040, 1);
    if (prop.model === 'lighthouse') spot(lamp.x, lamp.y, 250, time * 0.7 + prop.x, 0xffe0a0);
  }
  // Thousands of shots would blink as they took turns at the lights that are left, so the boss's own stands for them.
  for (let i = 0; !boss && i < shots.count; i++)
    point(shots.x[i]!, shots.y[i]! + 20, 44, SHOT_COLORS[shots.color[i]!]!, 0.8);
}
