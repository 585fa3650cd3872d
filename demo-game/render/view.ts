import type { Layer, Sprite } from 'cvarcade/sprites';
import type { Atlas } from '../art/atlas.ts';
import { SCROLL_SPEED, type Body, type World } from '../play/world.ts';
import type { Settings } from '../quality.ts';
import { Terrain } from '../terrain/terrain.ts';

/** The farthest that an explosion moves the camera. */
export const MOST_SHAKE = 10;

/** The z of whatever flies: in front of all scenery. */
export const ALOFT = 10_000;

/** In the order that they are rendered. */
export interface Layers {
  /** Solid, and ordered by the depth buffer. */
  scenery: Layer;
  /** Translucent, so sorted; and hidden by scenery that stands in front. */
  smoke: Layer;
  ships: Layer;
}

/** One moment of a world. A picture depends on this and the cvars alone, so a paused game follows every change. */
export class View {
  readonly settings: Settings;
  readonly atlas: Atlas;
  readonly terrain = new Terrain();
  world!: World;
  /** Seconds by which the moment trails the world's last step. */
  lag = 0;
  time = 0;
  /** How far down the screen the land has moved. */
  scroll = 0;

  constructor(settings: Settings, atlas: Atlas) {
    this.settings = settings;
    this.atlas = atlas;
  }

  look(world: World, lag: number): void {
    this.world = world;
    this.lag = lag;
    this.time = world.time - lag;
    this.scroll = this.time * SCROLL_SPEED;

    const reach = world.arena.height / 2 + MOST_SHAKE;
    this.terrain.cover(-reach - this.scroll, reach - this.scroll, world.arena.width / 2 + MOST_SHAKE);
  }

  x(body: Body): number {
    return body.x - body.vx * this.lag;
  }

  y(body: Body): number {
    return body.y - body.vy * this.lag;
  }
}

/** Places one of the atlas's sprites, for `stamp` to colour and draw. */
export function pose(sprite: Sprite, x: number, y: number, scale = 1, rotation = 0): Sprite {
  sprite.x = x;
  sprite.y = y;
  sprite.scaleX = sprite.scaleY = scale;
  sprite.rotation = rotation;
  return sprite;
}

export function stamp(layer: Layer, sprite: Sprite, tint = 0xffffff, alpha = 1, z = 0): void {
  sprite.z = z;
  sprite.tint = tint;
  sprite.alpha = alpha;
  layer.draw(sprite);
}
