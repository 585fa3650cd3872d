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
