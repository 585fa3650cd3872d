// The hot path. No function here takes or returns a fraction, which V8 would box wherever it did not inline the call.
import { ANGLE_SHIFT, ANGLE_STEPS, axisAt, ROUND } from './angle.ts';
import type { Blend, Sprite } from './sprite.ts';
import { atLeast, notOneOf, withHeadroom } from './support.ts';
import { unusable, type Frame, type Library, type Texture } from './texture.ts';

/** A sprite's record is eight words, which the vertex shader reads as two texels. */
export const WORDS = 8;
/** Records in a row of their texture, which is then as wide as every device allows. */
export const ROW = 1024;
/** How many records `drawMany` copies at a time. */
export const CHUNK = 256;

// Five are floats.
export const X = 0;
export const Y = 1;
export const SCALE_X = 2;
export const SCALE_Y = 3;
export const Z = 4;
/** 0xAARRGGBB. */
export const COLOR = 5;
export const ALPHA_BYTE = 23;
/** From the lowest bit: the low 14 bits of the frame's id, and the angle (18). */
export const POSE = 6;
export const ID_BITS = 14;
export const ID_MASK = 0x3fff;
/** From the lowest bit: the rest of the frame's id (4), flags (6), the anchor's x and y (7 each), and the hue (8). */
export const STYLE = 7;
export const HIGH_ID_MASK = 15;
export const ADD = 16;
const MULTIPLY = 32;
export const FLIP_X = 64;
export const FLIP_Y = 128;
export const AT_PIVOT = 256;
export const ANCHOR_X_SHIFT = 10;
export const ANCHOR_Y_SHIFT = 17;
export const ANCHOR_MASK = 127;
/** To the frame's width or height. */
export const ANCHOR_STEPS = 64;
export const HUE_SHIFT = 24;
/** To a radian: 256 / 2π. */
export const HUE_STEPS = 40.74366543152521;

/** Masking an offset with this changes nothing, but lets V8 drop its overflow checks on the fields. */
const OFFSET_MASK = 0xfffffff;

/** A layer's sprites, in a pool of whole rows, with a summary of what they use that spares most layers a second pass. */
export class Records {
  count = 0;
  capacity = 0;
  words = new Int32Array(0);
  floats = new Float32Array(0);
  /** Stores an alpha rounded and clamped in one step. */
  bytes = new Uint8ClampedArray(0);

  /** The first `textureCount` are in use. The rest are left over: emptying an array would free its storage. */
  readonly textures: Texture[] = [];
  textureCount = 0;
  /** Every bit that is set in any sprite's style. */
  styles = 0;
  usesMultiply = false;
  usesOtherBlends = false;
  /** Whether the GPU has yet to see the sprites. */
  changed = false;

  readonly library: Library;
  #blendFlag = 0;
  /** By texture id. An entry counts only if `textures` agrees, so it never needs clearing. */
  #textureIndex = new Int32Array(0);

  constructor(library: Library) {
    this.library = library;
  }

  clear(): void {
    this.count = this.textureCount = this.styles = 0;
    this.usesMultiply = this.usesOtherBlends = false;
    this.changed = true;
  }

  /** Checks and notes the texture and the blend of the sprites that follow. */
  select(frame: Frame, blend: Blend): void {
    const texture = frame?.texture;
    if (!texture) throw new TypeError('A sprite needs a frame, from texture.frame() or texture.grid().');
    if (texture.owner !== this.library) throw unusable(texture);
    if (blend === 'normal' || blend === 'add') this.usesOtherBlends = true;
    else if (blend === 'multiply') this.usesMultiply = true;
    else throw notOneOf('blend', blend, ['normal', 'add', 'multiply']);
    this.#blendFlag = blend === 'add' ? ADD : blend === 'multiply' ? MULTIPLY : 0;

    const index = this.#textureIndex[texture.id] ?? this.textureCount;
    if (index < this.textureCount && this.textures[index] === texture) return;
    this.#textureIndex = atLeast(this.#textureIndex, texture.id + 1);
    this.#textureIndex[texture.id] = this.textureCount;
    this.textures[this.textureCount++] = texture;
  }

  /** Needs `reserve` and `select` first. V8 inlines it only while its bytecode is under 460 bytes. */
  add(sprite: Sprite): void {
    const { count, words, floats } = this;
    const at = (count * WORDS) & OFFSET_MASK;
    // Every field is read before anything is written, which measures quicker than taking turns.
    const { x, y, z, rotation, scaleX, scaleY, tint, alpha } = sprite;
    const { id } = sprite.frame;
    const style = styleOf(sprite) | this.#blendFlag | (id >> ID_BITS);
    const isExact = anchorFits(sprite);
    // The pose cannot hold an angle that is not finite, so such an angle spoils x, which hides the sprite.
    floats[at + X] = x + (rotation - rotation);
    floats[at + Y] = y;
    floats[at + SCALE_X] = scaleX;
    floats[at + SCALE_Y] = scaleY;
    floats[at + Z] = z;
    words[at + COLOR] = tint;
    words[at + POSE] = ((rotation * ANGLE_STEPS + ROUND) << ANGLE_SHIFT) | (id & ID_MASK);
    words[at + STYLE] = style;
    this.bytes[at * 4 + ALPHA_BYTE] = alpha * 255;
    this.styles |= style;
    this.count = count + 1;
    if (!isExact) this.moveToPivot(count, sprite);
  }

  /** For an anchor that its 14 bits cannot hold: places the record by its frame's pivot, where the anchor puts that. */
  moveToPivot(index: number, sprite: Sprite): void {
    if (sprite.usePivot) return;
    const { words, floats } = this;
    const at = index * WORDS;
    const { width, height, pivotX, pivotY } = this.frameOf(index);
    const x = (pivotX - sprite.ownAnchorX) * width * floats[at + SCALE_X]!;
    const y = (pivotY - sprite.ownAnchorY) * height * floats[at + SCALE_Y]!;
    const axis = axisAt(words[at + POSE]! >>> ANGLE_SHIFT);
    floats[at + X]! += x * axis[0]! - y * axis[1]!;
    floats[at + Y]! += x * axis[1]! + y * axis[0]!;
    words[at + STYLE]! |= AT_PIVOT;
  }

  frameOf(index: number): Frame {
    const high = this.words[index * WORDS + STYLE]! & HIGH_ID_MASK;
    return this.library.frames[(high << ID_BITS) | (this.words[index * WORDS + POSE]! & ID_MASK)]!;
  }

  multiplies(index: number): boolean {
    return (this.words[index * WORDS + STYLE]! & MULTIPLY) !== 0;
  }

  /** Makes room for `extra` more sprites. */
  reserve(extra: number): void {
    const needed = this.count + extra;
    if (needed <= this.capacity) return;
    const most = this.library.maxTextureSize * ROW;
    if (needed > most) throw new RangeError(`A layer holds at most ${most} sprites on this device, not ${needed}.`);
    this.#resize(Math.min(withHeadroom(needed), most));
  }

  trim(): void {
    this.textures.length = this.textureCount;
    if (this.capacity - this.count >= ROW) this.#resize(this.count);
  }

  #resize(sprites: number): void {
    this.capacity = Math.ceil(sprites / ROW) * ROW;
    // A chunk is copied whole, even when few of its sprites count.
    const words = new Int32Array((this.capacity + CHUNK) * WORDS);
    words.set(this.words.subarray(0, this.count * WORDS));
    this.words = words;
    this.floats = new Float32Array(words.buffer);
    this.bytes = new Uint8ClampedArray(words.buffer);
  }
}

const styleOf = (sprite: Sprite): number =>
  (+!!sprite.flipX * FLIP_X) |
  (+!!sprite.flipY * FLIP_Y) |
  (+!!sprite.usePivot * AT_PIVOT) |
  (((sprite.ownAnchorX * ANCHOR_STEPS) & ANCHOR_MASK) << ANCHOR_X_SHIFT) |
  (((sprite.ownAnchorY * ANCHOR_STEPS) & ANCHOR_MASK) << ANCHOR_Y_SHIFT) |
  ((sprite.hue * HUE_STEPS + ROUND) << HUE_SHIFT);

export function anchorFits(sprite: Sprite): boolean {
  const x = sprite.ownAnchorX * ANCHOR_STEPS;
  const y = sprite.ownAnchorY * ANCHOR_STEPS;
  return x === (x & ANCHOR_MASK) && y === (y & ANCHOR_MASK);
}
