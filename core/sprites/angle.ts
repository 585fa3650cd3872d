/** An angle is the top 18 bits of a word, so that the word read whole is 2³² to a turn. */
export const ANGLE_SHIFT = 14;
/** To a radian: 2¹⁸ / 2π. */
export const ANGLE_STEPS = 41721.51340188181;
/** Whole turns and half a step, so that truncating rounds an angle of either sign. */
export const ROUND = 1099511627776.5;

const SINE_STEPS = 2048;
/** From the steps of an angle to those of the table. */
const SINE_SHIFT = 7;
const SINES = Float32Array.from({ length: SINE_STEPS }, (_, step) => Math.sin((step * 2 * Math.PI) / SINE_STEPS));
const axis = new Float64Array(2);

/** The cosine and the sine of an angle in steps, valid until the next call. */
export function axisAt(angle: number): Float64Array {
  // The nearest entry of a table, corrected along its slope, is within 2 in a million and far quicker than Math.sin.
  const step = (angle + (1 << (SINE_SHIFT - 1))) >> SINE_SHIFT;
  const rest = (angle - (step << SINE_SHIFT)) * (1 / ANGLE_STEPS);
  const sin = SINES[step & (SINE_STEPS - 1)]!;
  const cos = SINES[(step + SINE_STEPS / 4) & (SINE_STEPS - 1)]!;
  axis[0] = cos - sin * rest;
  axis[1] = sin + cos * rest;
  return axis;
}
