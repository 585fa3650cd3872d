// One tight loop writes what most games vary, and each rarer array gets a pass of its own. A loop with no calls in it
// keeps everything in registers, and is more than twice as quick as one that does it all.
import type { Contents } from './contents.ts';
import {
  ALPHA_BYTE,
  COLOR,
  HEIGHT,
  HUE_SHIFT,
  HUE_STEPS,
  ROTATION,
  STYLE,
  WIDTH,
  WORDS,
  X,
  Y,
  Z,
  INDEX_MASK,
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
  writeCommon(records, first, arrays, count);
  if (arrays.frame || arrays.scaleX || arrays.scaleY) writeSizes(contents, sprite, arrays, count);
  if (arrays.alpha) writeAlphas(records, first, arrays.alpha, count);
  if (arrays.hue) writeHues(records, first, arrays.hue, count);
  if (sprite.anchorX !== 0.5 || sprite.anchorY !== 0.5) moveToCentres(records, first, sprite, count);
  if (arrays.hue) records.usesHue = true;
  records.count += count;
}

function writeCommon({ words, floats }: Records, first: number, arrays: SpriteArrays, count: number): void {
  const { x, y, z, rotation, tint } = arrays;
  // As words, so that they need no converting.
  const width = words[first * WORDS + WIDTH]!;
  const height = words[first * WORDS + HEIGHT]!;
  const sharedRotation = words[first * WORDS + ROTATION]!;
  const sharedZ = words[first * WORDS + Z]!;
  const color = words[first * WORDS + COLOR]!;
  const style = words[first * WORDS + STYLE]!;
  for (let i = 0; i < count; i++) {
    const at = ((first + i) & INDEX_MASK) * WORDS;
    floats[at + X] = x[i]!;
    floats[at + Y] = y[i]!;
    words[at + WIDTH] = width;
    words[at + HEIGHT] = height;
    if (rotation) floats[at + ROTATION] = rotation[i]!;
    else words[at + ROTATION] = sharedRotation;
    if (z) floats[at + Z] = z[i]!;
    else words[at + Z] = sharedZ;
    words[at + COLOR] = tint ? (color & 0xff000000) | (tint[i]! & 0xffffff) : color;
    words[at + STYLE] = style;
  }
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

function writeAlphas({ bytes }: Records, first: number, alphas: Float32Array, count: number): void {
  for (let i = 0; i < count; i++) bytes[(first + i) * WORDS * 4 + ALPHA_BYTE] = alphas[i]! * 255;
}

function writeHues({ words }: Records, first: number, hues: Float32Array, count: number): void {
  for (let i = 0; i < count; i++) {
    const at = (first + i) * WORDS + STYLE;
    words[at] = (words[at]! & 0xffffff) | (Math.round(hues[i]! * HUE_STEPS) << HUE_SHIFT);
  }
}

function moveToCentres(records: Records, first: number, sprite: Sprite, count: number): void {
  for (let i = 0; i < count; i++) records.moveToCentre((first + i) * WORDS, sprite);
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
