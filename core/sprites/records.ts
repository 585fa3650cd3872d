// A sprite is a record of eight 32-bit words, which the vertex shader reads as two texels.
export const WORDS = 8;

/** The centre, as floats. */
export const X = 0;
export const Y = 1;
/** Floats, negative where the picture is mirrored. */
export const WIDTH = 2;
export const HEIGHT = 3;
export const ROTATION = 4;
export const Z = 5;
/** 0xAARRGGBB. */
export const COLOR = 6;
/** From the lowest bit: texture slot (4), add (1), multiply (1), frame (18), hue (8). */
export const STYLE = 7;

export const SLOTS = 16;
export const ADD = 16;
export const MULTIPLY = 32;
export const FRAME_SHIFT = 6;
export const MAX_FRAMES = 1 << 18;
export const HUE_SHIFT = 24;

/** Texels in a row of a data texture: the most that every WebGL2 device allows. */
export const ROW_TEXELS = 2048;
export const ROW_SPRITES = ROW_TEXELS / 2;

/** Three views of one pool of records, in whole rows so that it uploads in one call. */
export class Records {
  readonly capacity: number;
  readonly words: Int32Array;
  readonly floats: Float32Array;
  /** Stores an alpha rounded and clamped in one step. */
  readonly bytes: Uint8ClampedArray;

  constructor(sprites: number) {
    this.capacity = Math.ceil(sprites / ROW_SPRITES) * ROW_SPRITES;
    this.words = new Int32Array(this.capacity * WORDS);
    this.floats = new Float32Array(this.words.buffer);
    this.bytes = new Uint8ClampedArray(this.words.buffer);
  }
}
