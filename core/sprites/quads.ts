import { withHeadroom } from './arrays.ts';

const CORNERS = [0, 1, 2, 2, 1, 3];

/**
 * Two triangles for each sprite, with no attributes: the shader finds sprite and corner from the index alone.
 * Instancing would need no indices, but is several times slower in software rendering.
 */
export class Quads {
  readonly #gl: WebGL2RenderingContext;
  #vertexArray: WebGLVertexArrayObject | null = null;
  #indices: WebGLBuffer | null = null;
  #capacity = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  /** Binds indices for at least `count` sprites, and returns the bytes sent. */
  bind(count: number): number {
    const gl = this.#gl;
    gl.bindVertexArray((this.#vertexArray ??= gl.createVertexArray()));
    if (count <= this.#capacity) return 0;
    this.#capacity = withHeadroom(count);
    const indices = new Uint32Array(this.#capacity * 6);
    for (let i = 0; i < indices.length; i++) indices[i] = Math.floor(i / 6) * 4 + CORNERS[i % 6]!;
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, (this.#indices ??= gl.createBuffer()));
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
    return indices.byteLength;
  }

  draw(first: number, count: number): void {
    this.#gl.drawElements(this.#gl.TRIANGLES, count * 6, this.#gl.UNSIGNED_INT, first * 24);
  }

  release(): void {
    this.#gl.deleteVertexArray(this.#vertexArray);
    this.#gl.deleteBuffer(this.#indices);
    this.#vertexArray = this.#indices = null;
    this.#capacity = 0;
  }
}
