import { bindToUnit, resetUnpacking } from './pictures.ts';
import { ROW_TEXELS } from './layout.ts';

/** An array of words on the GPU, for the vertex shader to fetch four at a time. */
export class DataTexture {
  readonly #gl: WebGL2RenderingContext;
  #handle: WebGLTexture | null = null;
  #rows = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  /** Binds the texture, uploads the first `texels` if they have changed or it lacks them, and returns the bytes sent. */
  bind(unit: number, words: Int32Array, texels: number, changed: boolean): number {
    const gl = this.#gl;
    const poolRows = words.length / 4 / ROW_TEXELS;
    if (poolRows !== this.#rows) this.release();
    const isNew = !this.#handle;
    bindToUnit(gl, unit, (this.#handle ??= gl.createTexture()));
    if (isNew) {
      this.#rows = poolRows;
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32I, ROW_TEXELS, poolRows);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    } else if (!changed) return 0;

    const width = Math.min(texels, ROW_TEXELS);
    const rows = Math.ceil(texels / ROW_TEXELS);
    resetUnpacking(gl);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, rows, gl.RGBA_INTEGER, gl.INT, words, 0);
    return width * rows * 16;
  }

  release(): void {
    this.#gl.deleteTexture(this.#handle);
    this.#handle = null;
  }
}
