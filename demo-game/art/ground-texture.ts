import { noise } from '../math.ts';

/** A square that tiles. Red is the ground's mottling, green and blue its slopes, and alpha the fine detail. */
export function groundTexels(size: number): Uint8ClampedArray {
  const octave = (x: number, y: number, cells: number): number =>
    noise((x / size) * cells, (y / size) * cells, cells, cells);
  const heights = new Float32Array(size * size).map((_, i) => {
    const x = i % size;
    const y = Math.floor(i / size);
    return 0.5 * octave(x, y, 8) + 0.35 * octave(x + y, y, 16) + 0.15 * octave(x, y, 32);
  });

  const texels = new Uint8ClampedArray(size * size * 4);
  for (let y = 0, i = 0; y < size; y++) {
    for (let x = 0; x < size; x++, i++) {
      const height = heights[i]!;
      texels[4 * i] = 255 * height;
      texels[4 * i + 1] = 128 + 9 * size * (height - heights[y * size + ((x + 1) % size)]!);
      texels[4 * i + 2] = 128 + 9 * size * (height - heights[((y + 1) % size) * size + x]!);
      texels[4 * i + 3] = 255 * octave(x, y, 64);
    }
  }
  return texels;
}
