// The state machine. Every function here is pure, so a trace of readings replays.
//
//   phase                 │ frames are late                          │ frames are on time
//   ──────────────────────┼──────────────────────────────────────────┼───────────────────────────────────────────
//   holding               │ → lowering, or testing for a cap         │ once calm: raise the levels, or → trying
//   lowering              │ → lowering, or testing for a cap         │ after a while → holding
//   testing for a cap     │ → testing with less work still           │ it was a load: part way back, → lowering
//   trying a wider scale  │ take it back, → holding                  │ as holding; after probation → holding
//
// With nothing left to lower, it takes back what bought nothing, and holds to the rate that frames keep, as a limit.
import { calmOf, higherLevels, isSettled, peakWork, widerScale, withReading } from './climbs.ts';
import type { Reading } from './gauge.ts';
import * as limits from './limits.ts';
import { frameBudget, workIn, type Progress } from './limits.ts';
import { ANCHOR, isCpuBound, isSame, nearest, snap, stepDown, type Position, type Reach, type Work } from './moves.ts';
import { REASONS } from './reasons.ts';
import { HOLDING, NO_FAILURES, type Descent, type Outcome, type Phase, type State } from './state.ts';
import { CLIMB, DESCENT, LIMIT, MODEL } from './tuning.ts';

export interface Step {
  state: State;
  move?: Position;
  reason?: string;
  /** A position that has held for a while. */
  settled?: Outcome;
}

const isDescent = (phase: Phase): phase is Phase & Descent => 'before' in phase;

/** Leaving the config takes more evidence than any other move, since it must never be for a hiccup. */
export const isStrict = ({ position, phase }: State): boolean => !isSame(position, ANCHOR) || isDescent(phase);

export function step(before: State, reading: Reading): Step {
  const state = withReading(before, reading);
  if (!reading.isLate) return onTime(limits.withRate(state, reading), reading);
  const { phase } = state;
  const isFailedTrial = phase.name === 'trying a wider scale' && !isCpuBound(reading, frameBudget(state));
  return isFailedTrial ? takeBack(state, reading, phase.from, phase.isRetry) : lower(state, reading);
}

/** Starts from where the last visit settled or, without one, from the config. */
export function resume(state: State, lastVisit?: Outcome): State {
  const wanted = lastVisit ?? ANCHOR;
  return {
    ...inNewScene(state),
    phase: HOLDING,
    wanted,
    position: snap(state.reach, wanted),
    lastVisit,
    // The last visit has made the first move of levels. Its cap spares this one a test of them, until the first review.
    wait: { ...state.wait, levels: CLIMB.wait.levels * (lastVisit ? CLIMB.backOff : 1) },
    levelsRuledOutAt: lastVisit?.cap,
    reviews: { done: 0, byScale: lastVisit?.cap ? 0 : LIMIT.review.byScale },
  };
}

/** Takes new terms, after something that bears on the load has changed. */
export const retarget = (state: State, reach: Reach, fps: number): State => ({
  ...inNewScene(state),
  ...(fps !== state.fps && { fps, limit: undefined, onTargetCpu: undefined, ...NO_FAILURES }),
  phase: isDescent(state.phase) ? state.phase : HOLDING,
  reach,
  position: snap(reach, state.wanted),
});

/** The picture has been interrupted, which hides a change, so levels need not wait their whole time. */
export const interrupt = (state: State): Step =>
  (!isDescent(state.phase) && raiseLevels(state, CLIMB.unseen)) || { state };

const inNewScene = (state: State): State => ({ ...state, onTargetCpu: state.onTargetCpu && 0 });

function moveTo(state: State, wanted: Position, phase: Phase, reason: string): Step {
  const { now, position, wait } = state;
  const move = snap(state.reach, wanted);
  const ofLevels = move.levels !== position.levels && {
    lastLevelMove: { time: now, isUp: move.levels > position.levels },
    wait: { ...wait, levels: wait.levels * CLIMB.backOff },
    lastVisit: undefined,
  };
  return { state: { ...state, ...ofLevels, phase, position: move, wanted: move, calmSince: now }, move, reason };
}

function takeBack(state: State, reading: Reading, to: Position, isRetry: boolean): Step {
  const { levels, scale } = state.position;
  const tooWide = { ...state.tooWide, [levels]: Math.min(state.tooWide[levels] ?? Infinity, scale) };
  const wait = { ...state.wait, scale: state.wait.scale * (isRetry ? CLIMB.backOff : 1) };
  const reason = REASONS.tookBack(reading, frameBudget(state));
  return moveTo({ ...state, tooWide, wait, lastFailedTrial: state.now }, to, HOLDING, reason);
}

function lower(state: State, reading: Reading): Step {
  const { phase, position: here, now, lastLevelMove } = state;
  const isStuck = isDescent(phase) && !hasHelped(state, phase.before, reading);
  const progress = isStuck ? 'stuck' : isDescent(phase) ? 'helped' : 'first';
  const from = isStuck ? phase.from : here;
  if (limits.isIdle(state, reading, progress)) return giveUp(state, reading, from);

  const excess = excessOf(state, reading, progress);
  const isClimbToBlame = lastLevelMove.isUp && now - lastLevelMove.time < CLIMB.probation;
  const lastGood = isClimbToBlame ? state.lastGood : { ...state.lastGood, scale: here.scale };
  const down = stepDown(state.reach, here, excess, state.levelCost, lastGood);
  const test = !isClimbToBlame && limits.mayBeCap(state, reading, progress) && capTest(state, reading, from, down);
  const to = test ? test.to : down;
  if (isSame(to, here)) return giveUp(state, reading, from);

  const wait = { ...state.wait };
  // If the scale that a trial fell back to is late too, it is on the edge, and the load is no passing one.
  const isEdge = to.levels === here.levels && now - state.lastFailedTrial < CLIMB.wait.late;
  if (!isClimbToBlame) wait.scale = CLIMB.wait.late * (isEdge ? CLIMB.backOff : 1);
  else if (to.levels < here.levels) wait.levels *= CLIMB.backOff;
  const tooWide = { ...state.tooWide, [here.levels]: here.scale };
  const tooHigh = to.levels < here.levels && excess.cpu === 1 ? here.levels : state.tooHigh;

  // Slight lateness takes long to show, and as long to show that it is gone.
  const until = now + Math.max(DESCENT.confirm.seconds, DESCENT.confirm.readings * reading.seconds);
  const kind = test ? ({ name: 'testing for a cap', ifNoCap: test.ifNoCap } as const) : ({ name: 'lowering' } as const);
  const reason = (test ? REASONS.testing : REASONS.lowered)(reading, frameBudget(state));
  return moveTo({ ...state, wait, tooWide, tooHigh }, to, { ...kind, from, before: reading, until }, reason);
}

/** Vsync rounds a frame up to whole refreshes, so a step that shortened only the work has helped too. A test needs more. */
function hasHelped(state: State, before: Reading, after: Reading): boolean {
  const wasOverworked = workIn(before) > MODEL.aim * frameBudget(state) && after.interval > LIMIT.slowestMs.display;
  const savedWork = state.phase.name === 'lowering' && wasOverworked && workIn(after) < DESCENT.helped * workIn(before);
  return savedWork || after.interval < DESCENT.helped * before.interval;
}

/** What to divide each processor's work by, for late frames to fit. */
function excessOf(state: State, reading: Reading, progress: Progress): Work {
  const { cpu, gpu = 0, interval } = reading;
  const budget = frameBudget(state);
  const aim = MODEL.aim * budget;
  const least = progress === 'stuck' ? MODEL.notable ** 2 : MODEL.notable;
  if (cpu > aim) return { cpu: cpu / aim, gpu: gpu > aim ? Math.max(least, gpu / aim) : 1 };
  // Under vsync a frame that is a little late takes two refreshes, and a game that held until now is most likely that.
  const isSlight = progress === 'first' && state.onTargetCpu && interval < DESCENT.oneMissedRefresh * budget;
  return { cpu: 1, gpu: Math.max(least, gpu > aim ? gpu / aim : isSlight ? 1 : interval / budget) };
}

/** A cap is told from a load by doing far less work: first fewer pixels and then, if in doubt, the lowest levels. */
function capTest(state: State, reading: Reading, from: Position, down: Position): { to: Position; ifNoCap: Position } {
  const [{ reach }, { levels, scale }] = [state, state.position];
  const narrowest = Math.min(scale, nearest(reach.scale, DESCENT.testScale));
  // Resolution does not go below the config while levels are above it.
  const narrow = { levels, scale: levels > 0 ? 1 : narrowest };
  if (limits.isScaleTestEnough(state, reading, from, narrow)) return { to: narrow, ifNoCap: down };
  if (levels > 0 || narrowest < scale) return { to: { levels: Math.min(0, levels), scale: narrowest }, ifNoCap: down };
  const lowest = reach.levels[0]!;
  return { to: { levels: lowest, scale }, ifNoCap: snap(reach, { levels: lowest, scale: MODEL.softScale }) };
}

function giveUp(state: State, reading: Reading, from: Position): Step {
  const limited = { ...limits.withLimit(state, reading), ...NO_FAILURES };
  if (limits.capIn(limited)) return moveTo(limited, from, HOLDING, REASONS.capped);
  // Under a load that wavers, what seemed to buy nothing is soon needed again, so it is given back only once.
  const to = state.wasOverloaded ? state.position : from;
  return moveTo(limited, to, HOLDING, REASONS.overloaded(reading, 1000 / state.fps));
}

function onTime(state: State, reading: Reading): Step {
  const { phase, now } = state;
  if (!limits.keeps(reading, frameBudget(state))) return { state };
  if (phase.name === 'testing for a cap')
    return moveTo(state, phase.ifNoCap, { ...phase, name: 'lowering' }, REASONS.noCap);
  if (phase.name !== 'holding' && now > phase.until) return hold({ ...state, phase: HOLDING }, reading);
  return phase.name === 'lowering' ? { state } : hold(state, reading);
}

function hold(state: State, reading: Reading): Step {
  const { limit, now, reviews, position } = state;
  const unlimited = { ...state, limit: undefined, calmSince: now };
  if (limit && limit.beaten >= LIMIT.liftReadings) return { state: unlimited, reason: REASONS.lifted };
  if (limits.isReviewDue(state, reading)) {
    const levelsRuledOutAt = reviews.done < reviews.byScale ? state.levelsRuledOutAt : undefined;
    return { state: { ...unlimited, levelsRuledOutAt, reviews: { ...reviews, done: reviews.done + 1 } } };
  }
  if (!isSettled(state, reading)) return { state };
  const settled = { ...position, cpu: peakWork(state).cpu, cap: limits.capIn(state) };
  return { ...(raiseLevels(state) ?? widen(state, reading)), settled };
}

function raiseLevels(state: State, haste = 1): Step | undefined {
  const to = limits.allowsClimbs(state) && higherLevels(state, haste);
  if (!to) return undefined;
  const reason = REASONS.raised(calmOf(state), peakWork(state).cpu);
  return moveTo({ ...inNewScene(state), lastGood: state.position }, to, HOLDING, reason);
}

function widen(before: State, { interval }: Reading): Step {
  const { position: from, now, tooWide } = before;
  const share = interval / frameBudget(before);
  if (!limits.allowsClimbs(before) || (share > CLIMB.workPaced.from && share < CLIMB.workPaced.to))
    return { state: before };
  // A scale that was late has now held, so the load has eased.
  const hasEased = from.scale >= tooWide[from.levels]! && calmOf(before) > CLIMB.horizon.scale;
  const state = hasEased ? { ...before, ...NO_FAILURES } : before;
  const wider = widerScale(state);
  if (!wider) return { state };
  const trial: Phase = { name: 'trying a wider scale', from, until: now + CLIMB.probation, isRetry: wider.isRetry };
  return moveTo(state, wider.to, trial, REASONS.widened(calmOf(state)));
}
