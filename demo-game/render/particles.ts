// Particles keep no state: each is a function of its number and the time, so any count can be drawn at any moment.
import type { Layer } from 'cvarcade/sprites';
import { clamp, fraction, hash, mixColors, TURN } from '../math.ts';
import { NOVA_SECONDS, NOVA_SPEED, novaRadius } from '../play/player.ts';
import { BLAST_SECONDS, type Blast } from '../play/world.ts';
import { ALOFT, pose, stamp, type Layers, type View } from './view.ts';

/** A jet, with embers and then smoke as the emitters allow. A negative size points it up the screen. */
export function drawFlame(view: View, layers: Layers, x: number, y: number, size: number, color: number): void {
  const { glow, spark, puff } = view.atlas.effects;
  const emitters = view.settings['r.FlameEmitters'].value;
  for (let i = 0; emitters >= 3 && i < 12; i++) {
    const life = view.time * 1.3 + i / 12;
    const age = fraction(life);
    const drift = (hash(i, Math.floor(life)) - 0.5) * 26 * age;
    const smoke = pose(puff, x + drift, y + size * (20 + 100 * age), size * (0.25 + 0.6 * age));
    // Smoke sinks as it ages, so a new puff covers the old, of whichever jet.
    stamp(layers.smoke, smoke, 0x8a809c, 0.4 * (1 - age), ALOFT + 1 - age);
  }
  for (let i = 0; emitters >= 2 && i < 10; i++) {
    const life = view.time * 2.2 + i / 10;
    const age = fraction(life);
    const drift = (hash(i, Math.floor(life), 1) - 0.5) * 44 * age;
    stamp(layers.ships, pose(spark, x + drift, y + size * 85 * age, size * 0.55), 0xffc860, 1.4 * (1 - age));
  }
  for (let i = 0; i < 6; i++) {
    const age = fraction(view.time * 5 + i / 6);
    const tongue = pose(glow, x, y + size * 30 * age, size * 0.36 * (1 - 0.6 * age));
    tongue.scaleY *= 1.7;
    stamp(layers.ships, tongue, mixColors(0xffe8b0, color, clamp(age * 2.5)), 1 - age * age);
  }
}

/** From 0 to 1 over its life. */
export const ageOf = ({ time }: View, blast: Blast): number => clamp((time - blast.at) / BLAST_SECONDS);

function drawBlast(view: View, layer: Layer, blast: Blast): void {
  const { glow, spark, puff, ring } = view.atlas.effects;
  const { x, y, size } = blast;
  const age = ageOf(view, blast);
  const spread = 1 - (1 - age) ** 3;
  const salt = Math.round(x * 7 + blast.at * 120);
  const sparks = view.settings['r.Particles'].value * size;

  for (let i = 0; i < sparks / 4; i++) {
    const angle = hash(salt, i, 1) * TURN;
    const reach = hash(salt, i, 2) * 40 * size ** 0.8 * spread;
    const ball = pose(
      puff,
      x + Math.cos(angle) * reach,
      y + Math.sin(angle) * reach,
      (0.4 + spread * 0.6) * size ** 0.6,
    );
    const heat = mixColors(0xffb840, 0xf0502a, clamp(age * 4));
    stamp(layer, ball, mixColors(heat, 0x3a3048, clamp(age * 3 - 0.7)), 0.9 * (1 - age));
  }
  for (let i = 0; i < sparks; i++) {
    const angle = hash(salt, i, 3) * TURN;
    const reach = (35 + hash(salt, i, 4) * 85) * size ** 0.7 * spread;
    const streak = pose(spark, x - Math.sin(angle) * reach, y + Math.cos(angle) * reach, 1 - age * 0.7, angle);
    stamp(layer, streak, mixColors(0xffb050, 0xff3818, age), Math.min(age * 5, 2 - 2 * age));
  }
  if (age > 0.4) return;
  stamp(layer, pose(ring, x, y, spread * size * 0.9), 0xffd9a0, 0.7 * (1 - age / 0.4));
  stamp(layer, pose(glow, x, y, size * 1.5), 0xff9840, 0.8 - age * 2);
}

export function drawExplosions(view: View, layer: Layer): void {
  const { world, atlas } = view;
  for (const blast of world.blasts) drawBlast(view, layer, blast);
  const radius = novaRadius(world);
  if (!radius) return;
  const wave = pose(atlas.effects.ring, view.x(world.player), view.y(world.player), radius / 62);
  stamp(layer, wave, 0x7feaff, 1 - radius / (NOVA_SPEED * NOVA_SECONDS));
}
