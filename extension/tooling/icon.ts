import { PNG } from 'pngjs';

interface Shape {
  /** Left, top, right and bottom, on a grid of 16. */
  box: [number, number, number, number];
  radius: number;
  color: [number, number, number];
}

/** Three quality levels on a tile, front to back. */
const SHAPES: Shape[] = [
  { box: [3, 9, 6, 13], radius: 0.5, color: [94, 214, 255] },
  { box: [6.5, 6, 9.5, 13], radius: 0.5, color: [126, 240, 160] },
  { box: [10, 3, 13, 13], radius: 0.5, color: [255, 204, 84] },
  { box: [0, 0, 16, 16], radius: 3.5, color: [44, 42, 92] },
];

const SAMPLES = 4;

function covers({ box: [left, top, right, bottom], radius }: Shape, x: number, y: number): boolean {
  const across = Math.max(left + radius - x, 0, x - right + radius);
  const down = Math.max(top + radius - y, 0, y - bottom + radius);
  return Math.hypot(across, down) <= radius;
}

/** The extension's icon as a PNG file. */
export function drawIcon(size: number): Buffer {
  const data = Buffer.alloc(size * size * 4);
  const onGrid = (pixel: number, sample: number): number => ((pixel + (sample + 0.5) / SAMPLES) * 16) / size;
  for (let pixel = 0; pixel < size * size; pixel++) {
    const hits = Array.from({ length: SAMPLES ** 2 }, (_, sample) => {
      const x = onGrid(pixel % size, sample % SAMPLES);
      const y = onGrid(Math.floor(pixel / size), Math.floor(sample / SAMPLES));
      return SHAPES.find((shape) => covers(shape, x, y)) ?? [];
    }).flat();
    const mean = (channel: number): number => hits.reduce((sum, { color }) => sum + color[channel]!, 0) / hits.length;
    if (hits.length) data.set([mean(0), mean(1), mean(2), (255 * hits.length) / SAMPLES ** 2], pixel * 4);
  }
  return PNG.sync.write({ width: size, height: size, data });
}
