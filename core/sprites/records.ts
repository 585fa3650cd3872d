// The hot path. No function here takes or returns a fraction, which V8 would box wherever it did not inline the call.
import type { Blend, Sprite, SpriteArrays } from './sprite.ts';
import { atLeast, notOneOf, withHeadroom } from './support.ts';
import { unusable, type Frame, type Library, type Texture } from './texture.ts';

/** A sprite is two texels of four words: its record, and its details. */
export const WORDS = 4;
/** Texels in a row of a data texture. Records and details side by side are as wide as every device allows. */
export const ROW = 1024;

// The record is what differs between most sprites.
/** Floats: where the frame's pivot is. */
export const X = 0;
export const Y = 1;
/** From the lowest bit: the frame's id (13), add (1), the angle (18). Read whole, it is 2³² to a turn. */
const POSE = 2;
/** 0xAARRGGBB. */
export const COLOR = 3;
const ALPHA_BYTE = 15;

export const ID_BITS = 13;
export const ID_MASK = 0x1fff;
export const ADD = 0x2000;
export const ANGLE_SHIFT = 14;
/** To a radian: 2¹⁸ / 2π. */
const ANGLE_STEPS = 41721.51340188181;
/** Whole turns and half a step, so that truncating rounds an angle of either sign. */
const ROUND_ANGLE = 1099511627776.5;

// The details are what sprites often share. The last that were written stand for all later sprites too.
/** Floats, negative where the picture is mirrored. */
export const SCALE_X = 0;
export const SCALE_Y = 1;
export const Z = 2;
/** From the lowest bit: the rest of the frame's id (5), multiply (1), and in the top byte the hue. */
const STYLE = 3;

export const HIGH_ID_MASK = 31;
const MULTIPLY = 32;
export const HUE_SHIFT = 24;
/** To a radian. */
const HUE_STEPS = 256 / (2 * Math.PI);

/** How many sprites `addMany` writes at a time. */
const CHUNK = 512;
/** Masking an offset with this changes nothing, but lets V8 drop its overflow checks on the fields. */
const OFFSET_MASK = 0x1fffffff;

/** A layer's sprites, in pools of whole rows, with a summary of what they use that spares most layers a second pass. */
export class Records {
  count = 0;
  capacity = 0;
  words = new Int32Array(0);
  floats = new Float32Array(0);
  /** Stores an alpha rounded and clamped in one step. */
  bytes = new Uint8ClampedArray(0);

  /** How many sprites have their details written out. */
  detailed = 0;
  detailWords = new Int32Array(0);
  detailFloats = new Float32Array(0);
  /** Whether the last details are those of a plain sprite, so that another needs none. */
  endsPlain = false;

  /** The first `textureCount` are in use. The rest are left over: emptying an array would free its storage. */
  readonly textures: Texture[] = [];
  textureCount = 0;
  usesHue = false;
  usesMultiply = false;
  usesOtherBlends = false;
  /** Whether the GPU has yet to see the sprites. */
  changed = false;

  readonly library: Library;
  /** The bits of the selected blend, for the pose and for the style. */
  addBit = 0;
  multiplyBit = 0;
  /** By texture id. An entry counts only if `textures` agrees, so it never needs clearing. */
  #textureIndex = new Int32Array(0);

  constructor(library: Library) {
    this.library = library;
  }

  clear(): void {
    this.count = this.detailed = this.textureCount = 0;
    this.endsPlain = this.usesHue = this.usesMultiply = this.usesOtherBlends = false;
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
    this.addBit = blend === 'add' ? ADD : 0;
    this.multiplyBit = blend === 'multiply' ? MULTIPLY : 0;
    if (this.multiplyBit) this.endsPlain = false;

    const index = this.#textureIndex[texture.id] ?? this.textureCount;
    if (index < this.textureCount && this.textures[index] === texture) return;
    this.#textureIndex = atLeast(this.#textureIndex, texture.id + 1);
    this.#textureIndex[texture.id] = this.textureCount;
    this.textures[this.textureCount++] = texture;
  }

  /** Needs `reserve` and `select` first. */
  add(sprite: Sprite): void {
    const { count, words, floats } = this;
    const at = (count * WORDS) & OFFSET_MASK;
    // Every field is read before anything is written, which measures quicker than taking turns.
    const { frame, x, y, rotation, tint, alpha } = sprite;
    const plain = isPlain(sprite);
    const pose = ((rotation * ANGLE_STEPS + ROUND_ANGLE) << ANGLE_SHIFT) | this.addBit | (frame.id & ID_MASK);
    // The pose cannot hold an angle that is not finite, so such an angle spoils x, which hides the sprite.
    floats[at + X] = x + (rotation - rotation);
    floats[at + Y] = y;
    words[at + POSE] = pose;
    words[at + COLOR] = tint | 0xff000000;
    if (alpha !== 1) this.bytes[at * 4 + ALPHA_BYTE] = alpha * 255;
    if (!plain || !this.endsPlain) {
      this.#addDetails(sprite, frame);
      this.endsPlain = plain && !this.multiplyBit;
    }
    if (isOffPivot(sprite)) this.#moveToPivot(count, sprite, frame);
    this.count = count + 1;
  }

  /** One tight loop writes what most games vary, and each rarer array gets a pass of its own. */
  addMany(sprite: Sprite, arrays: SpriteArrays, count: number): void {
    checkArrays(arrays, count);
    if (count === 0) return;
    this.reserve(count);
    const first = this.count;
    const { alpha, z, scaleX, scaleY, hue } = arrays;

    knownPoses.fill(0, 0, knownEnd);
    knownEnd = 0;
    let idsAreLong = false;
    for (let start = 0; start < count; start += CHUNK) {
      const end = Math.min(start + CHUNK, count);
      for (let i = fillChunk(sprite, arrays, start, end); i < end; i = fillChunk(sprite, arrays, i, end)) {
        const frame = frameAt(sprite, arrays, i);
        const index = arrays.frame ? arrays.frame[i]! : 0;
        this.select(frame, sprite.blend);
        knownPoses[index] = (this.addBit | (frame.id & ID_MASK)) + 1;
        knownEnd = Math.max(knownEnd, index + 1);
        idsAreLong ||= frame.id > ID_MASK;
      }
      this.words.set(chunkWords, (first + start) * WORDS);
    }
    if (alpha) writeAlphas(this, alpha, count);

    this.#addDetails(sprite, frameAt(sprite, arrays, 0));
    this.endsPlain = false;
    if (z || scaleX || scaleY || hue || idsAreLong) this.repeatDetails(first + count);
    if (z) writeDetail(this, Z, z, 1, count);
    if (scaleX) writeDetail(this, SCALE_X, scaleX, sprite.flipX ? -1 : 1, count);
    if (scaleY) writeDetail(this, SCALE_Y, scaleY, sprite.flipY ? -1 : 1, count);
    if (hue || idsAreLong) this.#writeStyles(sprite, arrays, count);
    if (isOffPivot(sprite))
      for (let i = 0; i < count; i++) this.#moveToPivot(first + i, sprite, frameAt(sprite, arrays, i));
    this.count += count;
  }

  /** Writes out the last details for each sprite before `end`. */
  repeatDetails(end: number): void {
    const { detailWords: words } = this;
    const start = (this.detailed - 1) * WORDS;
    // Doubles the run each time.
    for (let done = WORDS; start + done < end * WORDS; done *= 2) {
      words.copyWithin(start + done, start, Math.min(start + done, end * WORDS - done));
    }
    this.detailed = end;
  }

  /** Where a sprite's details are. */
  detailsAt(sprite: number): number {
    return Math.min(sprite, this.detailed - 1) * WORDS;
  }

  frameOf(sprite: number): Frame {
    const high = this.detailWords[this.detailsAt(sprite) + STYLE]! & HIGH_ID_MASK;
    return this.library.frames[(high << ID_BITS) | (this.words[sprite * WORDS + POSE]! & ID_MASK)]!;
  }

  multiplies(sprite: number): boolean {
    return (this.detailWords[this.detailsAt(sprite) + STYLE]! & MULTIPLY) !== 0;
  }

  /** The cosine and the sine of a sprite's angle, valid until the next call. */
  axisOf(sprite: number): Float64Array {
    // The nearest entry of a table, corrected along its slope, is within 2 in a million and far quicker than Math.sin.
    const angle = this.words[sprite * WORDS + POSE]! >>> ANGLE_SHIFT;
    const step = (angle + (1 << (SINE_SHIFT - 1))) >> SINE_SHIFT;
    const rest = (angle - (step << SINE_SHIFT)) * (1 / ANGLE_STEPS);
    const sin = SINES[step & (SINE_STEPS - 1)]!;
    const cos = SINES[(step + SINE_STEPS / 4) & (SINE_STEPS - 1)]!;
    axis[0] = cos - sin * rest;
    axis[1] = sin + cos * rest;
    return axis;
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

  /** Writes the details of the next sprite. */
  #addDetails(sprite: Sprite, frame: Frame): void {
    const { count, detailFloats: floats } = this;
    const { scaleX, scaleY, z, hue } = sprite;
    if (this.detailed < count) this.repeatDetails(count);
    const at = (count * WORDS) & OFFSET_MASK;
    let style = (frame.id >> ID_BITS) | this.multiplyBit;
    if (hue !== 0) {
      style |= Math.round(hue * HUE_STEPS) << HUE_SHIFT;
      this.usesHue = true;
    }
    floats[at + SCALE_X] = sprite.flipX ? -scaleX : scaleX;
    floats[at + SCALE_Y] = sprite.flipY ? -scaleY : scaleY;
    floats[at + Z] = z;
    this.detailWords[at + STYLE] = style;
    this.detailed = count + 1;
  }

  #writeStyles(sprite: Sprite, arrays: SpriteArrays, count: number): void {
    if (arrays.hue) this.usesHue = true;
    for (let i = 0; i < count; i++) {
      const hue = Math.round((arrays.hue ? arrays.hue[i]! : sprite.hue) * HUE_STEPS);
      const style = (hue << HUE_SHIFT) | this.multiplyBit | (frameAt(sprite, arrays, i).id >> ID_BITS);
      this.detailWords[(this.count + i) * WORDS + STYLE] = style;
    }
  }

  /** Moves a record from the sprite's anchor to where its frame's pivot falls, which saves sending the anchor. */
  #moveToPivot(index: number, sprite: Sprite, { width, height, pivotX, pivotY }: Frame): void {
    const { floats, detailFloats } = this;
    const anchored = sprite.anchorX !== 0.5 || sprite.anchorY !== 0.5;
    const anchorX = anchored ? sprite.anchorX : pivotX;
    const anchorY = anchored ? sprite.anchorY : pivotY;
    const details = this.detailsAt(index);
    const x = (pivotX - (sprite.flipX ? 1 - anchorX : anchorX)) * width * detailFloats[details + SCALE_X]!;
    const y = (pivotY - (sprite.flipY ? 1 - anchorY : anchorY)) * height * detailFloats[details + SCALE_Y]!;
    const axis = this.axisOf(index);
    floats[index * WORDS + X]! += x * axis[0]! - y * axis[1]!;
    floats[index * WORDS + Y]! += x * axis[1]! + y * axis[0]!;
  }

  #resize(sprites: number): void {
    this.capacity = Math.ceil(sprites / ROW) * ROW;
    this.words = this.#moved(this.words);
    this.floats = new Float32Array(this.words.buffer);
    this.bytes = new Uint8ClampedArray(this.words.buffer);
    this.detailWords = this.#moved(this.detailWords);
    this.detailFloats = new Float32Array(this.detailWords.buffer);
  }

  #moved(words: Int32Array): Int32Array<ArrayBuffer> {
    // A chunk is copied whole, even when few of its sprites count.
    const pool = new Int32Array((this.capacity + CHUNK) * WORDS);
    pool.set(words.subarray(0, this.count * WORDS));
    return pool;
  }
}

const isPlain = (sprite: Sprite): boolean =>
  sprite.scaleX === 1 &&
  sprite.scaleY === 1 &&
  sprite.z === 0 &&
  sprite.hue === 0 &&
  sprite.flipX === false &&
  sprite.flipY === false &&
  sprite.frame.id <= ID_MASK;

const isOffPivot = (sprite: Sprite): boolean =>
  sprite.anchorX !== 0.5 || sprite.anchorY !== 0.5 || sprite.flipX !== false || sprite.flipY !== false;

const SINE_STEPS = 2048;
/** From the steps of an angle to those of the table. */
const SINE_SHIFT = 7;
const SINES = Float32Array.from({ length: SINE_STEPS }, (_, step) => Math.sin((step * 2 * Math.PI) / SINE_STEPS));
const axis = new Float64Array(2);

/** For each index into `frames` that this call to `addMany` has met, one more than its bits of the pose. */
const knownPoses = new Uint16Array(65536);
let knownEnd = 0;
// These stand in for a missing array, and are read with an index masked to 0, so that the loop need not choose.
const sharedRotation = new Float32Array(1);
const sharedTint = new Uint32Array(1);
const sharedFrame = new Uint16Array(1);
const sharedAlpha = new Uint8ClampedArray(1);

// Records are gathered here and copied to the pool. V8 knows where these arrays lie, and checks one index for all four
// fields, so each store is one instruction where a store to the pool is six.
const chunk = new Int32Array(CHUNK * WORDS + WORDS);
const chunkWords = chunk.subarray(0, CHUNK * WORDS);
const chunkX = new Float32Array(chunk.buffer, X * 4, CHUNK * WORDS);
const chunkY = new Float32Array(chunk.buffer, Y * 4, CHUNK * WORDS);
const chunkPose = new Int32Array(chunk.buffer, POSE * 4, CHUNK * WORDS);
const chunkColor = new Int32Array(chunk.buffer, COLOR * 4, CHUNK * WORDS);

/**
 * Writes records until it meets a new frame, and returns how far it came. Leaving that frame to the caller keeps calls
 * out of the loop, so that everything stays in registers.
 */
function fillChunk(sprite: Sprite, arrays: SpriteArrays, from: number, end: number): number {
  const { x, y, rotation = sharedRotation, tint = sharedTint, frame = sharedFrame } = arrays;
  const rotationMask = arrays.rotation ? -1 : 0;
  const tintMask = arrays.tint ? -1 : 0;
  const frameMask = arrays.frame ? -1 : 0;
  sharedRotation[0] = sprite.rotation;
  sharedTint[0] = sprite.tint;
  sharedAlpha[0] = sprite.alpha * 255;
  const alpha = sharedAlpha[0] << 24;

  let i = from;
  for (; i < end; i++) {
    const known = knownPoses[frame[i & frameMask]!];
    if (!known) break;
    const at = (i & (CHUNK - 1)) * WORDS;
    const angle = rotation[i & rotationMask]!;
    chunkX[at] = x[i]! + (angle - angle);
    chunkY[at] = y[i]!;
    chunkPose[at] = ((angle * ANGLE_STEPS + ROUND_ANGLE) << ANGLE_SHIFT) | (known - 1);
    chunkColor[at] = alpha | (tint[i & tintMask]! & 0xffffff);
  }
  return i;
}

function writeAlphas({ bytes, count: first }: Records, alphas: Float32Array, count: number): void {
  for (let i = 0; i < count; i++) bytes[(first + i) * WORDS * 4 + ALPHA_BYTE] = alphas[i]! * 255;
}

function writeDetail(records: Records, field: number, values: Float32Array, sign: number, count: number): void {
  const { detailFloats, count: first } = records;
  for (let i = 0; i < count; i++) detailFloats[(first + i) * WORDS + field] = values[i]! * sign;
}

function frameAt(sprite: Sprite, { frame: indices, frames }: SpriteArrays, i: number): Frame {
  if (!indices) return sprite.frame;
  // An index that `knownPoses` cannot hold would stop the loop at the same sprite for ever.
  const frame = indices[i]! < knownPoses.length && frames![indices[i]!];
  if (!frame) throw new RangeError(`frame[${i}] is ${indices[i]}, but "frames" has no such entry.`);
  return frame;
}

const NAMES = ['x', 'y', 'z', 'rotation', 'scaleX', 'scaleY', 'tint', 'alpha', 'hue', 'frame'] as const;

function checkArrays(arrays: SpriteArrays, count: number): void {
  if (!Number.isInteger(count) || count < 0) throw new RangeError(`drawMany() cannot draw ${count} sprites.`);
  for (let i = 0; i < NAMES.length; i++) {
    const name = NAMES[i]!;
    const length = arrays[name]?.length ?? count;
    if (length < count) throw new RangeError(`drawMany() was asked for ${count} sprites, but "${name}" has ${length}.`);
  }
  if (arrays.frame && !arrays.frames) throw new TypeError('drawMany() needs "frames" for the indices in "frame".');
}
