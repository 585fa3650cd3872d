import type { Blend } from 'cvarcade/sprites';
import { seededRandom } from '../../support/random.ts';

export const WIDTH = 160;
export const HEIGHT = 120;

export interface SceneOptions {
  seed: number;
  blends: Blend[];
  textures: number;
  count?: number;
}

/** Plain data, which the batcher and the reference each draw in their own way. */
export function randomScene({ seed, blends, textures, count = 150 }: SceneOptions) {
  const random = seededRandom(seed);
  const between = (low: number, high: number) => Math.fround(low + random() * (high - low));
  const below = (limit: number) => Math.floor(random() * limit);
  const sometimes = (value: number, usually: number) => (random() < 0.5 ? value : usually);
  // A record holds 64ths as they are, and any other anchor by moving the sprite.
  const anchor = () => sometimes(sometimes(between(-0.5, 1.5), below(128) / 64), 0.5);

  const pictures = Array.from({ length: textures }, () => {
    const picture = new ImageData(8 + below(8), 8 + below(8));
    picture.data.forEach((_, i) => (picture.data[i] = i % 4 === 3 ? sometimes(below(256), 255) : below(256)));
    return picture;
  });
  const sprites = Array.from({ length: count }, () => ({
    picture: below(textures),
    rectangle: [below(4), below(4), 2 + below(3), 2 + below(3)] as const,
    values: {
      x: between(0, WIDTH),
      y: between(0, HEIGHT),
      // In steps, so that there are ties.
      z: (below(41) - 20) / 4,
      rotation: sometimes(between(-10, 10), 0),
      scaleX: between(2, 6) * sometimes(-1, 1),
      scaleY: between(2, 6) * sometimes(-1, 1),
      anchorX: anchor(),
      anchorY: anchor(),
      flipX: random() < 0.3,
      flipY: random() < 0.3,
      tint: sometimes(below(0x1000000), 0xffffff),
      alpha: sometimes(below(256) / 255, 1),
      hue: sometimes(((below(600) - 300) / 256) * 2 * Math.PI, 0),
      blend: blends[below(blends.length)],
    },
  }));
  const camera = { x: between(70, 90), y: between(50, 70), zoom: between(0.8, 1.5), rotation: between(-3, 3) };
  return { pictures, sprites, camera };
}

export type Scene = ReturnType<typeof randomScene>;
