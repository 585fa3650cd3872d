export interface Picture {
  width: number;
  height: number;
}

const isCanvas = (picture: Picture): boolean => 'getContext' in picture;

/** An image element, a bitmap or a canvas, as against an array of texels or a video. */
export const isDrawable = (picture: Picture): boolean =>
  isCanvas(picture) || 'naturalWidth' in picture || picture instanceof ImageBitmap;

function hasTransparency(context: OffscreenCanvasRenderingContext2D): boolean {
  const { data } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  for (let alpha = 3; alpha < data.length; alpha += 4) if (data[alpha] !== 255) return true;
  return false;
}

/**
 * A copy whose longer side is `limit`, drawn over `reused` if there is one. An image with transparency gets none: a
 * canvas forgets the colour of clear texels, which would darken the edges of cut-outs and spoil packed channels.
 */
export function shrink(picture: Picture, limit: number, reused?: Picture): Picture | undefined {
  const scale = limit / Math.max(picture.width, picture.height);
  const canvas = reused instanceof OffscreenCanvas ? reused : new OffscreenCanvas(1, 1);
  canvas.width = Math.max(1, Math.round(picture.width * scale));
  canvas.height = Math.max(1, Math.round(picture.height * scale));
  const context = canvas.getContext('2d')!;
  context.imageSmoothingQuality = 'high';
  context.drawImage(picture as CanvasImageSource, 0, 0, canvas.width, canvas.height);
  return isCanvas(picture) || !hasTransparency(context) ? canvas : undefined;
}
