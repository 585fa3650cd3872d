import { seededRandom } from '../../support/random.ts';

export const WIDTH = 1280;
export const HEIGHT = 720;
export const SPRITE_SIZE = 4;
export const FRAMES = 10;

/**
 * `rich`, the headline, gives each sprite a scale, and each of four layers an anchor. `plain` has neither. `odd` is as
 * `rich`, with anchors that are no whole 64ths, for which the CPU moves each sprite.
 */
const ANCHORS = {
  plain: [[0.5, 0.5]],
  rich: [
    [0.5, 0.5],
    [0.5, 1],
    [0, 0],
    [0.25, 0.75],
  ],
  odd: [
    [0.45, 0.5],
    [0.5, 0.9],
    [0.1, 0.1],
    [0.3, 0.7],
  ],
};
export type SceneName = keyof typeof ANCHORS;

/** The one simulation that every contender runs: sprites that spin and bounce off the edges. */
export function createScene(name: SceneName, sprites: number) {
  const random = seededRandom(1);
  const count = sprites / ANCHORS[name].length;
  const between = (low: number, high: number) =>
    Float32Array.from({ length: count }, () => low + random() * (high - low));
  return ANCHORS[name].map(([anchorX, anchorY]) => ({
    count,
    anchorX,
    anchorY,
    x: between(0, WIDTH),
    y: between(0, HEIGHT),
    rotation: between(0, 2 * Math.PI),
    speedX: between(-2, 2),
    speedY: between(-2, 2),
    tint: Uint32Array.from(between(0, 0xffffff)),
    frame: Uint16Array.from({ length: count }, (_, i) => i % FRAMES),
    scale: name === 'plain' ? undefined : between(0.5, 1.5),
  }));
}

/** Its layers, from back to front. */
export type Scene = ReturnType<typeof createScene>;
export type Swarm = Scene[number];

export function step({ count, x, y, rotation, speedX, speedY }: Swarm) {
  for (let i = 0; i < count; i++) {
    const nextX = (x[i] += speedX[i]);
    const nextY = (y[i] += speedY[i]);
    if (nextX < 0 || nextX > WIDTH) speedX[i] = -speedX[i];
    if (nextY < 0 || nextY > HEIGHT) speedY[i] = -speedY[i];
    rotation[i] += 0.05;
  }
}

/** Kept out of the document, so that compositing takes no time from anyone. */
export const createCanvas = (width = WIDTH, height = HEIGHT) =>
  Object.assign(document.createElement('canvas'), { width, height });

/** Where each frame is on the atlas: x, y, width and height. */
export const RECTANGLES = Array.from(
  { length: FRAMES },
  (_, i) => [1 + i * (SPRITE_SIZE + 2), 1, SPRITE_SIZE, SPRITE_SIZE] as const,
);

/**
 * Translucent squares of different colours, each with an opaque stripe, so that frame, rotation and blending all show.
 * Their edges are repeated outwards, since the peers read past a frame.
 */
export function createAtlas() {
  const side = SPRITE_SIZE + 2;
  const canvas = createCanvas(FRAMES * side, side);
  const context = canvas.getContext('2d')!;
  for (const [i, [x]] of RECTANGLES.entries()) {
    context.fillStyle = `hsl(${(i * 360) / FRAMES} 100% 75%)`;
    context.globalAlpha = 1;
    context.fillRect(x + SPRITE_SIZE / 4, 0, SPRITE_SIZE / 2, side);
    context.globalAlpha = 0.5;
    context.fillRect(x - 1, 0, side, side);
  }
  return canvas;
}

export interface Contender {
  gl: WebGLRenderingContext | WebGL2RenderingContext;
  /** Hands the state of one layer to the library. */
  update(swarm: Swarm, layer: number): void;
  /** Clears the canvas and submits the sprites. */
  render(): void;
}
