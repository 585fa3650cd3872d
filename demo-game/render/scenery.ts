import type { Layer, Sprite } from 'cvarcade/sprites';
import type { Model } from '../art/models.ts';
import { clamp, fraction, hash, mixColors } from '../math.ts';
import type { Prop } from '../terrain/props.ts';
import { ALOFT, pose, stamp, type Layers, type View } from './view.ts';

/** In screens. Scenery grows in over this distance, rather than popping up. */
const GROWTH = 0.05;
const CHIMNEY_PUFFS = 6;

/** What glows at night. */
export const LAMPS: Partial<Record<Model, { height: number; size: number; power: number }>> = {
  lighthouse: { height: 49, size: 0.6, power: 1 },
  cottage: { height: 1, size: 0.6, power: 0.45 },
};

/** The prop's sprite, in place and at its level of detail, unless the settings leave it out. */
export function poseProp({ settings, world, scroll, atlas, time }: View, prop: Prop): Sprite | undefined {
  const y = prop.y + scroll;
  const ahead = 0.5 - y / world.arena.height;
  const growth = clamp((settings['r.ViewDistance'].value - ahead) / GROWTH);
  if (prop.detail > settings['r.DetailMode'].value || growth === 0) return undefined;
  const lod = clamp(Math.floor(ahead / settings['r.LODDistance'].value), settings['r.MinLOD'].value, 2);
  const bob = prop.model === 'boat' ? Math.sin(time * 1.7 + prop.x) * 0.07 : 0;
  return pose(atlas.models[prop.model][lod]!, prop.x, y, prop.scale * growth, bob);
}

export function drawScenery(view: View, { scenery, smoke }: Layers): void {
  const { night } = view.world;
  const tint = mixColors(0xfaf4f0, 0x505898, night);
  const chimneysSmoke = view.settings['r.FlameEmitters'].value >= 3;
  for (const prop of view.terrain.props) {
    const sprite = poseProp(view, prop);
    if (!sprite) continue;
    const { x, y, scaleY: scale } = sprite;
    const z = prop.z + view.scroll;
    stamp(scenery, sprite, tint, 1, z);
    for (let i = 0; chimneysSmoke && prop.model === 'cottage' && i < CHIMNEY_PUFFS; i++) {
      const age = fraction(view.time * 0.4 + i / CHIMNEY_PUFFS + prop.x);
      const puff = pose(
        view.atlas.effects.puff,
        x + (7 + 18 * age * age) * scale,
        y - (28 + 30 * age) * scale,
        (0.12 + 0.3 * age) * scale,
      );
      stamp(smoke, puff, tint, 0.7 * (1 - age), z + 1 - age);
    }
    const lamp = LAMPS[prop.model];
    if (!lamp || night === 0) continue;
    const glow = pose(view.atlas.effects.glow, x, y - lamp.height * scale, lamp.size * scale);
    stamp(smoke, glow, 0xffc070, lamp.power * night, z);
  }
}

export const cloudCount = ({ settings }: View): number =>
  settings['r.Clouds'].value ? 2 * settings['r.DetailMode'].value : 0;

export function poseCloud({ world, time, atlas }: View, index: number): Sprite {
  const { width, height } = world.arena;
  const lap = (time * 62) / (height + 500) + index * 0.29 + 0.3;
  const luck = hash(Math.floor(lap), index);
  // They keep to the sides, clear of the fight.
  const x = (index % 2 ? 1 : -1) * width * (0.34 + 0.14 * luck);
  return pose(atlas.effects.cloud, x, (fraction(lap) - 0.5) * (height + 500), 1.4 + 0.7 * luck);
}

export function drawClouds(view: View, layer: Layer): void {
  const tint = mixColors(0xe4e6f0, 0x585c98, view.world.night);
  for (let i = 0; i < cloudCount(view); i++) stamp(layer, poseCloud(view, i), tint, 0.8, ALOFT);
}
