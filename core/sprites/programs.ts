import { SLOTS } from './layout.ts';
import { fragmentShader, vertexShader, type Features } from './shaders.ts';

// WebGL2 has at least 32 units, of which a fragment shader may use 16.
export const RECORDS_UNIT = SLOTS;
export const FRAMES_UNIT = SLOTS + 1;

interface Program {
  handle: WebGLProgram;
  view: WebGLUniformLocation | null;
}

/** Compiles each combination of features when it is first drawn. */
export class Programs {
  readonly #gl: WebGL2RenderingContext;
  readonly #compiled = new Map<number, Program>();

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  use(slots: number, hue: boolean, cutout: boolean, view: Float32Array): void {
    const key = slots * 4 + (hue ? 2 : 0) + (cutout ? 1 : 0);
    let program = this.#compiled.get(key);
    if (!program) this.#compiled.set(key, (program = compile(this.#gl, { slots, hue, cutout })));
    this.#gl.useProgram(program.handle);
    this.#gl.uniform4fv(program.view, view);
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
    if (!shader) return { handle, view: null };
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
  return { handle, view: gl.getUniformLocation(handle, 'view') };
}
