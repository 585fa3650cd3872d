// The little WebGL that the game needs beside the batcher.
type Gl = WebGL2RenderingContext;

export type Defines = Record<string, number | boolean>;

/** A sampler is `lowp` unless told otherwise, and iOS then clamps the half-floats that are read through it. */
const HEADER = '#version 300 es\nprecision highp float;\nprecision highp sampler2D;\n';

export class Program {
  readonly #gl: Gl;
  readonly #handle: WebGLProgram;
  readonly #locations = new Map<string, WebGLUniformLocation | null>();

  constructor(gl: Gl, vertex: string, fragment: string, defines: Defines) {
    this.#gl = gl;
    this.#handle = gl.createProgram();
    const lines = Object.entries(defines).map(([name, value]) => `#define ${name} ${+value}\n`);
    const logs = [vertex, fragment].map((source, stage) => {
      const shader = gl.createShader(stage ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER);
      if (!shader) return '';
      gl.shaderSource(shader, `${HEADER}${lines.join('')}${source}`);
      gl.compileShader(shader);
      gl.attachShader(this.#handle, shader);
      return gl.getShaderInfoLog(shader);
    });
    gl.linkProgram(this.#handle);
    if (!gl.getProgramParameter(this.#handle, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new Error([...logs, gl.getProgramInfoLog(this.#handle)].join('\n'));
    }
  }

  use(): this {
    this.#gl.useProgram(this.#handle);
    return this;
  }

  /** Every uniform of the game's shaders is a `vec4`. */
  set(name: string, x: number, y = 0, z = 0, w = 0): this {
    this.#gl.uniform4f(this.#locate(name), x, y, z, w);
    return this;
  }

  sample(name: string, unit: number, texture: WebGLTexture): this {
    this.#gl.activeTexture(this.#gl.TEXTURE0 + unit);
    this.#gl.bindTexture(this.#gl.TEXTURE_2D, texture);
    this.#gl.uniform1i(this.#locate(name), unit);
    return this;
  }

  #locate(name: string): WebGLUniformLocation | null {
    if (!this.#locations.has(name)) this.#locations.set(name, this.#gl.getUniformLocation(this.#handle, name));
    return this.#locations.get(name)!;
  }
}

/** Compiles a shader once for each set of defines, so that a feature that is off costs nothing. */
export function permutations(gl: Gl, vertex: string, fragment: string): (defines?: Defines) => Program {
  const programs = new Map<string, Program>();
  return (defines = {}) => {
    const key = Object.values(defines).join();
    if (!programs.has(key)) programs.set(key, new Program(gl, vertex, fragment, defines));
    return programs.get(key)!.use();
  };
}

/** A texture to draw into. It holds memory only between `bind` and `release`. */
export class Target {
  width = 0;
  height = 0;
  readonly #gl: Gl;
  readonly #framebuffer: WebGLFramebuffer;
  readonly #hasDepth: boolean;
  #texture: WebGLTexture | null = null;
  #depth: WebGLRenderbuffer | null = null;
  #halfFloat = false;

  constructor(gl: Gl, { depth = false } = {}) {
    this.#hasDepth = depth;
    this.#gl = gl;
    this.#framebuffer = gl.createFramebuffer();
  }

  get texture(): WebGLTexture {
    return this.#texture!;
  }

  bind(width: number, height: number, halfFloat = false): void {
    const gl = this.#gl;
    width = Math.ceil(width);
    height = Math.ceil(height);
    if (width !== this.width || height !== this.height || halfFloat !== this.#halfFloat) this.release();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    gl.viewport(0, 0, width, height);
    if (this.#texture) return;

    [this.width, this.height, this.#halfFloat] = [width, height, halfFloat];
    this.#texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, this.#texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, halfFloat ? gl.RGBA16F : gl.RGBA8, width, height);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.#texture, 0);
    if (!this.#hasDepth) return;

    this.#depth = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, this.#depth);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT24, width, height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, this.#depth);
  }

  release(): void {
    const gl = this.#gl;
    if (!this.#texture) return;
    // A texture is only detached, and so freed, if its framebuffer is bound when it is deleted.
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    gl.deleteTexture(this.#texture);
    gl.deleteRenderbuffer(this.#depth);
    this.#texture = this.#depth = null;
  }
}

const FULL_SCREEN = `
out vec2 uv;
void main() {
  uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.;
  gl_Position = vec4(uv * 2. - 1., 0, 1);
}`;

/** A shader that turns `source` into `result` at each `uv` of the target. `texel.xy` is the size of a texel. */
export function filter(gl: Gl, fragment: string): (source: Target, defines?: Defines) => Program {
  const header = 'uniform sampler2D source;\nuniform vec4 texel;\nin vec2 uv;\nout vec4 result;\n';
  const tap = 'vec4 tap(float x, float y) { return texture(source, uv + vec2(x, y) * texel.xy); }\n';
  const permutation = permutations(gl, FULL_SCREEN, header + tap + fragment);
  return ({ texture, width, height }, defines) =>
    permutation(defines)
      .sample('source', 0, texture)
      .set('texel', 1 / width, 1 / height);
}

/** Runs the filter in use over the bound target. */
export const drawFilter = (gl: Gl): void => gl.drawArrays(gl.TRIANGLES, 0, 3);
