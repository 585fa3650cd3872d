import type { Layer, Sprite } from 'cvarcade/sprites';
import { cloudCount, poseCloud, poseProp } from './scenery.ts';
import { poseBoss, poseEnemy, posePlayer } from './ships.ts';
import { pose, stamp, type View } from './view.ts';

/** Lays an upright model along the ground, away from the sun. */
const LAID_DOWN = Math.PI / 2 + Math.atan(0.5);

function drawBlob({ atlas }: View, layer: Layer, { x, y, frame, scaleX }: Sprite): void {
  const blob = pose(atlas.effects.puff, x + 2, y + 1, (frame.width * scaleX) / 24);
  blob.scaleY *= 0.55;
  stamp(layer, blob, 0);
}

function drawAloft(view: View, layer: Layer, sprite: Sprite): void {
  sprite.x += 38;
  sprite.y += 52;
  sprite.scaleX *= 0.8;
  sprite.scaleY *= 0.8;
  if (view.settings['r.Shadows'].value === 'blobs') drawBlob(view, layer, sprite);
  else stamp(layer, sprite, 0);
}

/** Black shapes, whose alpha is how much of the sun they take. */
export function drawShadows(view: View, layer: Layer): void {
  const { world, settings } = view;
  for (const prop of view.terrain.props) {
    const sprite = prop.model === 'flowers' ? undefined : poseProp(view, prop);
    if (!sprite) continue;
    if (settings['r.Shadows'].value === 'blobs') drawBlob(view, layer, sprite);
    else {
      sprite.rotation = LAID_DOWN;
      sprite.scaleX *= 0.75;
      sprite.scaleY *= 1.3;
      stamp(layer, sprite, 0);
    }
  }
  for (let i = 0; i < cloudCount(view); i++) {
    const cloud = poseCloud(view, i);
    cloud.x += 90;
    cloud.y += 110;
    stamp(layer, cloud, 0, 0.6);
  }
  for (const enemy of world.enemies) if (enemy.age > 0) drawAloft(view, layer, poseEnemy(view, enemy));
  if (world.boss) drawAloft(view, layer, poseBoss(view, world.boss));
  if (world.player.shields > 0) drawAloft(view, layer, posePlayer(view));
}
