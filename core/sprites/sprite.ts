import type { Frame } from './texture.ts';

export type Blend = 'normal' | 'add' | 'multiply';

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
  /** Whether the frame's pivot stands in for the anchor. Setting `anchorX` or `anchorY` turns it off. */
  usePivot = true;
  /** @internal */
  ownAnchorX = 0.5;
  /** @internal */
  ownAnchorY = 0.5;
  /** Mirrors the picture in place. A negative scale mirrors it about the anchor. */
  flipX = false;
  flipY = false;
  /** 0xRRGGBB, multiplied with the picture. */
  tint = 0xffffff;
  alpha = 1;
  /** Radians round the colour wheel, before the tint: a third of a turn makes red green. */
  hue = 0;
  blend: Blend = 'normal';

  constructor(frame: Frame, values?: Partial<Sprite>) {
    this.frame = frame;
    // An undefined value would replace the default, and make V8 box that field in every sprite from then on.
    if (values)
      for (const [name, value] of Object.entries(values)) if (value !== undefined) Reflect.set(this, name, value);
  }

  // These must stay tiny: V8 then inlines them at every call site, and boxes no fraction.

  /** The point that sits at `x` and `y`, from 0 (left, top) to 1 (right, bottom). */
  get anchorX(): number {
    return this.ownAnchorX;
  }

  set anchorX(anchor: number) {
    this.ownAnchorX = anchor;
    this.usePivot = false;
  }

  get anchorY(): number {
    return this.ownAnchorY;
  }

  set anchorY(anchor: number) {
    this.ownAnchorY = anchor;
    this.usePivot = false;
  }
}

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
