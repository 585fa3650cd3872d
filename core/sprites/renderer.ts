import type { Batch } from './batches.ts';
import type { Camera } from './camera.ts';
import type { Contents } from './contents.ts';
import { DataTexture } from './data-texture.ts';
import { FrameTable } from './frames.ts';
import { bindToUnit, Pictures } from './pictures.ts';
import { Planner } from './planner.ts';
import { FRAMES_UNIT, Programs, RECORDS_UNIT } from './programs.ts';
import { Quads } from './quads.ts';
import { createStats } from './stats.ts';

export type DepthUse = 'none' | 'test' | 'write';

/** The smallest limit that WebGL2 allows. */
const SAFE_TEXTURE_SIZE = 2048;

/** What a batcher's layers and textures share. Everything on the GPU is made when needed, so it can be made again. */
export class Renderer {
  readonly gl: WebGL2RenderingContext;
  readonly stats = createStats();
  readonly frameTable = new FrameTable();
  readonly pictures: Pictures;
  planner = new Planner(this.frameTable.frames);
  batching = true;
  readonly #programs: Programs;
  readonly #quads: Quads;
  readonly #frameData: DataTexture;
  /** A 2×2 matrix to clip space, the centre of the view, and 0 if the records are packed. */
  readonly #view = new Float32Array(8);
  #maxTextureSize: number | null = null;

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
    this.pictures = new Pictures(gl, this.stats);
    this.#programs = new Programs(gl);
    this.#quads = new Quads(gl);
    this.#frameData = new DataTexture(gl);
    this.#maxTextureSize = gl.getParameter(gl.MAX_TEXTURE_SIZE);
  }

  /** A context that is lost from the start has no answer until it is restored. */
  get maxTextureSize(): number {
    return (this.#maxTextureSize ??= this.gl.getParameter(this.gl.MAX_TEXTURE_SIZE)) ?? SAFE_TEXTURE_SIZE;
  }

  render(contents: Contents, data: DataTexture, depth: DepthUse, camera: Camera | undefined): void {
    const { stats, frameTable } = this;
    const { batches } = contents;
    const { words, count, usesHue, packed } = contents.records;
    this.#aim(camera);
    this.#view[6] = packed ? 0 : 1;
    stats.bytes += data.bind(RECORDS_UNIT, words, packed ? count + 1 : count * 2, contents.changed);
    stats.bytes += this.#frameData.bind(FRAMES_UNIT, frameTable.words, frameTable.frames.length, frameTable.changed);
    stats.bytes += this.#quads.bind(count);
    contents.changed = frameTable.changed = false;

    this.#setState(depth);
    for (let i = 0, first = 0; i < batches.length; i++) {
      const batch = batches.pool[i]!;
      if (i > 0 && batch.multiply !== batches.pool[i - 1]!.multiply) stats.breaks.blend++;
      else if (i > 0) stats.breaks.textures++;
      else if (stats.draws > 0) stats.breaks.layer++;
      this.#prepare(batch, usesHue, depth === 'write');
      this.#draw(first, batch.count);
      first += batch.count;
    }
    this.#resetState();
    stats.sprites += count;
    stats.spritesPerDraw = stats.sprites / stats.draws;
  }

  trim(): void {
    this.planner = new Planner(this.frameTable.frames);
    this.#quads.release();
  }

  release(): void {
    this.pictures.release();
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
  }

  #prepare(batch: Batch, hue: boolean, cutout: boolean): void {
    const { gl } = this;
    let slots = 1;
    while (slots < batch.slots) slots *= 2;
    this.#programs.use(slots, hue, cutout, this.#view);
    for (let slot = 0; slot < batch.slots; slot++) this.pictures.bind(batch.textures[slot]!, slot);
    // WebGL refuses the draw if a spare sampler points at other code's integer texture, or at the render target.
    for (let slot = batch.slots; slot < slots; slot++) bindToUnit(gl, slot, null);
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
