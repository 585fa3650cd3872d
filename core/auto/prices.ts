import type { Measured, Prices } from './api.ts';
import { levelsFor } from './moves.ts';
import { LADDER } from './tuning.ts';

/** The ratio of two times. It is unknown where the noise could hide a step that matters. */
function ratioOf(low?: Measured, high?: Measured): number | undefined {
  if (!low || !high || !(low.value > 0)) return undefined;
  const noise = Math.hypot(low.noise, high.noise);
  if (high.value - low.value > noise) return high.value / low.value;
  return noise < LADDER.noise * low.value ? 1 : undefined;
}

/** What a group's step between two levels costs, in levels of the whole game, if the list knows. */
export function priceOf(prices: Prices | undefined, name: string, from: number, to: number): number | undefined {
  const levels = prices?.groups.find((group) => group.name === name)?.levels;
  const [low, high] = [Math.min(from, to), Math.max(from, to)].map((at) => levels?.find(({ level }) => level === at));
  const time = ratioOf(low?.time, high?.time);
  if (time === undefined) return undefined;
  // On the machine that made the list, a slow GPU may have hidden a step's CPU cost.
  const ratio = Math.max(time, ratioOf(low!.cpu, high!.cpu) ?? 1);
  return ratio < 1 + LADDER.free ? 0 : levelsFor(ratio);
}

/** A list in which nothing costs anything was measured under vsync, and says nothing. */
export const isInformative = (prices: Prices): boolean =>
  prices.groups.some(({ name, levels }) =>
    levels.some(({ level }, index) => index && priceOf(prices, name, levels[index - 1]!.level, level)),
  );
