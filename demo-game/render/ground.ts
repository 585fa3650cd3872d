import type { Camera, Filtering } from 'cvarcade/sprites';
import { groundTexels } from '../art/ground-texture.ts';
import { mixColors, rgbOf } from '../math.ts';
import { ATTRIBUTES } from '../terrain/mesh.ts';
import { permutations } from './gl.ts';
import { GROUND_FRAGMENT, GROUND_VERTEX } from './ground-shader.ts';
import type { View } from './view.ts';

const STRIDE = ATTRIBUTES.reduce((sum, floats) => sum + floats);
const QUAD = [0, 1, 2, 2, 1, 3];
const SHADING = { flat: 0, lit: 1, bump: 2 };
const CLIFF_SHADOWS = { none: 0, blobs: 0, cast: 1, soft: 2 };

/** Land and sea, in one draw. */
export class Ground {
  readonly #gl: WebGL2RenderingContext;
  readonly #program: ReturnType<typeof permutations>;
  readonly #mesh: WebGLVertexArrayObject;
  readonly #vertices: WebGLBuffer;
  readonly #grain: WebGLTexture;
  #grainSize = 0;
  #meshes?: Float32Array[];
  #quads = 0;
  #indexedQuads = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#program = permutations(gl, GROUND_VERTEX, GROUND_FRAGMENT);
    this.#grain = gl.createTexture();
    this.#vertices = gl.createBuffer();
    this.#mesh = gl.createVertexArray();
    gl.bindVertexArray(this.#mesh);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#vertices);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    let offset = 0;
    for (const [location, floats] of ATTRIBUTES.entries()) {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, floats, gl.FLOAT, false, STRIDE * 4, offset * 4);
      offset += floats;
    }
    gl.bindVertexArray(null);
  }

  setTexture(size: number, { mipmaps, anisotropy }: Required<Omit<Filtering, 'filter'>>): void {
    const gl = this.#gl;
    gl.bindTexture(gl.TEXTURE_2D, this.#grain);
    if (size !== this.#grainSize) {
      this.#grainSize = size;
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, size, size, 0, gl.RGBA, gl.UNSIGNED_BYTE, groundTexels(size));
      gl.generateMipmap(gl.TEXTURE_2D);
    }
    const filters = { none: gl.LINEAR, nearest: gl.LINEAR_MIPMAP_NEAREST, linear: gl.LINEAR_MIPMAP_LINEAR };
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filters[mipmaps]);
    const extension = gl.getExtension('EXT_texture_filter_anisotropic');
    if (!extension) return;
    const most: number = gl.getParameter(extension.MAX_TEXTURE_MAX_ANISOTROPY_EXT);
    gl.texParameterf(gl.TEXTURE_2D, extension.TEXTURE_MAX_ANISOTROPY_EXT, Math.min(anisotropy, most));
  }

  draw({ settings, world, terrain, scroll, time }: View, camera: Camera, lightMap?: WebGLTexture): void {
    const gl = this.#gl;
    gl.bindVertexArray(this.#mesh);
    if (terrain.meshes !== this.#meshes) this.#upload(terrain.meshes);
    // The ground covers everything, but clearing the colour too spares a phone's GPU from loading the last frame.
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    const program = this.#program({
      SHADING: SHADING[settings['r.GroundShading'].value],
      CLIFF_SHADOWS: CLIFF_SHADOWS[settings['r.Shadows'].value],
      DETAIL: settings['r.DetailTexture'].value,
      LIGHT_MAP: !!lightMap,
    })
      .set('view', camera.x, camera.y - scroll, (2 * camera.zoom) / camera.width, (-2 * camera.zoom) / camera.height)
      .set('sun', ...rgbOf(mixColors(0x9a7c3c, 0x1c2838, world.night)))
      .set('sky', ...rgbOf(mixColors(0x7680ae, 0x303466, world.night)))
      .set('clock', time)
      .sample('grain', 0, this.#grain);
    if (lightMap) program.sample('lightMap', 1, lightMap);
    gl.drawElements(gl.TRIANGLES, this.#quads * 6, gl.UNSIGNED_INT, 0);
    gl.bindVertexArray(null);
  }

  #upload(meshes: Float32Array[]): void {
    const gl = this.#gl;
    const floats = meshes.reduce((sum, { length }) => sum + length, 0);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#vertices);
    gl.bufferData(gl.ARRAY_BUFFER, floats * 4, gl.DYNAMIC_DRAW);
    let offset = 0;
    for (const mesh of meshes) {
      gl.bufferSubData(gl.ARRAY_BUFFER, offset, mesh);
      offset += mesh.byteLength;
    }
    this.#meshes = meshes;
    this.#quads = floats / STRIDE / 4;
    if (this.#quads <= this.#indexedQuads) return;

    this.#indexedQuads = this.#quads * 2;
    const indices = new Uint32Array(this.#indexedQuads * 6).map((_, i) => Math.floor(i / 6) * 4 + QUAD[i % 6]!);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
  }
}
