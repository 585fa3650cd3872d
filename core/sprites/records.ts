import { withHeadroom } from './arrays.ts';
import {
  ALPHA_BYTE,
  COLOR,
  HEIGHT,
  HUE_SHIFT,
  HUE_STEPS,
  OFFSET_MASK,
  PACKED_WORDS,
  ROTATION,
  ROW_SPRITES,
  STYLE,
  WIDTH,
  WORDS,
  X,
  Y,
  Z,
} from './layout.ts';
import type { Sprite } from './sprite.ts';

const SINE_STEPS = 2048;
const SINE_STEP = (2 * Math.PI) / SINE_STEPS;
const SINES = Float32Array.from({ length: SINE_STEPS }, (_, step) => Math.sin(step * SINE_STEP));

/**
 * A growing pool of records, in whole rows so that it uploads in one call. This is the hot path: no method takes or
 * returns a fraction, which V8 would box wherever it did not inline the call.
 */
export class Records {
  count = 0;
  usesHue = false;
  /** Whether the records all share the first one's first texel, which halves what is written and sent. */
  packed = false;
  /** Packing is wasted on a layer that has had to undo it before. */
  worthPacking = true;
  capacity = 0;
  words = new Int32Array(0);
  floats = new Float32Array(0);
  /** Stores an alpha rounded and clamped in one step. */
  bytes = new Uint8ClampedArray(0);
  readonly #device: { maxTextureSize: number };

  constructor(device: { maxTextureSize: number }) {
    this.#device = device;
  }

  /** Needs room, from `reserve`. */
  add(sprite: Sprite, style: number): void {
    const at = (this.count * WORDS) & OFFSET_MASK;
    const { words, floats } = this;
    // Every field is read before anything is written, which measures quicker than taking turns.
    const { frame, x, y, z, rotation, tint, alpha, hue } = sprite;
    const width = frame.width * (sprite.flipX ? -sprite.scaleX : sprite.scaleX);
    const height = frame.height * (sprite.flipY ? -sprite.scaleY : sprite.scaleY);
    floats[at + WIDTH] = width;
    floats[at + HEIGHT] = height;
    floats[at + Z] = z;
    words[at + STYLE] = style;
    floats[at + X] = x;
    floats[at + Y] = y;
    floats[at + ROTATION] = rotation;
    words[at + COLOR] = tint | 0xff000000;
    this.count++;
    if (alpha !== 1) this.bytes[at * 4 + ALPHA_BYTE] = alpha * 255;
    if (hue !== 0) {
      words[at + STYLE] = style | (Math.round(hue * HUE_STEPS) << HUE_SHIFT);
      this.usesHue = true;
    }
    if (sprite.anchorX !== 0.5 || sprite.anchorY !== 0.5) this.moveToCentre(at, sprite);
  }

  /** Moves a record from the sprite's anchor to its centre, which saves sending the anchor. */
  moveToCentre(at: number, sprite: Sprite): void {
    const { floats } = this;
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

  /** Makes room for `extra` more whole records. */
  reserve(extra: number): void {
    this.unpack();
    const needed = this.count + extra;
    if (needed <= this.capacity) return;
    const most = this.#device.maxTextureSize * ROW_SPRITES;
    if (needed > most) throw new RangeError(`A layer holds at most ${most} sprites on this device, not ${needed}.`);
    this.#resize(Math.min(withHeadroom(needed), most));
  }

  unpack(): void {
    if (!this.packed) return;
    const { words } = this;
    // From the last, so that nothing is overwritten before it has moved.
    for (let i = this.count - 1; i > 0; i--) {
      for (let word = X; word < WORDS; word++) words[i * WORDS + word] = words[i * PACKED_WORDS + word]!;
      for (let word = 0; word < X; word++) words[i * WORDS + word] = words[word]!;
    }
    this.packed = this.worthPacking = false;
  }

  trim(): void {
    if (this.capacity - this.count >= ROW_SPRITES) this.#resize(this.count);
  }

  #resize(sprites: number): void {
    const kept = this.words.subarray(0, this.count * WORDS);
    this.capacity = Math.ceil(sprites / ROW_SPRITES) * ROW_SPRITES;
    this.words = new Int32Array(this.capacity * WORDS);
    this.floats = new Float32Array(this.words.buffer);
    this.bytes = new Uint8ClampedArray(this.words.buffer);
    this.words.set(kept);
  }
}
