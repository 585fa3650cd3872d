import { findContext } from '../../../core/webgl/index.ts';
import type { Rig } from './rig.ts';

export { attachWebGL } from 'cvarcade/webgl';
export { webGlTexelBytes } from '../../../core/webgl/index.ts';
export { withRig } from './rig.ts';
export { findContext };

/** Stripes one texel wide, which any smaller mipmap turns grey. */
export function stripes(size: number) {
  const texels = new Uint8Array(4 * size * size).map((_, at) => (at % 4 === 3 || at & 4 ? 255 : 0));
  return new ImageData(new Uint8ClampedArray(texels.buffer), size);
}

/** One colour of DXT1 blocks. */
export const blocks = (size: number, colour: number) =>
  new Uint8Array(new Uint16Array(Math.ceil(size / 4) ** 2 * 4).map((_, at) => (at % 4 ? 0 : colour)).buffer);

export function upload(rig: Rig, picture: TexImageSource, { hasMipmaps = true, isSmooth = true } = {}) {
  const { gl } = rig;
  const filter = isSmooth ? gl.LINEAR : gl.NEAREST;
  const texture = rig.texture(filter, hasMipmaps ? gl.LINEAR_MIPMAP_LINEAR : filter);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture);
  if (hasMipmaps) gl.generateMipmap(gl.TEXTURE_2D);
  return texture;
}

/** The colour of a texture's first texel, at the largest level that it has, after it has been shown. */
export const firstTexel = (rig: Rig, texture: WebGLTexture, sampler = 'map') =>
  rig.frame(() => {
    rig.drawTo(rig.screen);
    rig.use(`gl_FragColor = texture2D(${sampler}, vec2(0));`, undefined, `sampler2D ${sampler}`);
    rig.gl.bindTexture(rig.gl.TEXTURE_2D, texture);
    rig.draw();
    return [...rig.read(0, 0, 1, 1)]
      .slice(0, 3)
      .map((byte) => Math.round(byte / 127.5) / 2)
      .join();
  }, 2);

export const realWidthOf = ({ canvas }: Rig, texture: WebGLTexture) =>
  findContext(canvas)!.scaler.state.surfaces.get(texture)!.real.width;
