// Writes the records of `drawMany`: copies of the sprite's own, with the arrays written over them.
import { ANGLE_MASK, HALF_STEP, TURN } from './angle.ts';
import { CHUNK, COLOR, ID_SHIFT, POSE, SCALE_X, SCALE_Y, SHAPE, WORDS, X, Y, Z, type Records } from './records.ts';
import { HUE_MASK, hueBits, ODD_ANCHOR, type Sprite, type SpriteArrays } from './sprite.ts';
import type { Frame } from './texture.ts';

// Records are gathered here and copied to the pool. V8 knows where these arrays lie, and checks one index for all the
// fields, so each store is one instruction where a store to the pool is six.
const { buffer } = new Int32Array(CHUNK * WORDS + WORDS);
const chunk = new Int32Array(buffer, 0, CHUNK * WORDS);
const chunkFloats = new Float32Array(buffer);
/** Rounds and clamps in one step. */
const chunkAlpha = new Uint8ClampedArray(buffer, COLOR * 4 + 3);
const chunkX = new Float32Array(buffer, X * 4, CHUNK * WORDS);
const chunkY = new Float32Array(buffer, Y * 4, CHUNK * WORDS);
const chunkColor = new Int32Array(buffer, COLOR * 4, CHUNK * WORDS);
const chunkPose = new Int32Array(buffer, POSE * 4, CHUNK * WORDS);
const chunkShape = new Int32Array(buffer, SHAPE * 4, CHUNK * WORDS);

/** For each index into `frames` that this call has met, one more than the frame's id. */
const knownIds = new Int32Array(65536);
let knownEnd = 0;

// These stand in for a missing array, and are read with an index masked to 0, so that the loop need not choose.
const sharedRotation = new Float32Array(1);
const sharedTint = new Uint32Array(1);
const sharedFrame = new Uint16Array(1);

/** One tight loop writes what most games vary, and each rarer array gets a pass of its own. */
export function addArrays(records: Records, sprite: Sprite, arrays: SpriteArrays, count: number): void {
  checkArrays(arrays, count);
  if (count === 0) return;
  const first = records.count;
  const { z, scaleX, scaleY, alpha, hue } = arrays;
  records.reserve(count);
  records.select(frameAt(sprite, arrays, 0));
  copyToChunk(records, sprite, count);

  knownIds.fill(0, 0, knownEnd);
  knownEnd = 0;
  for (let start = 0; start < count; start += CHUNK) {
    const end = Math.min(start + CHUNK, count);
    for (let i = writeCommon(sprite, arrays, start, end); i < end; i = writeCommon(sprite, arrays, i, end)) {
      const frame = frameAt(sprite, arrays, i);
      const index = arrays.frame ? arrays.frame[i]! : 0;
      records.select(frame);
      knownIds[index] = frame.id + 1;
      knownEnd = Math.max(knownEnd, index + 1);
    }
    if (z) writeFloats(Z, z, start, end);
    if (scaleX) writeFloats(SCALE_X, scaleX, start, end);
    if (scaleY) writeFloats(SCALE_Y, scaleY, start, end);
    if (alpha) writeAlphas(alpha, start, end);
    if (hue) writeHues(hue, start, end);
    records.words.set(chunk, (first + start) * WORDS);
  }
  if (hue) records.styles |= HUE_MASK;
  if (sprite.packedStyle & ODD_ANCHOR) for (let i = 0; i < count; i++) records.moveToPivot(first + i, sprite);
  records.count += count;
}

/** Fills the chunk with the sprite's own record. */
function copyToChunk(records: Records, sprite: Sprite, count: number): void {
  records.add(sprite);
  const at = --records.count * WORDS;
  for (let word = 0; word < WORDS; word++) chunk[word] = records.words[at + word]!;
  for (let done = 1; done < Math.min(count, CHUNK); done *= 2) chunk.copyWithin(done * WORDS, 0, done * WORDS);
  sharedRotation[0] = sprite.rotation;
  sharedTint[0] = sprite.tint;
}

/**
 * Writes records until it meets a new frame, and returns how far it came. Leaving that frame to the caller keeps calls
 * out of the loop, so that everything stays in registers.
 */
function writeCommon(sprite: Sprite, arrays: SpriteArrays, from: number, end: number): number {
  const { x, y, rotation = sharedRotation, tint = sharedTint, frame = sharedFrame } = arrays;
  const rotationMask = arrays.rotation ? -1 : 0;
  const tintMask = arrays.tint ? -1 : 0;
  const frameMask = arrays.frame ? -1 : 0;
  const alpha = chunkColor[0]! & 0xff000000;
  const { packedStyle: style, packedAnchor: anchor } = sprite;

  let i = from;
  for (; i < end; i++) {
    const known = knownIds[frame[i & frameMask]!];
    if (!known) break;
    const at = (i & (CHUNK - 1)) * WORDS;
    const angle = rotation[i & rotationMask]!;
    chunkX[at] = x[i]! + (angle - angle);
    chunkY[at] = y[i]!;
    chunkColor[at] = alpha | (tint[i & tintMask]! & 0xffffff);
    chunkPose[at] = ((((angle * TURN) | 0) + HALF_STEP) & ANGLE_MASK) | style;
    chunkShape[at] = ((known - 1) << ID_SHIFT) | anchor;
  }
  return i;
}

function writeFloats(field: number, values: Float32Array, start: number, end: number): void {
  for (let i = start; i < end; i++) chunkFloats[(i & (CHUNK - 1)) * WORDS + field] = values[i]!;
}

function writeAlphas(alphas: Float32Array, start: number, end: number): void {
  for (let i = start; i < end; i++) chunkAlpha[(i & (CHUNK - 1)) * WORDS * 4] = alphas[i]! * 255;
}

function writeHues(hues: Float32Array, start: number, end: number): void {
  for (let i = start; i < end; i++) {
    const at = (i & (CHUNK - 1)) * WORDS;
    chunkPose[at] = (chunkPose[at]! & ~HUE_MASK) | hueBits((hues[i]! * TURN) >>> 23);
  }
}

function frameAt(sprite: Sprite, { frame: indices, frames }: SpriteArrays, i: number): Frame {
  if (!indices) return sprite.frame;
  // An index that `knownIds` cannot hold would stop the loop at the same sprite for ever.
  const frame = indices[i]! < knownIds.length && frames![indices[i]!];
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
