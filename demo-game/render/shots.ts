import type { Layer, SpriteArrays } from 'cvarcade/sprites';
import { MAX_SHOTS } from '../play/world.ts';
import { pose, stamp, type View } from './view.ts';

const placed: SpriteArrays = { x: new Float32Array(MAX_SHOTS), y: new Float32Array(MAX_SHOTS) };

export function drawBolts({ world: { bolts }, lag, atlas }: View, layer: Layer): void {
  for (let i = 0; i < bolts.count; i++) {
    const [vx, vy] = [bolts.vx[i]!, bolts.vy[i]!];
    stamp(layer, pose(atlas.effects.bolt, bolts.x[i]! - vx * lag, bolts.y[i]! - vy * lag, 1, Math.atan2(vx, -vy)));
  }
}

/** All the hostile shots, in one bulk call. */
export function drawShots({ world: { shots, boss }, lag, atlas }: View, layer: Layer): void {
  for (let i = 0; i < shots.count; i++) {
    placed.x[i] = shots.x[i]! - shots.vx[i]! * lag;
    placed.y[i] = shots.y[i]! - shots.vy[i]! * lag;
  }
  placed.frame = shots.color;
  placed.frames = boss ? atlas.shots.night : atlas.shots.day;
  // The arrays give the place and the picture, so any plain sprite will do for the rest.
  layer.drawMany(pose(atlas.effects.bolt, 0, 0), placed, shots.count);
}
