// A sprite is a record of eight 32-bit words, which the vertex shader reads as two texels.
export const WORDS = 8;
/** Masking a record's offset with this changes nothing, but lets V8 drop its overflow checks on the fields. */
export const OFFSET_MASK = 0x1fffffff;

// The first texel is what a swarm of sprites often has in common.
/** Floats, negative where the picture is mirrored. */
export const WIDTH = 0;
export const HEIGHT = 1;
export const Z = 2;
/** From the lowest bit: texture slot (4), add (1), multiply (1), frame (18), hue (8). */
export const STYLE = 3;

/** The centre, as floats. */
export const X = 4;
export const Y = 5;
export const ROTATION = 6;
/** 0xAARRGGBB. */
export const COLOR = 7;
export const ALPHA_BYTE = 31;

/** The distance between packed records, which all share the first one's first texel. */
export const PACKED_WORDS = 4;

export const SLOTS = 16;
export const ADD = 16;
export const MULTIPLY = 32;
export const FRAME_SHIFT = 6;
export const MAX_FRAMES = 1 << 18;
export const HUE_SHIFT = 24;
/** To a radian. */
export const HUE_STEPS = 256 / (2 * Math.PI);

/** Texels in a row of a data texture: the most that every WebGL2 device allows. */
export const ROW_TEXELS = 2048;
export const ROW_SPRITES = ROW_TEXELS / 2;
