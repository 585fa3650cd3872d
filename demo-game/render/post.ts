import type { SceneSize } from 'cvarcade';
import type { Settings } from '../quality.ts';
import { drawFilter, filter, Target } from './gl.ts';
import { FXAA, PRESENT, SHRINK, SPREAD } from './post-shaders.ts';

type Filter = ReturnType<typeof filter>;

/** The scene's target, and the way from it to the canvas. */
export class Post {
  readonly #gl: WebGL2RenderingContext;
  readonly #settings: Settings;
  readonly #offersHalfFloat: boolean;
  readonly #scene: Target;
  readonly #smoothed: Target;
  readonly #glows: Target[] = [];
  readonly #filters: Record<'shrink' | 'spread' | 'fxaa' | 'present', Filter>;

  constructor(gl: WebGL2RenderingContext, settings: Settings) {
    this.#gl = gl;
    this.#settings = settings;
    this.#offersHalfFloat = !!(
      gl.getExtension('EXT_color_buffer_float') ?? gl.getExtension('EXT_color_buffer_half_float')
    );
    this.#scene = new Target(gl, { depth: true });
    this.#smoothed = new Target(gl);
    this.#filters = {
      shrink: filter(gl, SHRINK),
      spread: filter(gl, SPREAD),
      fxaa: filter(gl, FXAA),
      present: filter(gl, PRESENT),
    };
  }

  get #halfFloat(): boolean {
    return this.#offersHalfFloat && this.#settings['r.SceneFormat'].value === 'rgba16f';
  }

  /** With nothing to do, the scene is drawn straight to a canvas of its own size, which the browser stretches. */
  get #needed(): boolean {
    const settings = this.#settings;
    const graded = settings['r.Sharpen'].value > 0 || settings['r.Vignette'].value > 0;
    return graded || this.#halfFloat || settings['r.Bloom'].value || settings['r.FXAA'].value;
  }

  /** Binds what the scene is to be drawn into. */
  begin({ width, height, displayWidth, displayHeight }: SceneSize): void {
    const levels = this.#settings['r.Bloom'].value ? this.#settings['r.BloomLevels'].value : 0;
    for (let level = levels; level < this.#glows.length; level++) this.#glows[level]!.release();
    if (!this.#settings['r.FXAA'].value) this.#smoothed.release();
    if (this.#needed) {
      this.#resizeCanvas(displayWidth, displayHeight);
      this.#scene.bind(width, height, this.#halfFloat);
    } else {
      this.#scene.release();
      this.#resizeCanvas(width, height);
      this.#bindCanvas();
    }
  }

  end(daylight: number): void {
    if (!this.#needed) return;
    const settings = this.#settings;
    const levels = settings['r.BloomLevels'].value;
    const sharpen = settings['r.Sharpen'].value;
    const bloom = settings['r.Bloom'].value ? this.#bloom(levels) : undefined;
    const scene = settings['r.FXAA'].value ? this.#smooth() : this.#scene;
    this.#bindCanvas();
    const program = this.#filters.present(scene, { SHARPEN: sharpen > 0, BLOOM: !!bloom, HALF_FLOAT: this.#halfFloat });
    program.set('amount', sharpen, settings['r.Vignette'].value, 0.85 / Math.sqrt(levels), daylight);
    if (bloom) program.sample('bloom', 1, bloom.texture);
    drawFilter(this.#gl);
  }

  /** Shrinks the bright parts level by level, then adds each level back onto the one above it. */
  #bloom(levels: number): Target {
    const gl = this.#gl;
    const glows = this.#glows;
    for (let level = 0; level < levels; level++) {
      const source = glows[level - 1] ?? this.#scene;
      const shrink = level ? 2 : 4;
      (glows[level] ??= new Target(gl)).bind(source.width / shrink, source.height / shrink, this.#halfFloat);
      this.#filters.shrink(source, { FIRST: level === 0 });
      drawFilter(gl);
    }
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE);
    for (let level = levels - 1; level > 0; level--) {
      const above = glows[level - 1]!;
      above.bind(above.width, above.height, this.#halfFloat);
      this.#filters.spread(glows[level]!);
      drawFilter(gl);
    }
    gl.disable(gl.BLEND);
    return glows[0]!;
  }

  #smooth(): Target {
    this.#smoothed.bind(this.#scene.width, this.#scene.height, this.#halfFloat);
    this.#filters.fxaa(this.#scene);
    drawFilter(this.#gl);
    return this.#smoothed;
  }

  #resizeCanvas(width: number, height: number): void {
    const { canvas } = this.#gl;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  }

  #bindCanvas(): void {
    const gl = this.#gl;
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
  }
}
