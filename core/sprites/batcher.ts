import { Layer, type LayerOptions } from './layer.ts';
import { Renderer, type SpriteStats } from './renderer.ts';
import { Texture, type TextureOptions, type TextureSource } from './texture.ts';

/** Makes the textures and layers of one WebGL2 context, and counts what they draw. */
export class Batcher {
  readonly gl: WebGL2RenderingContext;
  /** Always the same object. */
  readonly stats: SpriteStats;
  readonly #renderer: Renderer;
  readonly #layers = new Set<Layer>();
  readonly #background = new Float32Array([0, 0, 0, 1]);
  #disposed = false;

  /** Takes a context to share with other code, or a canvas to make an opaque one on. */
  constructor(target: WebGL2RenderingContext | HTMLCanvasElement | OffscreenCanvas) {
    const gl =
      target && 'getContext' in target ? target.getContext('webgl2', { alpha: false, antialias: false }) : target;
    if (!gl || !('texStorage2D' in gl)) {
      throw new Error('Sprites need WebGL2. This browser lacks it, or the canvas has another kind of context.');
    }
    this.gl = gl;
    this.#renderer = new Renderer(gl);
    this.stats = this.#renderer.stats;
    gl.canvas.addEventListener('webglcontextlost', this.#onContextLost);
  }

  /** Set to false to draw one sprite a call, and see what batching saves. */
  get batching(): boolean {
    return this.#renderer.batching;
  }

  set batching(on: boolean) {
    this.#renderer.batching = on;
  }

  /** Copies a picture, which may then be closed or painted over. */
  texture(source: TextureSource, options: TextureOptions = {}): Texture {
    this.#checkAlive();
    return new Texture(this.#renderer.library, source, options);
  }

  layer(options: LayerOptions = {}): Layer {
    this.#checkAlive();
    return new Layer(this.#renderer, this.#layers, options);
  }

  /** Makes the whole canvas the target, fills it with a colour (0xRRGGBB) and clears its depth. */
  clearCanvas(color = 0): void {
    const { gl } = this;
    for (let i = 0; i < 3; i++) this.#background[i] = ((color >> (16 - 8 * i)) & 255) / 255;
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.depthMask(true);
    gl.clearBufferfv(gl.COLOR, 0, this.#background);
    gl.clearDepth(1);
    gl.clear(gl.DEPTH_BUFFER_BIT);
  }

  /** Call at the start of a frame, to count that frame alone. */
  resetStats(): void {
    this.#renderer.resetStats();
  }

  /** Shrinks every pool to what is in use now, say after a boss fight. */
  trim(): void {
    for (const layer of this.#layers) layer.trim();
    this.#renderer.trim();
  }

  /** Frees all its textures and layers. The context stays usable. */
  dispose(): void {
    this.#disposed = true;
    this.gl.canvas.removeEventListener('webglcontextlost', this.#onContextLost);
    for (const layer of this.#layers) layer.dispose();
    for (const texture of this.#renderer.library.textures) texture.dispose();
    this.#renderer.trim();
    this.#renderer.release();
  }

  readonly #onContextLost = (event: Event): void => {
    // Without this the browser never restores the context.
    event.preventDefault();
    for (const layer of this.#layers) layer.release();
    this.#renderer.release();
  };

  #checkAlive(): void {
    if (this.#disposed) throw new Error('The batcher has been disposed.');
  }
}
