// One tight loop writes what most games vary, and each rarer array gets a pass of its own. A loop with no calls in it
// keeps everything in registers, and is more than twice as quick as one that does it all.
import type { Contents } from './contents.ts';
import {
  ALPHA_BYTE,
  COLOR,
  HEIGHT,
  HUE_SHIFT,
  HUE_STEPS,
  OFFSET_MASK,
  PACKED_WORDS,
  ROTATION,
  STYLE,
  WIDTH,
  WORDS,
  X,
  Y,
  Z,
} from './layout.ts';
import type { Records } from './records.ts';
import type { Sprite, SpriteArrays } from './sprite.ts';

export function writeArrays(contents: Contents, sprite: Sprite, arrays: SpriteArrays, count: number): void {
  check(arrays, count);
  if (count === 0) return;
  const { records } = contents;
  const first = records.count;
  records.reserve(count);
  // The first record shows the others what they share. Nothing counts until all are written, in case one is refused.
  records.add(sprite, arrays.frame ? 0 : contents.styleOf(sprite.frame, sprite.blend));
  records.count = first;
  const resized = arrays.frame || arrays.scaleX || arrays.scaleY;
  const anchored = sprite.anchorX !== 0.5 || sprite.anchorY !== 0.5;
  records.packed = first === 0 && records.worthPacking && !(resized || anchored || arrays.z || arrays.hue);
  if (!records.packed) repeatFirst(records, count);
  writeCommon(records, sprite, arrays, count);
  if (arrays.z) writeDepths(records, arrays.z, count);
  if (resized) writeSizes(contents, sprite, arrays, count);
  if (anchored) moveToCentres(records, sprite, count);
  if (arrays.alpha) writeAlphas(records, arrays.alpha, count);
  if (arrays.hue) writeHues(records, arrays.hue, count);
  records.count += count;
}

/** Copies the first new record to the others, doubling the run each time. */
function repeatFirst({ words, count: first }: Records, count: number): void {
  const start = first * WORDS;
  const end = start + count * WORDS;
  for (let done = WORDS; start + done < end; done *= 2) {
    words.copyWithin(start + done, start, Math.min(start + done, end - done));
  }
}

// These stand in for a missing array, and are read with an index masked to 0, so that the loop has no branches.
const sharedRotation = new Float32Array(1);
const sharedTint = new Uint32Array(1);

function writeCommon(records: Records, sprite: Sprite, arrays: SpriteArrays, count: number): void {
  const { words, floats } = records;
  const { x, y, rotation = sharedRotation, tint = sharedTint } = arrays;
  const rotationMask = arrays.rotation ? -1 : 0;
  const tintMask = arrays.tint ? -1 : 0;
  const start = records.count * WORDS;
  const stride = records.packed ? PACKED_WORDS : WORDS;
  const alpha = words[start + COLOR]! >> 24;
  sharedRotation[0] = sprite.rotation;
  sharedTint[0] = sprite.tint;
  for (let i = 0, next = start; i < count; i++, next += stride) {
    const at = next & OFFSET_MASK;
    floats[at + X] = x[i]!;
    floats[at + Y] = y[i]!;
    floats[at + ROTATION] = rotation[i & rotationMask]!;
    words[at + COLOR] = (alpha << 24) | (tint[i & tintMask]! & 0xffffff);
  }
}

function writeDepths({ floats, count: first }: Records, z: Float32Array, count: number): void {
  for (let i = 0; i < count; i++) floats[(first + i) * WORDS + Z] = z[i]!;
}

function writeSizes(contents: Contents, sprite: Sprite, arrays: SpriteArrays, count: number): void {
  const { words, floats } = contents.records;
  const { scaleX, scaleY, frame: indices, frames } = arrays;
  const signX = sprite.flipX ? -1 : 1;
  const signY = sprite.flipY ? -1 : 1;
  for (let i = 0; i < count; i++) {
    const at = (contents.records.count + i) * WORDS;
    const frame = indices ? frames![indices[i]!]! : sprite.frame;
    if (!frame) throw new RangeError(`frame[${i}] is ${indices![i]}, but "frames" has no such entry.`);
    if (indices) words[at + STYLE]! |= contents.styleOf(frame, sprite.blend);
    floats[at + WIDTH] = signX * frame.width * (scaleX ? scaleX[i]! : sprite.scaleX);
    floats[at + HEIGHT] = signY * frame.height * (scaleY ? scaleY[i]! : sprite.scaleY);
  }
}

function writeAlphas({ bytes, packed, count: first }: Records, alphas: Float32Array, count: number): void {
  const stride = packed ? PACKED_WORDS : WORDS;
  for (let i = 0; i < count; i++) bytes[(first + i) * stride * 4 + ALPHA_BYTE] = alphas[i]! * 255;
}

function writeHues(records: Records, hues: Float32Array, count: number): void {
  const { words, count: first } = records;
  records.usesHue = true;
  for (let i = 0; i < count; i++) {
    const at = (first + i) * WORDS + STYLE;
    words[at] = (words[at]! & 0xffffff) | (Math.round(hues[i]! * HUE_STEPS) << HUE_SHIFT);
  }
}

function moveToCentres(records: Records, sprite: Sprite, count: number): void {
  for (let i = 0; i < count; i++) records.moveToCentre((records.count + i) * WORDS, sprite);
}

const NAMES = ['x', 'y', 'z', 'rotation', 'scaleX', 'scaleY', 'tint', 'alpha', 'hue', 'frame'] as const;

function check(arrays: SpriteArrays, count: number): void {
  if (!Number.isInteger(count) || count < 0) throw new RangeError(`drawMany() cannot draw ${count} sprites.`);
  for (let i = 0; i < NAMES.length; i++) {
    const name = NAMES[i]!;
    const length = arrays[name]?.length ?? count;
    if (length < count) throw new RangeError(`drawMany() was asked for ${count} sprites, but "${name}" has ${length}.`);
  }
  if (arrays.frame && !arrays.frames) throw new TypeError('drawMany() needs "frames" for the indices in "frame".');
}
