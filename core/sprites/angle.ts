/** To a radian: 2³² / 2π. An angle then wraps round as a word does, and its top bits are the same angle, coarser. */
export const TURN = 683565275.5764316;
/** A record keeps the top 18 bits of a rotation, */
export const ANGLE_SHIFT = 14;
export const ANGLE_MASK = -0x4000;
/** rounded by adding this. */
export const HALF_STEP = 0x2000;

const SINE_STEPS = 2048;
/** From the steps of an angle to those of the table. */
const SINE_SHIFT = 7;
const SINES = Float32Array.from({ length: SINE_STEPS }, (_, step) => Math.sin((step * 2 * Math.PI) / SINE_STEPS));
const axis = new Float64Array(2);

/** The cosine and the sine of an angle of 18 bits, valid until the next call. */
export function axisAt(angle: number): Float64Array {
  // The nearest entry of a table, corrected along its slope, is within 2 in a million and far quicker than Math.sin.
  const step = (angle + (1 << (SINE_SHIFT - 1))) >> SINE_SHIFT;
  const rest = (angle - (step << SINE_SHIFT)) * ((1 << ANGLE_SHIFT) / TURN);
  const sin = SINES[step & (SINE_STEPS - 1)]!;
  const cos = SINES[(step + SINE_STEPS / 4) & (SINE_STEPS - 1)]!;
  axis[0] = cos - sin * rest;
  axis[1] = sin + cos * rest;
  return axis;
}
