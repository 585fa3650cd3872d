/** What a canvas shows, read in the task that drew it: a hash, and the mean colour of its lower half. */
export function pictureOf(canvas: HTMLCanvasElement) {
  const { width, height } = canvas;
  const pen = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  pen.drawImage(canvas, 0, 0);
  const { data } = pen.getImageData(0, 0, width, height);
  const lower = data.subarray(4 * width * (height >> 1));
  const mean = (channel: number) =>
    (4 * lower.reduce((sum, value, at) => sum + (at % 4 === channel ? value : 0), 0)) / lower.length;
  return {
    width,
    height,
    picture: data.reduce((hash, value) => Math.imul(hash ^ value, 16777619), 0),
    colour: [mean(0), mean(1), mean(2)],
  };
}

/** What a canvas shows, as the mean red, green and blue of each cell of a 12 by 12 grid, whatever its resolution. */
export function pixelsOf(canvas: HTMLCanvasElement) {
  const { width, height } = canvas;
  const pen = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  pen.drawImage(canvas, 0, 0);
  const { data } = pen.getImageData(0, 0, width, height);
  const cells = Array.from({ length: 12 * 12 * 3 }, () => 0);
  data.forEach((value, at) => {
    const [x, y] = [(at >> 2) % width, Math.floor((at >> 2) / width)];
    const cell = Math.floor((12 * y) / height) * 12 + Math.floor((12 * x) / width);
    if (at % 4 < 3) cells[3 * cell + (at % 4)] += (value * 144) / (width * height);
  });
  return { width, cells, hash: data.reduce((hash, value) => Math.imul(hash ^ value, 16777619), 0) };
}
