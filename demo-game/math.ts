export const TURN = 2 * Math.PI;

export const clamp = (value: number, min = 0, max = 1): number => Math.min(max, Math.max(min, value));
export const lerp = (from: number, to: number, share: number): number => from + (to - from) * share;
export const fraction = (value: number): number => value - Math.floor(value);
export const smooth = (share: number): number => share * share * (3 - 2 * share);

/** A number from 0 up to 1 that depends only on three integers. */
export function hash(a: number, b = 0, c = 0): number {
  let bits = Math.imul(a, 0x2c9277b5) ^ Math.imul(b + 17, 0x5f356495) ^ Math.imul(c + 59, 0x6c8e9cf5);
  bits = Math.imul(bits ^ (bits >>> 15), 0x7a3d51c7);
  bits = Math.imul(bits ^ (bits >>> 13), 0x4b1d2e93);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** Smooth noise from 0 to 1, which repeats after `period`, a power of two. */
export function noise(x: number, y: number, salt: number, period = 65536): number {
  const left = Math.floor(x);
  const top = Math.floor(y);
  const across = smooth(x - left);
  const wrap = period - 1;
  const x0 = left & wrap;
  const x1 = (left + 1) & wrap;
  const y0 = top & wrap;
  const y1 = (top + 1) & wrap;
  return lerp(
    lerp(hash(x0, y0, salt), hash(x1, y0, salt), across),
    lerp(hash(x0, y1, salt), hash(x1, y1, salt), across),
    smooth(y - top),
  );
}

export type Rgb = readonly [number, number, number];

export const rgbOf = (color: number): Rgb => [(color >> 16) / 255, ((color >> 8) & 255) / 255, (color & 255) / 255];

/** Blends two colours written as 0xRRGGBB. */
export function mixColors(from: number, to: number, share: number): number {
  let mixed = 0;
  for (let shift = 0; shift < 24; shift += 8) mixed |= lerp((from >> shift) & 255, (to >> shift) & 255, share) << shift;
  return mixed;
}
