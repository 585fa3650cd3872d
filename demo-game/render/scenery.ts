import type { Layer, Sprite } from 'cvarcade/sprites';
import { clamp, fraction, hash, mixColors } from '../math.ts';
import type { Prop } from '../terrain/props.ts';
import { pose, stamp, type View } from './view.ts';

/** In screens. Scenery grows in over this distance, rather than popping up. */
const GROWTH = 0.05;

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

export function drawScenery(view: View, layer: Layer): void {
  const tint = mixColors(0xf2ecec, 0x48508a, view.world.night);
  for (const prop of view.props) {
    const sprite = poseProp(view, prop);
    if (sprite) stamp(layer, sprite, tint);
  }
}

export const cloudCount = ({ settings }: View): number =>
  settings['r.Clouds'].value ? 2 * settings['r.DetailMode'].value : 0;

export function poseCloud({ world, time, atlas }: View, index: number): Sprite {
  const { width, height } = world.arena;
  const lap = (time * 62) / (height + 500) + index * 0.29 + 0.3;
  const luck = hash(Math.floor(lap), index);
  // They keep to the sides, clear of the fight.
  const x = (index % 2 ? 1 : -1) * width * (0.3 + 0.2 * luck);
  return pose(atlas.effects.cloud, x, (fraction(lap) - 0.5) * (height + 500), 1.6 + luck);
}

export function drawClouds(view: View, layer: Layer): void {
  const tint = mixColors(0xeee6e6, 0x585c98, view.world.night);
  for (let i = 0; i < cloudCount(view); i++) stamp(layer, poseCloud(view, i), tint, 0.6);
}
