import type { Measured } from '../../core/auto/index.ts';
import { sum } from '../../core/kernel/support/index.ts';

/** How many times each level is visited. Up, down, up and down again, so that a steady drift falls on all alike. */
export const ROUNDS = 4;
/** Student's t at 95%, for that many rounds. */
const T = 3.182;

/** The mean of the middle half, which a hitch does not move and a coarse clock does not round. */
export function midMean(numbers: number[]): number {
  const known = numbers.filter(Number.isFinite).sort((a, b) => a - b);
  const middle = known.slice(known.length >> 2, known.length - (known.length >> 2));
  return sum(middle) / middle.length;
}

/** One figure from that of each round. It is missing if any round lacks it. */
export function acrossRounds(figures: number[]): Measured | undefined {
  const value = sum(figures) / ROUNDS;
  const variance = sum(figures.map((figure) => (figure - value) ** 2)) / (ROUNDS - 1);
  return Number.isNaN(value) ? undefined : { value, noise: T * Math.sqrt(variance / ROUNDS) };
}
