import { atLeast } from './arrays.ts';
import { Batches } from './batches.ts';
import { notOneOf, unusable } from './errors.ts';
import type { Frame } from './frames.ts';
import { ADD, FRAME_SHIFT, MULTIPLY, SLOTS } from './layout.ts';
import { Records } from './records.ts';
import type { Renderer } from './renderer.ts';
import type { Blend } from './sprite.ts';
import type { Texture } from './texture.ts';

/** A layer's sprites, and a summary of what they use that spares most layers a second pass over them. */
export class Contents {
  readonly records: Records;
  readonly batches = new Batches();
  /** The first `textureCount` are in use. While they fit one draw, a texture's index here is its slot. */
  readonly textures: Texture[] = [];
  textureCount = 0;
  usesMultiply = false;
  usesOtherBlends = false;
  /** Whether the GPU has yet to see the records. */
  changed = false;
  readonly #owner: Renderer;
  /** By texture id. An entry counts only if `textures` agrees, so it never needs clearing. */
  #textureIndex = new Int32Array(0);

  constructor(owner: Renderer) {
    this.#owner = owner;
    this.records = new Records(owner);
  }

  clear(): void {
    this.records.count = this.textureCount = this.batches.length = 0;
    this.usesMultiply = this.usesOtherBlends = this.records.usesHue = this.records.packed = false;
    this.changed = true;
  }

  /** Notes that a frame and a blend are in use, and returns the style word for them. */
  styleOf(frame: Frame, blend: Blend): number {
    const texture = frame?.texture;
    if (!texture) throw new TypeError('A sprite needs a frame, from texture.frame() or texture.grid().');
    if (texture.owner !== this.#owner) throw unusable(texture);
    let index = this.#textureIndex[texture.id] ?? this.textureCount;
    if (index >= this.textureCount || this.textures[index] !== texture) index = this.#addTexture(texture);
    const style = (frame.id << FRAME_SHIFT) | (index % SLOTS);

    if (blend === 'multiply') {
      this.usesMultiply = true;
      return style | MULTIPLY;
    }
    this.usesOtherBlends = true;
    if (blend === 'normal') return style;
    if (blend === 'add') return style | ADD;
    throw notOneOf('blend', blend, ['normal', 'add', 'multiply']);
  }

  trim(): void {
    this.records.trim();
    this.textures.length = this.textureCount;
    this.batches.trim();
  }

  #addTexture(texture: Texture): number {
    this.#textureIndex = atLeast(this.#textureIndex, texture.id + 1);
    this.#textureIndex[texture.id] = this.textureCount;
    this.textures[this.textureCount] = texture;
    return this.textureCount++;
  }
}
