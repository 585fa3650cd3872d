const GRID = 12;

export type Picture = ReturnType<typeof pictureOf>;

/** The pixels that a canvas has, whatever the game sees. */
export const realSizeOf = (canvas: object) => ({
  width: Reflect.get(Object.getPrototypeOf(canvas), 'width', canvas) as number,
  height: Reflect.get(Object.getPrototypeOf(canvas), 'height', canvas) as number,
});

/**
 * What a canvas shows, read in the task that drew it: a hash, the mean red, green and blue of each cell of a 12 by 12
 * grid, whatever the resolution, and the mean colour of the lower half.
 */
export function pictureOf(canvas: HTMLCanvasElement | OffscreenCanvas) {
  const { width, height } = realSizeOf(canvas);
  const pen = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  pen.drawImage(canvas, 0, 0, width, height);
  const { data } = pen.getImageData(0, 0, width, height);
  const cells = Array.from({ length: GRID * GRID * 3 }, () => 0);
  const colour = [0, 0, 0];
  const middle = height >> 1;
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      const cell = Math.floor((GRID * y) / height) * GRID + Math.floor((GRID * x) / width);
      for (let channel = 0; channel < 3; channel++) {
        cells[3 * cell + channel] += (data[at + channel] * GRID * GRID) / (width * height);
        if (y >= middle) colour[channel] += data[at + channel] / (width * (height - middle));
      }
    }
  }
  let hash = 0;
  for (let at = 0; at < data.length; at++) hash = Math.imul(hash ^ data[at], 16777619);
  return { width, height, hash, cells, colour };
}
