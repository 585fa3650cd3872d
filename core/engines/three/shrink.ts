// A smaller picture is one of the mipmaps that the GPU would have made. Scaling in a 2D canvas instead would darken
// fine detail, apply the file's colour profile, and blacken clear texels.

export interface Picture {
  width: number;
  height: number;
}

/** An image element, a bitmap or a canvas, as against an array of texels or a video. */
export const isDrawable = (picture: Picture): boolean =>
  'getContext' in picture || 'naturalWidth' in picture || picture instanceof ImageBitmap;

/** An image that is also shown in the page has a `width` of whatever CSS gives it. */
export function sizeOf(picture: Picture): Picture {
  const { naturalWidth: width, naturalHeight: height } = picture as HTMLImageElement;
  return width ? { width, height } : picture;
}

export const longestSide = ({ width, height }: Picture): number => Math.max(width, height);

/** One for the page, since browsers allow only a few, and made only when a picture has to shrink. */
let scratch: WebGL2RenderingContext | null = null;

/** The largest mipmap within `limit`, with the first row on top. None if WebGL cannot take the picture. */
export function shrink(
  picture: Picture,
  limit: number,
  { isColour, premultiplyAlpha }: { isColour: boolean; premultiplyAlpha: boolean },
): Picture | undefined {
  if (!scratch || scratch.isContextLost()) {
    // A worker that draws has an OffscreenCanvas.
    const canvas = globalThis.document?.createElement('canvas') ?? new OffscreenCanvas(1, 1);
    scratch = Object.assign(canvas, { width: 1, height: 1 }).getContext('webgl2') as WebGL2RenderingContext | null;
  }
  const gl = scratch;
  const { width, height } = sizeOf(picture);
  if (!gl || Math.max(width, height) > gl.getParameter(gl.MAX_TEXTURE_SIZE)) return undefined;

  let level = 0;
  while (Math.max(width, height) >> level > limit) level++;
  const smaller = new ImageData(Math.max(1, width >> level), Math.max(1, height >> level));
  const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
  try {
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, premultiplyAlpha);
    const format = isColour ? gl.SRGB8_ALPHA8 : gl.RGBA8;
    gl.texImage2D(gl.TEXTURE_2D, 0, format, gl.RGBA, gl.UNSIGNED_BYTE, picture as TexImageSource);
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, level);
    gl.readPixels(0, 0, smaller.width, smaller.height, gl.RGBA, gl.UNSIGNED_BYTE, smaller.data);
    return gl.getError() === gl.NO_ERROR ? smaller : undefined;
  } catch {
    // An image from another origin. three reports it when it tries the same.
    return undefined;
  } finally {
    gl.deleteFramebuffer(framebuffer);
    gl.deleteTexture(texture);
  }
}
