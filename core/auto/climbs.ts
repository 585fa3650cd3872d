// Whether a climb has been earned: the calm so far, the work that it must have room for, and what has failed before.
import type { Reading } from './gauge.ts';
import { frameBudget } from './limits.ts';
import { isSame, levelsUp, toward, workFor, type Position, type Work } from './moves.ts';
import type { State } from './state.ts';
import { CLIMB, MODEL } from './tuning.ts';

const { horizon, stride } = CLIMB;

/** Seconds since frames were last late, or anything moved. */
export const calmOf = ({ now, calmSince }: State): number => now - calmSince;

export function peakWork({ history, now }: State, seconds = horizon.levels): Work {
  const recent = history.filter(({ time }) => time > now - seconds);
  const most = (key: keyof Work): number => Math.max(0, ...recent.map((past) => past[key]));
  return { cpu: most('cpu'), gpu: most('gpu') };
}

/** Adds a reading to the history. The first after a move shows what the move cost, and so rescales the rest. */
export function withReading(state: State, { cpu, gpu = 0, isLate, seconds }: Reading): State {
  const now = state.now + (isLate ? 0 : seconds);
  const [latest, last] = [{ cpu, gpu, time: now, at: state.position }, state.history.at(-1)];
  const levelCost = { ...state.levelCost };
  let history = state.history.filter(({ time }) => time > now - horizon.levels);
  for (const key of ['cpu', 'gpu'] as const) {
    const ratio = last && !isSame(last.at, latest.at) ? latest[key] / last[key] : NaN;
    if (!(ratio > 0 && ratio < Infinity)) continue;
    history = history.map((past) => ({ ...past, [key]: past[key] * ratio }));
    const levels = latest.at.levels - last!.at.levels;
    const byScale = key === 'gpu' ? workFor(latest.at.scale / last!.at.scale) : 1;
    // Higher levels cost more, so a cheap climb promises nothing of the next.
    const least = levels > 0 ? levelCost[key] : MODEL.levelCost.min;
    if (levels) levelCost[key] = Math.min(MODEL.levelCost.max, Math.max(least, (ratio / byScale) ** (1 / levels)));
  }
  return { ...state, now, levelCost, history: [...history, latest] };
}

/** Frames have been calm for a while, and are no lull: a menu says nothing of play. */
export const isSettled = (state: State, { cpu }: Reading): boolean =>
  calmOf(state) >= CLIMB.wait.untried &&
  cpu > CLIMB.lull.share * peakWork(state, CLIMB.wait.late).cpu - CLIMB.lull.clockMs;

/** With GPU times, as wide as would fit if all were paid by the pixel. Without, halfway toward what was late. */
export function widerScale(state: State): { to: Position; isRetry: boolean } | undefined {
  const { levels, scale } = state.position;
  const tooWide = state.tooWide[levels] ?? Infinity;
  const mayRetry = calmOf(state) > state.wait.scale;
  const mayPassConfig = levels >= 0 && scale >= 1;
  const rungs = state.reach.scale.filter((rung) => (rung <= 1 || mayPassConfig) && (mayRetry || rung < tooWide));

  const { gpu } = peakWork(state, horizon.scale);
  const blind = Math.min(stride.max, Math.max(Math.sqrt(tooWide / scale), mayRetry ? stride.min : 0));
  const factor = gpu ? Math.sqrt((MODEL.aim * frameBudget(state)) / gpu) : blind;
  const to = toward(rungs, scale, scale * factor);
  if (to <= scale || factor < (gpu ? Math.min(stride.timed, to / scale) : stride.min)) return undefined;
  return { to: { levels, scale: to }, isRetry: mayRetry && tooWide < Infinity };
}

/** `haste` multiplies the wait. */
export function higherLevels(state: State, haste: number): Position | undefined {
  const { position: here, lastVisit: past, reach, levelCost, tooHigh } = state;
  const { cpu, gpu } = peakWork(state);
  // One bad visit must not hold a player down.
  const isBetterDay = past && (cpu < past.cpu / MODEL.levelCost.guess || here.scale > CLIMB.betterDay * past.scale);
  const wait = haste * (isBetterDay && here.levels < 0 ? CLIMB.wait.levels : state.wait.levels);
  const hasWaited = state.now - state.lastLevelMove.time >= wait && calmOf(state) >= wait / CLIMB.backOff;
  if (!hasWaited || here.scale < 1) return undefined;

  // Without times, resolution is the evidence: the GPU may have room only if it holds the widest scale.
  const isWidest = here.scale === (here.levels < 0 ? 1 : reach.scale.at(-1));
  const guess = tooHigh < Infinity ? (tooHigh - here.levels) / 2 : Math.max(1, -here.levels);
  const aim = MODEL.aim * frameBudget(state);
  const room = { cpu: aim / cpu, gpu: gpu ? aim / gpu : levelCost.gpu ** (isWidest ? guess : 0) };
  return levelsUp(reach, here, room, levelCost);
}
