// The batcher's WebGL objects. Each is made when it is first needed, so it can be made again after a lost context.
import { SLOTS } from './planner.ts';
import { DATA_WIDTH, fragmentShader, vertexShader, type Features } from './shaders.ts';
import { withHeadroom } from './support.ts';
import type { Texture } from './texture.ts';

/** Undoes whatever other code has set that would change how pixels are read. */
function resetUnpacking(gl: WebGL2RenderingContext): void {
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

/** Binds a texture, uploads its picture if the GPU has yet to see it, and returns the bytes sent. */
export function bindPicture(gl: WebGL2RenderingContext, unit: number, texture: Texture): number {
  bindToUnit(gl, unit, (texture.handle ??= gl.createTexture()));
  if (!texture.changed) return 0;
  const { width, height, strips } = texture.picture;
  resetUnpacking(gl);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  for (let i = 0, top = 0; i < strips.length; top += strips[i++]!.height) {
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, top, gl.RGBA, gl.UNSIGNED_BYTE, strips[i]!);
  }
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  applyFiltering(gl, texture);
  texture.changed = false;
  return width * height * 4;
}

function applyFiltering(gl: WebGL2RenderingContext, { filtering: { filter, mipmaps, anisotropy } }: Texture): void {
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

/** An array of words on the GPU, for the vertex shader to fetch four at a time. */
export class DataTexture {
  readonly #gl: WebGL2RenderingContext;
  #handle: WebGLTexture | null = null;
  #rows = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  /** Binds a texture with room for so many words, and returns whether it is a new and empty one. */
  bind(unit: number, capacity: number): boolean {
    const gl = this.#gl;
    const rows = Math.ceil(capacity / 4 / DATA_WIDTH);
    if (rows !== this.#rows) this.release();
    const isNew = !this.#handle;
    bindToUnit(gl, unit, (this.#handle ??= gl.createTexture()));
    if (!isNew) return false;
    this.#rows = rows;
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32I, DATA_WIDTH, rows);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    return true;
  }

  /** Sends the first `length` words to the texture just bound, and returns the bytes sent. */
  upload(words: Int32Array, length: number): number {
    const texels = length / 4;
    const gl = this.#gl;
    const rows = Math.floor(texels / DATA_WIDTH);
    const rest = texels % DATA_WIDTH;
    resetUnpacking(gl);
    if (rows) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, DATA_WIDTH, rows, gl.RGBA_INTEGER, gl.INT, words, 0);
    if (rest) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, rows, rest, 1, gl.RGBA_INTEGER, gl.INT, words, length - rest * 4);
    return length * 4;
  }

  release(): void {
    this.#gl.deleteTexture(this.#handle);
    this.#handle = null;
  }
}

const CORNERS = [0, 1, 2, 2, 1, 3];

/**
 * Two triangles for each sprite. A vertex has only its number, from which the shader finds sprite and corner.
 * `gl_VertexID` would do, but Firefox on macOS emulates an attribute for a draw that has none, at 64 bytes a sprite.
 * Instancing would need no buffers, but is several times slower in software rendering.
 */
export class Quads {
  readonly #gl: WebGL2RenderingContext;
  #vertexArray: WebGLVertexArrayObject | null = null;
  #indices: WebGLBuffer | null = null;
  #vertices: WebGLBuffer | null = null;
  #capacity = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  /** Binds quads for at least `count` sprites, and returns the bytes sent. */
  bind(count: number): number {
    const gl = this.#gl;
    gl.bindVertexArray((this.#vertexArray ??= gl.createVertexArray()));
    if (count <= this.#capacity) return 0;
    this.#capacity = withHeadroom(count);
    const indices = new Uint32Array(this.#capacity * 6);
    for (let i = 0; i < indices.length; i++) indices[i] = Math.floor(i / 6) * 4 + CORNERS[i % 6]!;
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, (this.#indices ??= gl.createBuffer()));
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
    const vertices = new Int32Array(this.#capacity * 4).map((_, i) => i);
    const theirs: WebGLBuffer | null = gl.getParameter(gl.ARRAY_BUFFER_BINDING);
    gl.bindBuffer(gl.ARRAY_BUFFER, (this.#vertices ??= gl.createBuffer()));
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STATIC_DRAW);
    gl.vertexAttribIPointer(0, 1, gl.INT, 0, 0);
    gl.enableVertexAttribArray(0);
    gl.bindBuffer(gl.ARRAY_BUFFER, theirs);
    return indices.byteLength + vertices.byteLength;
  }

  draw(first: number, count: number): void {
    this.#gl.drawElements(this.#gl.TRIANGLES, count * 6, this.#gl.UNSIGNED_INT, first * 24);
  }

  release(): void {
    this.#gl.deleteVertexArray(this.#vertexArray);
    this.#gl.deleteBuffer(this.#indices);
    this.#gl.deleteBuffer(this.#vertices);
    this.#vertexArray = this.#indices = this.#vertices = null;
    this.#capacity = 0;
  }
}

// WebGL2 has at least 32 units, of which a fragment shader may use 16.
export const RECORDS_UNIT = SLOTS;
export const FRAMES_UNIT = SLOTS + 1;

interface Program {
  handle: WebGLProgram;
  view: WebGLUniformLocation | null;
  slots: WebGLUniformLocation | null;
}

/** Compiles each combination of features when it is first drawn. */
export class Programs {
  readonly #gl: WebGL2RenderingContext;
  readonly #compiled = new Map<number, Program>();

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  use(features: Features, view: Float32Array, slots: Float32Array): void {
    const { hue, cutout, mipmaps, snap } = features;
    const key = (features.slots << 4) | (+hue << 3) | (+cutout << 2) | (+mipmaps << 1) | +snap;
    let program = this.#compiled.get(key);
    if (!program) this.#compiled.set(key, (program = compile(this.#gl, features)));
    this.#gl.useProgram(program.handle);
    this.#gl.uniform4fv(program.view, view);
    this.#gl.uniform4fv(program.slots, slots, 0, features.slots * 4);
  }

  release(): void {
    for (const { handle } of this.#compiled.values()) this.#gl.deleteProgram(handle);
    this.#compiled.clear();
  }
}

function compile(gl: WebGL2RenderingContext, features: Features): Program {
  const handle = gl.createProgram();
  for (const type of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
    const shader = gl.createShader(type);
    // The context has just been lost, and this program will be released with the rest.
    if (!shader) return { handle, view: null, slots: null };
    gl.shaderSource(shader, type === gl.VERTEX_SHADER ? vertexShader(features) : fragmentShader(features));
    gl.compileShader(shader);
    gl.attachShader(handle, shader);
    gl.deleteShader(shader);
  }
  gl.linkProgram(handle);
  if (!gl.getProgramParameter(handle, gl.LINK_STATUS) && !gl.isContextLost()) {
    const logs = gl.getAttachedShaders(handle)!.map((shader) => gl.getShaderInfoLog(shader));
    throw new Error(`The sprite shader did not compile: ${gl.getProgramInfoLog(handle)} ${logs.join(' ')}`);
  }
  gl.useProgram(handle);
  gl.uniform1i(gl.getUniformLocation(handle, 'records'), RECORDS_UNIT);
  gl.uniform1i(gl.getUniformLocation(handle, 'frames'), FRAMES_UNIT);
  gl.uniform1iv(gl.getUniformLocation(handle, 'pictures'), [...Array(features.slots).keys()]);
  return { handle, view: gl.getUniformLocation(handle, 'view'), slots: gl.getUniformLocation(handle, 'slots') };
}
