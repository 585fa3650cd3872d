import type { Camera, Layer } from 'cvarcade/sprites';
import { drawFilter, filter, Target } from './gl.ts';
import { drawLights } from './lights.ts';
import { drawShadows } from './shadows.ts';
import type { View } from './view.ts';

const BLUR = `
uniform vec4 stride;
void main() {
  result = texture(source, uv) * .28
    + (texture(source, uv + stride.xy) + texture(source, uv - stride.xy)) * .23
    + (texture(source, uv + stride.xy * 2.) + texture(source, uv - stride.xy * 2.)) * .13;
}`;
/** Between the blur's taps, in units of the world. */
const PENUMBRA = 2;
const NOTHING = [0, 0, 0, 0];

/** What falls on the ground, seen as the camera sees it: shadow in alpha, and lamplight in the colours. */
export class LightMap {
  readonly #gl: WebGL2RenderingContext;
  readonly #map: Target;
  readonly #halfBlurred: Target;
  readonly #blur: ReturnType<typeof filter>;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#map = new Target(gl);
    this.#halfBlurred = new Target(gl);
    this.#blur = filter(gl, BLUR);
  }

  /** Returns nothing, and costs nothing, with neither shadows nor lights. */
  draw(view: View, camera: Camera, layer: Layer, scene: { width: number; height: number }): WebGLTexture | undefined {
    const gl = this.#gl;
    const shadows = view.settings['r.Shadows'].value;
    if (shadows !== 'soft') this.#halfBlurred.release();
    if (shadows === 'none' && view.settings['r.MaxLights'].value === 0) {
      this.#map.release();
      return undefined;
    }

    const scale = view.settings['r.LightMapScale'].value;
    this.#map.bind(scene.width * scale, scene.height * scale);
    gl.clearBufferfv(gl.COLOR, 0, NOTHING);
    layer.begin();
    if (shadows !== 'none') drawShadows(view, layer);
    drawLights(view, layer);
    layer.end();
    layer.render(camera);

    if (shadows === 'soft') {
      this.#smear(this.#map, this.#halfBlurred, PENUMBRA / camera.width, 0);
      this.#smear(this.#halfBlurred, this.#map, 0, PENUMBRA / camera.height);
    }
    return this.#map.texture;
  }

  #smear(from: Target, to: Target, x: number, y: number): void {
    to.bind(from.width, from.height);
    this.#blur(from).set('stride', x, y);
    drawFilter(this.#gl);
  }
}
