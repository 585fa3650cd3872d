import type { SpriteStats } from './stats.ts';
import type { Texture } from './texture.ts';

/** Undoes whatever other code has set that would change how pixels are read. */
export function resetUnpacking(gl: WebGL2RenderingContext): void {
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 0);
  gl.pixelStorei(gl.UNPACK_SKIP_PIXELS, 0);
  gl.pixelStorei(gl.UNPACK_SKIP_ROWS, 0);
}

export function bindToUnit(gl: WebGL2RenderingContext, unit: number, texture: WebGLTexture | null): void {
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.bindSampler(unit, null);
}

/** The GPU's copies of a batcher's textures, each made when it is first drawn. */
export class Pictures {
  readonly #gl: WebGL2RenderingContext;
  readonly #stats: SpriteStats;
  readonly #handles = new Map<Texture, WebGLTexture | null>();

  constructor(gl: WebGL2RenderingContext, stats: SpriteStats) {
    this.#gl = gl;
    this.#stats = stats;
  }

  add(texture: Texture): void {
    this.#handles.set(texture, null);
  }

  remove(texture: Texture): void {
    this.#gl.deleteTexture(this.#handles.get(texture) ?? null);
    this.#handles.delete(texture);
  }

  bind(texture: Texture, unit: number): void {
    const existing = this.#handles.get(texture);
    const handle = existing ?? this.#gl.createTexture();
    bindToUnit(this.#gl, unit, handle);
    if (existing && !texture.changed) return;
    this.#handles.set(texture, handle);
    texture.changed = true;
    this.#upload(texture);
    texture.changed = false;
  }

  /** Lets go of the GPU's copies, which are made again when needed. */
  release(): void {
    for (const [texture, handle] of this.#handles) {
      this.#gl.deleteTexture(handle);
      this.add(texture);
    }
  }

  dispose(): void {
    for (const texture of this.#handles.keys()) texture.dispose();
  }

  #upload({ picture, filtering: { filter, mipmaps, anisotropy } }: Texture): void {
    const gl = this.#gl;
    resetUnpacking(gl);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, picture);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    this.#stats.bytes += picture.width * picture.height * 4;
    if (mipmaps !== 'none') gl.generateMipmap(gl.TEXTURE_2D);

    const filters =
      filter === 'nearest'
        ? { none: gl.NEAREST, nearest: gl.NEAREST_MIPMAP_NEAREST, linear: gl.NEAREST_MIPMAP_LINEAR }
        : { none: gl.LINEAR, nearest: gl.LINEAR_MIPMAP_NEAREST, linear: gl.LINEAR_MIPMAP_LINEAR };
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filters.none);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filters[mipmaps]);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);

    const extension = gl.getExtension('EXT_texture_filter_anisotropic');
    if (!extension) return;
    const most: number = gl.getParameter(extension.MAX_TEXTURE_MAX_ANISOTROPY_EXT);
    gl.texParameterf(gl.TEXTURE_2D, extension.TEXTURE_MAX_ANISOTROPY_EXT, Math.max(1, Math.min(anisotropy, most)));
  }
}
