// The hot path. No function here takes or returns a fraction, which V8 would box wherever it did not inline the call.
import type { Contents } from './contents.ts';
import { COLOR, HEIGHT, HUE_SHIFT, ROTATION, STYLE, WIDTH, WORDS, X, Y, Z } from './records.ts';
import type { Sprite, SpriteArrays } from './sprite.ts';

const ALPHA_BYTE = COLOR * 4 + 3;
const HUE_STEPS = 256 / (2 * Math.PI);

const SINE_STEPS = 2048;
const SINE_STEP = (2 * Math.PI) / SINE_STEPS;
const SINES = Float32Array.from({ length: SINE_STEPS }, (_, step) => Math.sin(step * SINE_STEP));

export function writeSprite(contents: Contents, sprite: Sprite, style: number): void {
  if (contents.count === contents.records.capacity) contents.reserve(1);
  const { words, floats, bytes } = contents.records;
  const at = contents.count++ * WORDS;
  const width = sprite.frame.width * sprite.scaleX;
  const height = sprite.frame.height * sprite.scaleY;
  floats[at + X] = sprite.x;
  floats[at + Y] = sprite.y;
  floats[at + WIDTH] = sprite.flipX ? -width : width;
  floats[at + HEIGHT] = sprite.flipY ? -height : height;
  floats[at + ROTATION] = sprite.rotation;
  floats[at + Z] = sprite.z;
  words[at + COLOR] = sprite.tint | 0xff000000;
  if (sprite.alpha !== 1) bytes[at * 4 + ALPHA_BYTE] = sprite.alpha * 255;
  if (sprite.hue !== 0) {
    style |= Math.round(sprite.hue * HUE_STEPS) << HUE_SHIFT;
    contents.usesHue = true;
  }
  words[at + STYLE] = style;
  if (sprite.anchorX !== 0.5 || sprite.anchorY !== 0.5) moveToCentre(floats, at, sprite);
}

export function writeArrays(contents: Contents, sprite: Sprite, arrays: SpriteArrays, count: number): void {
  contents.reserve(count);
  const { words, floats, bytes } = contents.records;
  const { x, y, z, rotation, scaleX, scaleY, tint, alpha, hue, frame, frames } = arrays;
  const start = contents.count * WORDS;
  const signX = sprite.flipX ? -1 : 1;
  const signY = sprite.flipY ? -1 : 1;
  const anchored = sprite.anchorX !== 0.5 || sprite.anchorY !== 0.5;
  const translucent = alpha !== undefined || sprite.alpha !== 1;
  const sharedHue = hue ? 0 : Math.round(sprite.hue * HUE_STEPS) & 255;
  let current = sprite.frame;
  let style = frame ? -1 : contents.styleOf(current, sprite.blend);

  for (let i = 0, at = start; i < count; i++, at += WORDS) {
    if (frame && (style < 0 || frames![frame[i]!] !== current)) {
      current = frames![frame[i]!]!;
      if (!current) throw new RangeError(`frame[${i}] is ${frame[i]}, but there are ${frames!.length} frames.`);
      style = contents.styleOf(current, sprite.blend);
    }
    floats[at + X] = x[i]!;
    floats[at + Y] = y[i]!;
    floats[at + WIDTH] = signX * current.width * (scaleX ? scaleX[i]! : sprite.scaleX);
    floats[at + HEIGHT] = signY * current.height * (scaleY ? scaleY[i]! : sprite.scaleY);
    floats[at + ROTATION] = rotation ? rotation[i]! : sprite.rotation;
    floats[at + Z] = z ? z[i]! : sprite.z;
    words[at + COLOR] = (tint ? tint[i]! : sprite.tint) | 0xff000000;
    if (translucent) bytes[at * 4 + ALPHA_BYTE] = (alpha ? alpha[i]! : sprite.alpha) * 255;
    words[at + STYLE] = style | ((hue ? Math.round(hue[i]! * HUE_STEPS) : sharedHue) << HUE_SHIFT);
    if (anchored) moveToCentre(floats, at, sprite);
  }
  contents.count += count;
  if (hue || sharedHue) contents.usesHue = true;
}

/** Moves a record from the sprite's anchor to its centre, which saves sending the anchor. */
function moveToCentre(floats: Float32Array, at: number, sprite: Sprite): void {
  const x = (sprite.flipX ? sprite.anchorX - 0.5 : 0.5 - sprite.anchorX) * floats[at + WIDTH]!;
  const y = (sprite.flipY ? sprite.anchorY - 0.5 : 0.5 - sprite.anchorY) * floats[at + HEIGHT]!;
  // The nearest entry of a table, corrected along its slope, is within 2 in a million and far quicker than Math.sin.
  const step = Math.round(floats[at + ROTATION]! / SINE_STEP);
  const rest = floats[at + ROTATION]! - step * SINE_STEP;
  const nearSin = SINES[step & (SINE_STEPS - 1)]!;
  const nearCos = SINES[(step + SINE_STEPS / 4) & (SINE_STEPS - 1)]!;
  const sin = nearSin + nearCos * rest;
  const cos = nearCos - nearSin * rest;
  floats[at + X]! += x * cos - y * sin;
  floats[at + Y]! += x * sin + y * cos;
}
