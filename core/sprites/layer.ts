import { addArrays } from './arrays.ts';
import type { Camera } from './camera.ts';
import { DataTexture } from './gpu.ts';
import { Batches } from './planner.ts';
import { Records } from './records.ts';
import type { DepthUse, Renderer } from './renderer.ts';
import type { Sprite, SpriteArrays } from './sprite.ts';
import { notOneOf } from './support.ts';
import { unusable, type Frame } from './texture.ts';

/** Not null: V8 compares quickest when both sides are always objects. */
const NO_TEXTURE = {};
const ORDERS = ['submitted', 'depth', 'sorted'] as const;
export type Order = (typeof ORDERS)[number];

export interface LayerOptions {
  /**
   * - `submitted`, the default: later sprites cover earlier ones.
   * - `depth`: the depth buffer orders them by `z`. A pixel under 50% alpha is left out, and any other is opaque.
   * - `sorted`: back to front by `z`, for translucent sprites.
   */
  order?: Order;
  /** Hides the layer's sprites where a `depth` layer, rendered earlier, has something in front. */
  occluded?: boolean;
}

/** A list of sprites, made by `batcher.layer`. It keeps them until the next `begin`, and uploads them once. */
export class Layer {
  readonly order: Order;
  readonly #renderer: Renderer;
  readonly #siblings: Set<Layer>;
  readonly #records: Records;
  readonly #batches = new Batches();
  readonly #data: DataTexture;
  readonly #depth: DepthUse;
  #depthBufferSeen = false;
  #state: 'open' | 'closed' | 'disposed' = 'closed';
  // A run of sprites with one texture is checked once. Outside begin and end, no sprite matches.
  #texture: object = NO_TEXTURE;

  /** @internal */
  constructor(renderer: Renderer, siblings: Set<Layer>, { order = 'submitted', occluded }: LayerOptions) {
    if (!ORDERS.includes(order)) throw notOneOf('order', order, ORDERS);
    this.order = order;
    this.#renderer = renderer;
    this.#siblings = siblings.add(this);
    this.#records = new Records(renderer.library);
    this.#data = new DataTexture(renderer.gl);
    this.#depth = order === 'depth' ? 'write' : occluded ? 'test' : 'none';
  }

  /** How many sprites the layer holds. */
  get count(): number {
    return this.#records.count;
  }

  /** How many it can hold before its pool grows. */
  get capacity(): number {
    return this.#records.capacity;
  }

  /** Empties the layer and opens it for drawing. It may be open already, so one failed frame does not fail the next. */
  begin(): void {
    if (this.#state === 'disposed') throw this.#misuse('begin');
    this.#enter('open');
    this.#records.clear();
    this.#batches.length = 0;
  }

  /** Adds a copy of the sprite, which may be changed and drawn again at once. */
  draw(sprite: Sprite): void {
    const records = this.#records;
    if (sprite.frame?.texture !== this.#texture || records.count === records.capacity) this.#select(sprite.frame);
    records.add(sprite);
  }

  /** Adds `count` sprites, which take from `sprite` whatever has no array. */
  drawMany(sprite: Sprite, arrays: SpriteArrays, count: number = arrays.x.length): void {
    if (this.#state !== 'open') throw this.#misuse('drawMany');
    this.#texture = NO_TEXTURE;
    addArrays(this.#records, sprite, arrays, count);
  }

  /** Closes the layer, and sorts and batches its sprites. */
  end(): void {
    if (this.#state !== 'open') throw this.#misuse('end');
    this.#enter('closed');
    this.#renderer.planner.plan(this.#records, this.#batches, this.order === 'sorted');
  }

  /** Draws into the bound framebuffer and viewport. With no camera, the view is the canvas in pixels. */
  render(camera?: Camera): void {
    if (this.#state !== 'closed') throw this.#misuse('render');
    const { gl } = this.#renderer;
    const { textures, textureCount } = this.#records;
    if (this.count === 0 || gl.isContextLost()) return;
    for (let i = 0; i < textureCount; i++) if (!textures[i]!.owner) throw unusable(textures[i]!);
    // Asked only once, since the answer can mean waiting for the GPU.
    if (this.#depth !== 'none' && !this.#depthBufferSeen) {
      if (gl.getParameter(gl.DEPTH_BITS) === 0) throw new Error('This layer needs a target with a depth buffer.');
      this.#depthBufferSeen = true;
    }
    this.#renderer.render(this.#records, this.#batches, this.#data, this.#depth, camera);
  }

  /** Shrinks the pool to the sprites that the layer holds now. */
  trim(): void {
    const { capacity } = this;
    this.#records.trim();
    this.#batches.trim();
    if (this.capacity < capacity) this.release();
  }

  dispose(): void {
    this.#enter('disposed');
    this.#records.clear();
    this.#batches.length = 0;
    this.trim();
    this.#siblings.delete(this);
  }

  /** @internal Lets go of the GPU's copy, which is made again when needed. */
  release(): void {
    this.#data.release();
  }

  #select(frame: Frame): void {
    if (this.#state !== 'open') throw this.#misuse('draw');
    this.#records.reserve(1);
    this.#records.select(frame);
    this.#texture = frame.texture;
  }

  #enter(state: 'open' | 'closed' | 'disposed'): void {
    this.#state = state;
    this.#texture = NO_TEXTURE;
  }

  #misuse(method: string): Error {
    const when = { open: 'before end()', closed: 'outside begin() and end()', disposed: 'on a disposed layer' };
    return new Error(`layer.${method}() was called ${when[this.#state]}.`);
  }
}
