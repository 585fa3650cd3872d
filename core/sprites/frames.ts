import { MAX_FRAMES, ROW_TEXELS } from './layout.ts';
import type { Texture } from './texture.ts';

/** A rectangle of a texture, made by `texture.frame` or `texture.grid`. */
export interface Frame {
  readonly texture: Texture;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** @internal */
  readonly id: number;
}

/** Numbers all the frames of a batcher, so that a sprite carries an id in place of four texture coordinates. */
export class FrameTable {
  readonly frames: Frame[] = [];
  /** Left, top, right and bottom of each frame, from 0 to 1, as the bits of floats. */
  words = new Int32Array(ROW_TEXELS * 4);
  changed = false;
  readonly #freeIds: number[] = [];

  add(texture: Texture, x: number, y: number, width: number, height: number): Frame {
    const id = this.#freeIds.pop() ?? this.frames.length;
    if (id === MAX_FRAMES) {
      throw new RangeError(`A batcher holds at most ${MAX_FRAMES} frames. Dispose of unused textures.`);
    }
    if (id * 4 === this.words.length) {
      const full = this.words;
      this.words = new Int32Array(full.length * 2);
      this.words.set(full);
    }
    const edges = [x / texture.width, y / texture.height, (x + width) / texture.width, (y + height) / texture.height];
    new Float32Array(this.words.buffer).set(edges, id * 4);
    this.changed = true;
    return (this.frames[id] = { texture, x, y, width, height, id });
  }

  remove(frame: Frame): void {
    this.#freeIds.push(frame.id);
  }
}
