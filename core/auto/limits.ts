// A slow display and a phone's low-power mode look just like a GPU that is behind. Here are the ways to tell them apart.
import type { Reading } from './gauge.ts';
import { isCpuBound, type Position } from './moves.ts';
import type { State } from './state.ts';
import { GAUGE, LIMIT, MODEL } from './tuning.ts';

/** How a descent is going: it has just begun, or its last step helped, or bought nothing. */
export type Progress = 'first' | 'helped' | 'stuck';

const { slowestMs } = LIMIT;
const isSameRate = (a: number, b = NaN): boolean => Math.abs(a - b) < LIMIT.sameRate * b;
export const workIn = ({ cpu, gpu = 0 }: Reading): number => Math.max(cpu, gpu);
export const keeps = ({ interval }: Reading, budget: number): boolean => interval < (1 + GAUGE.tolerance) * budget;

/** The interval that frames are held to. An overload, unlike a display, wavers, so it is given room. */
export const frameBudget = ({ limit, fps }: State): number =>
  limit ? limit.interval * (limit.kind === 'cap' ? 1 : MODEL.notable) : 1000 / fps;

export const capIn = ({ limit }: State): number | undefined => (limit?.kind === 'cap' ? limit.interval : undefined);

/** In low-power mode the player wants to save power, and a climb would hide that it has ended. */
export const allowsClimbs = ({ limit }: State): boolean => !limit || limit.interval < slowestMs.display;

/** Next to no work is being done, so something else sets the pace, and no test is needed. */
export function isIdle({ fps, onTargetCpu }: State, reading: Reading, progress: Progress): boolean {
  // If the display has kept the target before, a descent that stalls has an untimed GPU to blame.
  const isDisplayInDoubt = progress === 'first' || onTargetCpu === undefined;
  const mayBeDisplay = reading.isRegular && reading.interval < slowestMs.display && isDisplayInDoubt;
  return workIn(reading) < (LIMIT.work.idle * 1000) / fps && (reading.gpu !== undefined || mayBeDisplay);
}

export function mayBeCap(state: State, reading: Reading, progress: Progress): boolean {
  const { interval, isRegular } = reading;
  if (interval < slowestMs.display) {
    return isRegular && state.onTargetCpu === undefined && workIn(reading) < LIMIT.work.busy * interval;
  }
  if (workIn(reading) > MODEL.aim * frameBudget(state)) return false;
  if (progress !== 'helped' && isSameRate(interval, state.levelsRuledOutAt)) return true;
  return progress === 'stuck' && isRegular && interval < slowestMs.cap;
}

/** Whether going from one scale to a narrower is test enough for a cap, so that the levels can be left alone. */
export function isScaleTestEnough(
  state: State,
  { interval, cpu, gpu }: Reading,
  from: Position,
  to: Position,
): boolean {
  const keptThisScene = state.onTargetCpu! > LIMIT.sameScene * cpu && to.scale <= MODEL.softScale * from.scale;
  const isSlowDisplay = interval < slowestMs.display && from.scale >= 1;
  return gpu !== undefined || keptThisScene || isSlowDisplay || isSameRate(interval, state.levelsRuledOutAt);
}

/** Takes the rate of these frames for the most that can be had. */
export function withLimit(state: State, reading: Reading): State {
  const { interval, cpu, isRegular } = reading;
  const isCpu = isCpuBound(reading, interval < slowestMs.display ? interval : 1000 / state.fps);
  // A rate that frames have already failed to keep is no display's.
  const isCap = isRegular && interval < slowestMs.cap && !isCpu && !isSameRate(interval, state.limit?.interval);
  return {
    ...state,
    limit: { kind: isCap ? 'cap' : 'overload', interval, cpu, since: state.now, beaten: 0 },
    levelsRuledOutAt: !isCpu && (isCap || interval > slowestMs.display) ? interval : state.levelsRuledOutAt,
    wasOverloaded: state.wasOverloaded || !isCap,
  };
}

/** Learns from frames that were not late what rate they keep. */
export function withRate(state: State, reading: Reading): State {
  const { interval, cpu } = reading;
  const isOnTarget = keeps(reading, 1000 / state.fps);
  let { limit } = state;
  if (limit?.kind === 'cap' && state.now - limit.since < LIMIT.refineSeconds && isSameRate(interval, limit.interval)) {
    limit = { ...limit, interval, cpu };
  }
  limit &&= { ...limit, beaten: isOnTarget || interval < limit.interval / MODEL.notable ** 2 ? limit.beaten + 1 : 0 };
  return { ...state, limit, onTargetCpu: isOnTarget ? cpu : state.onTargetCpu };
}

/** Vsync can hide that a cap has lifted, so a limit is dropped now and then, to be found again if it still holds. */
export function isReviewDue(state: State, reading: Reading): boolean {
  const { limit, now, reviews, onTargetCpu, fps } = state;
  if (!limit || allowsClimbs(state) || isCpuBound(reading, 1000 / fps)) return false;
  const isHinted = reading.cpu < LIMIT.fasterCpu * limit.cpu && !onTargetCpu;
  return now - limit.since > (isHinted ? LIMIT.review.hinted : LIMIT.review.seconds) * 2 ** reviews.done;
}
