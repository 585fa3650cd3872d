// The hot path. No function here takes or returns a fraction, which V8 would box wherever it did not inline the call.
import { ANGLE_MASK, ANGLE_SHIFT, axisAt, HALF_STEP, TURN } from './angle.ts';
import { MULTIPLY, ODD_ANCHOR, type Sprite } from './sprite.ts';
import { atLeast, withHeadroom } from './support.ts';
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
/** The angle (18 bits), over the sprite's style. */
export const POSE = 6;
/** The frame's id (18 bits), over the sprite's anchor. */
export const SHAPE = 7;
export const ID_SHIFT = 14;

/** From a record's index to its first byte. */
const RECORD_SHIFT = 5;
/** Masking an offset with this changes nothing, but lets V8 drop its overflow checks on the fields. */
const OFFSET_MASK = 0x3fffffff;

/** A layer's sprites, in a pool of whole rows, with a summary of what they use that spares most layers a second pass. */
export class Records {
  count = 0;
  capacity = 0;
  words = new Int32Array(0);
  floats = new Float32Array(0);
  /** Writes both kinds of word, and so V8 looks up one buffer and not two. */
  #view = new DataView(this.words.buffer);

  /** The first `textureCount` are in use. The rest are left over: emptying an array would free its storage. */
  readonly textures: Texture[] = [];
  textureCount = 0;
  /** Every bit that is set in any sprite's style. */
  styles = 0;
  /** Whether the GPU has yet to see the sprites. */
  changed = false;

  readonly library: Library;
  /** By texture id. An entry counts only if `textures` agrees, so it never needs clearing. */
  #textureIndex = new Int32Array(0);

  constructor(library: Library) {
    this.library = library;
  }

  clear(): void {
    this.count = this.textureCount = this.styles = 0;
    this.changed = true;
  }

  /** Checks and notes the texture of the sprites that follow. */
  select(frame: Frame): void {
    const texture = frame?.texture;
    if (!texture) throw new TypeError('A sprite needs a frame, from texture.frame() or texture.grid().');
    if (texture.owner !== this.library) throw unusable(texture);
    const index = this.#textureIndex[texture.id] ?? this.textureCount;
    if (index < this.textureCount && this.textures[index] === texture) return;
    this.#textureIndex = atLeast(this.#textureIndex, texture.id + 1);
    this.#textureIndex[texture.id] = this.textureCount;
    this.textures[this.textureCount++] = texture;
  }

  /** Needs `reserve` and `select` first. V8 inlines it only while its bytecode is under 460 bytes. */
  add(sprite: Sprite): void {
    const { count } = this;
    const view = this.#view;
    const at = (count << RECORD_SHIFT) & OFFSET_MASK;
    // Every field is read before anything is written, which measures quicker than taking turns.
    const { x, y, z, rotation, scaleX, scaleY, tint, alpha, packedStyle: style } = sprite;
    const shape = (sprite.frame.id << ID_SHIFT) | sprite.packedAnchor;
    const opacity = alpha >= 1 ? 255 : alpha > 0 ? alpha * 255 + 0.5 : 0;
    this.styles |= style;
    this.count = count + 1;
    // The pose cannot hold an angle that is not finite, so such an angle spoils x, which hides the sprite.
    view.setFloat32(at + X * 4, x + (rotation - rotation), true);
    view.setFloat32(at + Y * 4, y, true);
    view.setFloat32(at + SCALE_X * 4, scaleX, true);
    view.setFloat32(at + SCALE_Y * 4, scaleY, true);
    view.setFloat32(at + Z * 4, z, true);
    view.setInt32(at + COLOR * 4, (opacity << 24) | (tint & 0xffffff), true);
    view.setInt32(at + POSE * 4, ((((rotation * TURN) | 0) + HALF_STEP) & ANGLE_MASK) | style, true);
    view.setInt32(at + SHAPE * 4, shape, true);
    if (style & ODD_ANCHOR) this.moveToPivot(count, sprite);
  }

  /** For an anchor that a record cannot hold: places the record by its frame's pivot, where the anchor puts that. */
  moveToPivot(index: number, sprite: Sprite): void {
    const { words, floats } = this;
    const at = index * WORDS;
    const { width, height, pivotX, pivotY } = this.frameOf(index);
    const x = (pivotX - sprite.exactAnchorX) * width * floats[at + SCALE_X]!;
    const y = (pivotY - sprite.exactAnchorY) * height * floats[at + SCALE_Y]!;
    const axis = axisAt(words[at + POSE]! >>> ANGLE_SHIFT);
    floats[at + X]! += x * axis[0]! - y * axis[1]!;
    floats[at + Y]! += x * axis[1]! + y * axis[0]!;
  }

  frameOf(index: number): Frame {
    return this.library.frames[this.words[index * WORDS + SHAPE]! >>> ID_SHIFT]!;
  }

  multiplies(index: number): boolean {
    return (this.words[index * WORDS + POSE]! & MULTIPLY) !== 0;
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
    this.#view = new DataView(words.buffer);
  }
}
