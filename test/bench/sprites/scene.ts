import { seededRandom } from '../../support/random.ts';

export const WIDTH = 1280;
export const HEIGHT = 720;
export const SPRITE_SIZE = 4;

/** The one simulation that every contender runs: sprites that spin and bounce off the edges. */
export function createScene(count: number) {
  const random = seededRandom(1);
  const between = (low: number, high: number) =>
    Float32Array.from({ length: count }, () => low + random() * (high - low));
  return {
    count,
    x: between(0, WIDTH),
    y: between(0, HEIGHT),
    rotation: between(0, 2 * Math.PI),
    speedX: between(-2, 2),
    speedY: between(-2, 2),
    tint: Uint32Array.from(between(0, 0xffffff)),
  };
}

export type Scene = ReturnType<typeof createScene>;

export function step({ count, x, y, rotation, speedX, speedY }: Scene) {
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

/**
 * A translucent square with an opaque stripe, so that rotation and blending both show. Its opposite edges match,
 * since Phaser wraps a texture where the others clamp it.
 */
export function createPicture() {
  const canvas = createCanvas(SPRITE_SIZE, SPRITE_SIZE);
  const context = canvas.getContext('2d')!;
  context.fillStyle = '#fff';
  context.fillRect(SPRITE_SIZE / 4, 0, SPRITE_SIZE / 2, SPRITE_SIZE);
  context.globalAlpha = 0.5;
  context.fillRect(0, 0, SPRITE_SIZE, SPRITE_SIZE);
  return canvas;
}

export interface Contender {
  gl: WebGLRenderingContext | WebGL2RenderingContext;
  /** Hands the scene's state to the library. */
  update(): void;
  /** Clears the canvas and submits the sprites. */
  render(): void;
}
