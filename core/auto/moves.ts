// Where to go from a position, by a rough model of what a frame costs. The policy decides when.
import type { Reading } from './gauge.ts';
import { MODEL } from './tuning.ts';

/** Where Auto is, relative to the config, which is at `{ levels: 0, scale: 1 }`. */
export interface Position {
  /** Levels above the config's, for all groups together. Half a level is one level for half of the groups. */
  levels: number;
  /** The scene's width over the config's. */
  scale: number;
}

/** A number for each processor: milliseconds, or a ratio of them. */
export interface Work {
  cpu: number;
  gpu: number;
}

/** The values that each of the two levers can take, ascending. */
export type Reach = Record<keyof Position, number[]>;

export const ANCHOR: Position = { levels: 0, scale: 1 };

/** Rungs are sums of fractions. */
const ROUNDING = 1e-6;

export const isSame = (a: Position, b: Position): boolean => a.levels === b.levels && a.scale === b.scale;
export const levelsFor = (work: number, cost = MODEL.levelCost.guess): number => Math.log(work) / Math.log(cost);
const scaleFor = (work: number): number => work ** (1 / MODEL.scalePower);
export const workFor = (scale: number): number => scale ** MODEL.scalePower;

export const nearest = (rungs: number[], wanted: number): number =>
  rungs.reduce((best, rung) => (Math.abs(rung - wanted) < Math.abs(best - wanted) ? rung : best));

/** The rung nearest to `wanted` of those beyond `from` in its direction, or `from` if there is none. */
export function toward(rungs: number[], from: number, wanted: number): number {
  const beyond = rungs.filter((rung) => (rung - from) * (wanted - from) > 0);
  return beyond.length ? nearest(beyond, wanted) : from;
}

export const snap = (reach: Reach, { levels, scale }: Position): Position => ({
  levels: nearest(reach.levels, levels),
  scale: nearest(reach.scale, scale),
});

export const isCpuBound = ({ cpu }: Reading, budget: number): boolean => cpu > MODEL.aim * budget;

/** A step down that divides the CPU's and the GPU's work by `excess`. It stops at the config, and at `lastGood`. */
export function stepDown(reach: Reach, from: Position, excess: Work, cost: Work, lastGood: Position): Position {
  const isAbove = from.levels > 0 || from.scale > 1;
  const floor = Math.min(from.scale, isAbove ? 1 : nearest(reach.scale, MODEL.softScale));
  const wanted = from.scale / scaleFor(excess.gpu);
  const scale = toward(reach.scale, from.scale, Math.max(wanted, floor));

  // The GPU's excess beyond what resolution removes is an estimate, so levels move only for a whole level of it.
  const undone = levelsFor(workFor(floor / wanted), cost.gpu);
  const forGpu = excess.gpu > 1 && (scale === from.scale || undone > 1) ? Math.max(1, undone) : 0;
  const forCpu = excess.cpu > 1 ? Math.max(MODEL.leastLevels.down, levelsFor(excess.cpu, cost.cpu)) : 0;
  const stop = Math.max(...[0, lastGood.levels].filter((one) => one < from.levels));
  const levels = toward(reach.levels, from.levels, Math.max(stop, from.levels - Math.max(forCpu, forGpu)));

  if (levels < 0 && isAbove) return forCpu ? { levels, scale: 1 } : ANCHOR;
  if (levels === lastGood.levels && levels < from.levels) return lastGood;
  if (levels !== from.levels || scale !== from.scale) return { levels, scale };
  // So few pixels are left that they are a small part of the work, and it takes twice the step to save as much.
  return { levels, scale: toward(reach.scale, scale, wanted ** 2 / scale) };
}

/**
 * The climb in levels for which the CPU and the GPU have this many times the room that they use. Above the config it
 * spends resolution too, since a level improves the picture more than the pixels that pay for it.
 */
export function levelsUp(reach: Reach, from: Position, room: Work, cost: Work): Position | undefined {
  const gain = Math.min(
    levelsFor(room.cpu, cost.cpu),
    levelsFor(room.gpu * workFor(Math.max(1, from.scale)), cost.gpu),
  );
  const ceiling = from.levels < 0 ? 0 : reach.levels.at(-1)!;
  const levels =
    reach.levels.findLast((rung) => rung <= Math.min(ceiling, from.levels + gain) + ROUNDING) ?? from.levels;
  const steps = reach.levels.indexOf(levels) - reach.levels.indexOf(from.levels);
  if (steps <= 0 || (levels < ceiling && steps < MODEL.leastLevels.up * reach.levels.length)) return undefined;
  const left = room.gpu / cost.gpu ** (levels - from.levels);
  return { levels, scale: nearest(reach.scale, Math.min(from.scale, Math.max(1, from.scale * scaleFor(left)))) };
}
