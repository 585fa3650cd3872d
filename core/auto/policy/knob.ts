/** One thing that the policy can move. Its positions are indexes into `values`, cheapest first. */
export interface Knob {
  name: string;
  /** Levels, percentages or tier numbers. */
  values: number[];
  /** The position that it has without Auto. */
  base: number;
  min: number;
  max: number;
  /** What each position multiplies the scene's pixels by. */
  pixels?: number[];
  /** A first guess at what its steps cost apart from pixels, where a group's is 1. */
  weight: number;
  /** The positions that set the same values as the one below, and so cost nothing more. */
  free?: number[];
}

/** A position for each knob. */
export type Setting = readonly number[];

export const sum = (numbers: readonly number[]): number => numbers.reduce((total, one) => total + one, 0);

export const clamp = (value: number, min: number, max: number): number => Math.max(min, Math.min(max, value));

export const isSame = (a: Setting, b: Setting): boolean => a.every((position, index) => position === b[index]);

export const lowest = (knobs: Knob[]): Setting => knobs.map(({ min }) => min);

/** The sum of each knob's place in its range, from 0 to 1. */
export function qualityOf(knobs: Knob[], setting: Setting): number {
  let quality = 0;
  for (let index = 0; index < knobs.length; index++) {
    const { min, max } = knobs[index]!;
    if (max > min) quality += (setting[index]! - min) / (max - min);
  }
  return quality;
}

export function pixelsOf(knobs: Knob[], setting: Setting): number {
  let pixels = 1;
  for (let index = 0; index < knobs.length; index++) pixels *= knobs[index]!.pixels?.[setting[index]!] ?? 1;
  return pixels;
}
