import { Sprite, type Batcher, type Frame, type Texture } from 'cvarcade/sprites';
import type { Drawing } from './drawing.ts';
import { effects, shots } from './effects.ts';
import { models, type Model } from './models.ts';
import { ships } from './ships.ts';

/** In units of the world, whatever the texture's resolution. */
const WIDTH = 1024;
const HEIGHT = 512;
/** Keeps a drawing's soft edge, at a low resolution, out of its neighbour's texels. */
const GAP = 8;

const DRAWINGS = [...Object.values({ ...ships, ...effects }), ...Object.values({ ...shots, ...models }).flat()];

/** Sets the drawings on shelves, tallest first. */
function pack(drawings: Drawing[]): Map<Drawing, { x: number; y: number }> {
  const places = new Map<Drawing, { x: number; y: number }>();
  let [x, y, nextShelf] = [GAP, GAP, 0];
  for (const drawing of [...drawings].sort((a, b) => b.height - a.height)) {
    if (x + drawing.width > WIDTH) [x, y] = [GAP, nextShelf];
    places.set(drawing, { x, y });
    x += drawing.width + GAP;
    nextShelf = Math.max(nextShelf, y + drawing.height + GAP);
  }
  return places;
}

const mapValues = <Key extends string, From, To>(record: Record<Key, From>, map: (from: From) => To): Record<Key, To> =>
  Object.fromEntries(Object.entries<From>(record).map(([key, value]) => [key, map(value)])) as Record<Key, To>;

/** Every picture of the game on one texture, with a sprite for each. */
export class Atlas {
  readonly texture: Texture;
  readonly ships: Record<keyof typeof ships, Sprite>;
  readonly effects: Record<keyof typeof effects, Sprite>;
  readonly models: Record<Model, Sprite[]>;
  readonly shots: Record<keyof typeof shots, Frame[]>;
  readonly #places = pack(DRAWINGS);
  #size = 0;

  constructor(batcher: Batcher) {
    this.texture = batcher.texture(new ImageData(1, 1), { width: WIDTH, height: HEIGHT });
    const spriteOf = (drawing: Drawing): Sprite => {
      const { left, top, width, height, glows } = drawing;
      const { x, y } = this.#places.get(drawing)!;
      const frame = this.texture.frame(x, y, width, height);
      return new Sprite(frame, { anchorX: -left / width, anchorY: -top / height, blend: glows ? 'add' : 'normal' });
    };
    this.ships = mapValues(ships, spriteOf);
    this.effects = mapValues(effects, spriteOf);
    this.models = mapValues(models, (lods) => lods.map(spriteOf));
    this.shots = mapValues(shots, (colors) => colors.map((shot) => spriteOf(shot).frame));
  }

  /** Paints it that many pixels wide, unless it already is. */
  paint(size: number): void {
    if (size === this.#size) return;
    this.#size = size;
    const canvas = document.createElement('canvas');
    Object.assign(canvas, { width: size, height: Math.ceil((size * HEIGHT) / WIDTH) });
    const pen = canvas.getContext('2d', { willReadFrequently: true })!;
    pen.scale(canvas.width / WIDTH, canvas.height / HEIGHT);
    for (const [drawing, { x, y }] of this.#places) {
      pen.save();
      pen.translate(x - drawing.left, y - drawing.top);
      drawing.paint(pen);
      pen.restore();
    }
    this.texture.update(canvas);
  }
}
