import { TURN } from './angle.ts';
import { notOneOf } from './support.ts';
import type { Frame } from './texture.ts';

const BLENDS = ['normal', 'add', 'multiply'] as const;
export type Blend = (typeof BLENDS)[number];

// A style is 14 bits: the index of the blend, four flags, and the hue.
export const ADD = 1;
export const MULTIPLY = 2;
export const FLIP_X = 4;
export const FLIP_Y = 8;
const USE_PIVOT = 16;
/** The anchor does not fit its 14 bits. */
export const ODD_ANCHOR = 32;
/** Either way, the record's position is that of the frame's pivot. */
export const AT_PIVOT = USE_PIVOT | ODD_ANCHOR;
export const HUE_SHIFT = 6;
export const HUE_MASK = 0x3fc0;

// An anchor is 7 bits of x and then 7 of y, in 64ths of the frame.
export const ANCHOR_STEPS = 64;
export const ANCHOR_BITS = 7;
export const ANCHOR_MASK = 127;

/**
 * What `layer.draw` copies. Keep one for each thing in the game, or reuse one for all of them.
 * It is an object rather than a list of arguments because V8 boxes every fraction passed to a call it has not inlined.
 */
export class Sprite {
  frame: Frame;
  x = 0;
  y = 0;
  /** Higher is in front, in layers whose order is `depth` or `sorted`. */
  z = 0;
  /** Radians, clockwise about the anchor. */
  rotation = 0;
  scaleX = 1;
  scaleY = 1;
  /** 0xRRGGBB, multiplied with the picture. */
  tint = 0xffffff;
  alpha = 1;

  // The other fields are packed as they are set, which is far less often than they are drawn.
  /** @internal */
  packedStyle = USE_PIVOT;
  /** @internal */
  packedAnchor = 0;
  /** @internal */
  exactAnchorX = 0.5;
  /** @internal */
  exactAnchorY = 0.5;
  /** @internal */
  exactHue = 0;

  constructor(frame: Frame, values?: Partial<Sprite>) {
    this.frame = frame;
    // An undefined value would replace the default, and make V8 box that field in every sprite from then on.
    if (values)
      for (const [name, value] of Object.entries(values)) if (value !== undefined) Reflect.set(this, name, value);
  }

  // A setter that takes a fraction must stay tiny: V8 then inlines it at every call site, and boxes nothing.

  /** The point that sits at `x` and `y`, from 0 (left, top) to 1 (right, bottom). */
  get anchorX(): number {
    return this.exactAnchorX;
  }

  set anchorX(anchor: number) {
    this.exactAnchorX = anchor;
    packAnchor(this, false);
  }

  get anchorY(): number {
    return this.exactAnchorY;
  }

  set anchorY(anchor: number) {
    this.exactAnchorY = anchor;
    packAnchor(this, false);
  }

  /** Whether the frame's pivot stands in for the anchor. Setting `anchorX` or `anchorY` turns it off. */
  get usePivot(): boolean {
    return (this.packedStyle & USE_PIVOT) !== 0;
  }

  set usePivot(usePivot: boolean) {
    packAnchor(this, usePivot);
  }

  /** Mirrors the picture in place. A negative scale mirrors it about the anchor. */
  get flipX(): boolean {
    return (this.packedStyle & FLIP_X) !== 0;
  }

  set flipX(flip: boolean) {
    restyle(this, FLIP_X, flip ? FLIP_X : 0);
  }

  get flipY(): boolean {
    return (this.packedStyle & FLIP_Y) !== 0;
  }

  set flipY(flip: boolean) {
    restyle(this, FLIP_Y, flip ? FLIP_Y : 0);
  }

  /** Radians round the colour wheel, before the tint: a third of a turn makes red green. */
  get hue(): number {
    return this.exactHue;
  }

  set hue(hue: number) {
    this.exactHue = hue;
    packHue(this);
  }

  get blend(): Blend {
    return BLENDS[this.packedStyle & (ADD | MULTIPLY)]!;
  }

  set blend(blend: Blend) {
    const index = BLENDS.indexOf(blend);
    if (index < 0) throw notOneOf('blend', blend, BLENDS);
    restyle(this, ADD | MULTIPLY, index);
  }
}

function restyle(sprite: Sprite, mask: number, bits: number): void {
  sprite.packedStyle = (sprite.packedStyle & ~mask) | bits;
}

function packAnchor(sprite: Sprite, usePivot: boolean): void {
  const x = sprite.exactAnchorX * ANCHOR_STEPS;
  const y = sprite.exactAnchorY * ANCHOR_STEPS;
  const fits = x === (x & ANCHOR_MASK) && y === (y & ANCHOR_MASK);
  sprite.packedAnchor = (x & ANCHOR_MASK) | ((y & ANCHOR_MASK) << ANCHOR_BITS);
  restyle(sprite, USE_PIVOT | ODD_ANCHOR, usePivot ? USE_PIVOT : fits ? 0 : ODD_ANCHOR);
}

function packHue(sprite: Sprite): void {
  restyle(sprite, HUE_MASK, hueBits((sprite.exactHue * TURN) >>> 23));
}

/** Rounds a hue from 512 steps to 256, and puts it where a style has it. */
export const hueBits = (halfSteps: number): number => ((halfSteps + 1) << (HUE_SHIFT - 1)) & HUE_MASK;

/** One element for each sprite of `layer.drawMany`. */
export interface SpriteArrays {
  x: Float32Array;
  y: Float32Array;
  z?: Float32Array;
  rotation?: Float32Array;
  scaleX?: Float32Array;
  scaleY?: Float32Array;
  tint?: Uint32Array;
  alpha?: Float32Array;
  hue?: Float32Array;
  /** Indices into `frames`. */
  frame?: Uint16Array;
  frames?: readonly Frame[];
}
