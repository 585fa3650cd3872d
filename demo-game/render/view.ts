import type { Layer, Sprite } from 'cvarcade/sprites';
import type { Atlas } from '../art/atlas.ts';
import { SCROLL_SPEED, type Body, type World } from '../play/world.ts';
import type { Settings } from '../quality.ts';
import { HALF_HEIGHT, HALF_WIDTH, Region, RISE, TOP_LEVEL } from '../terrain/land.ts';
import { placeProps, type Prop } from '../terrain/props.ts';

/** The land is built again each time that it has scrolled this many rows. */
const ROWS_PER_BUILD = 6;
/** Rows below the view whose peaks and trees reach into it. */
const ROWS_BELOW = Math.ceil((TOP_LEVEL * RISE + 50) / HALF_HEIGHT);

/** One moment of a world. A picture depends on this and the cvars alone, so a paused game follows every change. */
export class View {
  readonly settings: Settings;
  readonly atlas: Atlas;
  world!: World;
  region = new Region(0, 0, 0);
  props: Prop[] = [];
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

    const { width, height } = world.arena;
    const topRow = (-height / 2 - this.scroll) / HALF_HEIGHT - 3;
    const firstRow = Math.floor(topRow / ROWS_PER_BUILD) * ROWS_PER_BUILD;
    const lastRow = firstRow + Math.ceil(height / HALF_HEIGHT) + ROWS_PER_BUILD + ROWS_BELOW + 3;
    const columns = Math.ceil(width / 2 / HALF_WIDTH) + 1;
    const { region } = this;
    if (firstRow === region.firstRow && lastRow === region.lastRow && columns === region.columns) return;
    this.region = new Region(firstRow, lastRow, columns);
    this.props = placeProps(this.region);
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

export function stamp(layer: Layer, sprite: Sprite, tint = 0xffffff, alpha = 1): void {
  sprite.tint = tint;
  sprite.alpha = alpha;
  layer.draw(sprite);
}
