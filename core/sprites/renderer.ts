import type { Camera } from './camera.ts';
import { bindPicture, bindToUnit, DataTexture, FRAMES_UNIT, Programs, Quads, RECORDS_UNIT } from './gpu.ts';
import { Planner, SLOTS, type Batch, type Batches } from './planner.ts';
import { WORDS, type Records } from './records.ts';
import { SNAP_BIAS, type Features } from './shaders.ts';
import { HUE_MASK } from './sprite.ts';
import { FRAME_WORDS, Library } from './texture.ts';

export type DepthUse = 'none' | 'test' | 'write';
export type BreakReason = 'layer' | 'textures' | 'blend' | 'unbatched';

/** Totals since `batcher.resetStats()`. */
export type SpriteStats = {
  sprites: number;
  draws: number;
  spritesPerDraw: number;
  /** Sent to the GPU: sprites, pictures, frames and quads. */
  bytes: number;
  /** Why each draw after the first could not be part of the one before. */
  breaks: Record<BreakReason, number>;
};

/** What a batcher's layers share. It turns their batches into draw calls, and counts them. */
export class Renderer {
  readonly gl: WebGL2RenderingContext;
  readonly stats: SpriteStats = {
    sprites: 0,
    draws: 0,
    spritesPerDraw: 0,
    bytes: 0,
    breaks: { layer: 0, textures: 0, blend: 0, unbatched: 0 },
  };
  readonly library: Library;
  planner = new Planner();
  batching = true;
  readonly #programs: Programs;
  readonly #quads: Quads;
  readonly #frameData: DataTexture;
  readonly #features: Features = { slots: 1, hue: false, cutout: false, mipmaps: false, snap: false };
  // The vertex shader's uniforms, which are described there.
  readonly #view = new Float32Array(12);
  readonly #slots = new Float32Array(SLOTS * 4);

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
    this.library = new Library(gl);
    this.#programs = new Programs(gl);
    this.#quads = new Quads(gl);
    this.#frameData = new DataTexture(gl);
  }

  render(records: Records, batches: Batches, data: DataTexture, depth: DepthUse, camera: Camera | undefined): void {
    const { stats } = this;
    const features = this.#features;
    features.hue = (records.styles & HUE_MASK) !== 0;
    features.cutout = depth === 'write';
    features.snap = !!camera?.snap;
    this.#aim(camera);
    this.#bindData(records, data);

    this.#setState(depth);
    for (let i = 0, first = 0; i < batches.length; i++) {
      const batch = batches.pool[i]!;
      if (i > 0 && batch.multiply !== batches.pool[i - 1]!.multiply) stats.breaks.blend++;
      else if (i > 0) stats.breaks.textures++;
      else if (stats.draws > 0) stats.breaks.layer++;
      this.#prepare(batch);
      this.#draw(first, batch.count);
      first += batch.count;
    }
    this.#resetState();
    stats.sprites += records.count;
    stats.spritesPerDraw = stats.sprites / stats.draws;
  }

  resetStats(): void {
    const { stats } = this;
    const { breaks } = stats;
    stats.sprites = stats.draws = stats.spritesPerDraw = stats.bytes = 0;
    breaks.layer = breaks.textures = breaks.blend = breaks.unbatched = 0;
  }

  trim(): void {
    this.planner = new Planner();
    this.#quads.release();
  }

  release(): void {
    for (const texture of this.library.textures) texture.release();
    this.#programs.release();
    this.#quads.release();
    this.#frameData.release();
  }

  #aim(camera: Camera | undefined): void {
    const width = camera ? camera.width : this.gl.drawingBufferWidth;
    const height = camera ? camera.height : this.gl.drawingBufferHeight;
    const cos = camera ? 2 * camera.zoom * Math.cos(camera.rotation) : 2;
    const sin = camera ? 2 * camera.zoom * Math.sin(camera.rotation) : 0;
    const view = this.#view;
    view[0] = cos / width;
    view[1] = sin / height;
    view[2] = sin / width;
    view[3] = -cos / height;
    view[4] = camera ? camera.x : width / 2;
    view[5] = camera ? camera.y : height / 2;
    if (camera?.snap) this.#snap(camera);
  }

  /** Makes the view one of pixels, with its corner on a whole one. */
  #snap({ x, y }: Camera): void {
    const viewport: Int32Array = this.gl.getParameter(this.gl.VIEWPORT);
    const view = this.#view;
    for (let axis = 0; axis < 2; axis++) {
      const half = viewport[2 + axis]! / 2;
      view[axis]! *= half;
      view[2 + axis]! *= half;
      view[4 + axis] = Math.floor(view[axis]! * x + view[2 + axis]! * y - half + SNAP_BIAS);
      view[8 + axis] = 1 / half;
    }
  }

  #bindData(records: Records, data: DataTexture): void {
    const { stats, library } = this;
    if (data.bind(RECORDS_UNIT, records.capacity * WORDS) || records.changed) {
      stats.bytes += data.upload(records.words, records.count * WORDS);
    }
    if (this.#frameData.bind(FRAMES_UNIT, library.words.length) || library.changed) {
      stats.bytes += this.#frameData.upload(library.words, library.frames.length * FRAME_WORDS);
    }
    stats.bytes += this.#quads.bind(records.count);
    records.changed = library.changed = false;
  }

  #prepare(batch: Batch): void {
    const { gl } = this;
    const features = this.#features;
    const slots = this.#slots;
    features.mipmaps = false;
    for (let slot = 0; slot < batch.slots; slot++) {
      const texture = batch.textures[slot]!;
      const { mipmaps, anisotropy } = texture.filtering;
      this.stats.bytes += bindPicture(gl, slot, texture);
      slots[slot * 4] = texture.picture.width;
      slots[slot * 4 + 1] = texture.picture.height;
      slots[slot * 4 + 2] = mipmaps === 'none' || anisotropy > 1 ? 0 : 1;
      slots[slot * 4 + 3] = texture.id;
      features.mipmaps ||= mipmaps !== 'none' || anisotropy > 1;
    }
    features.slots = 1;
    while (features.slots < batch.slots) features.slots *= 2;
    // WebGL refuses the draw if a spare sampler points at other code's integer texture, or at the render target.
    for (let slot = batch.slots; slot < features.slots; slot++) bindToUnit(gl, slot, null);
    this.#programs.use(features, this.#view, slots);
    gl.blendFunc(batch.multiply ? gl.DST_COLOR : gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  #draw(first: number, count: number): void {
    const draws = this.batching ? 1 : count;
    if (this.batching) this.#quads.draw(first, count);
    else for (let i = 0; i < count; i++) this.#quads.draw(first + i, 1);
    this.stats.draws += draws;
    this.stats.breaks.unbatched += draws - 1;
  }

  #setState(depth: DepthUse): void {
    const { gl } = this;
    gl.enable(gl.BLEND);
    gl.blendEquation(gl.FUNC_ADD);
    gl.disable(gl.CULL_FACE);
    gl.disable(gl.POLYGON_OFFSET_FILL);
    gl.disable(gl.SAMPLE_ALPHA_TO_COVERAGE);
    if (depth === 'none') gl.disable(gl.DEPTH_TEST);
    else gl.enable(gl.DEPTH_TEST);
    // On a tie the later sprite wins, at every pixel alike, so nothing flickers.
    gl.depthFunc(gl.LEQUAL);
    gl.depthMask(depth === 'write');
  }

  /** Back to WebGL's defaults, since reading the earlier state in order to restore it can stall on the GPU. */
  #resetState(): void {
    const { gl } = this;
    gl.disable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ZERO);
    gl.disable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LESS);
    gl.depthMask(true);
    gl.bindVertexArray(null);
    gl.activeTexture(gl.TEXTURE0);
  }
}
