// Whether a climb has been earned: the calm so far, the work that it must have room for, and what has failed before.
import type { Reading } from './gauge.ts';
import {
  AIM,
  ANCHOR,
  isSame,
  LEVEL_COST,
  levelsUp,
  toward,
  workFor,
  type Position,
  type Reach,
  type Work,
} from './moves.ts';

/** What is worth keeping for the next visit. */
export interface Outcome extends Position {
  /** The CPU's milliseconds there, by which a lighter day is known. */
  cpu: number;
  /** The interval of the display's cap, if one was in force. */
  cap?: number;
}

/** Seconds before a climb: to a scale that is untried, to one that was late, and to the first higher levels. */
const WAIT = { untried: 7, late: 45, levels: 15 };
/** Each failed retry of a scale, and each move of levels, makes the next wait this many times longer. */
const BACK_OFF = 4;
/** Seconds of frames whose heaviest work a climb must have room for. Levels must outlast a menu or a quiet spell. */
const HORIZON = { scale: 20, levels: 90 };
/** What a blind climb multiplies the scale by: the least that is worth a change, and the most that is likely to hold. */
const STRIDE = { min: 1.07, max: 1.3 };
/** The load may change along with the levels, so what a level is seen to cost is believed only this far. */
const BELIEVABLE = { min: 1.15, max: 2.5 };

export class Climber {
  /** What one level multiplies the work by, as the last move of levels showed. */
  readonly levelCost: Work = { cpu: LEVEL_COST, gpu: LEVEL_COST };
  /** What held before the last climb in levels. */
  foothold = ANCHOR;

  #now = 0;
  #calmSince = 0;
  #lastLevelMove = { time: 0, isUp: false };
  #wait = { scale: WAIT.late, levels: WAIT.levels };
  #lastVisit?: Outcome;
  /** The work within the horizon, as it would be at the position of the last reading. An untimed GPU's is 0. */
  #history: (Work & { time: number })[] = [];
  #observedAt = ANCHOR;
  /** The narrowest scale that was late, by the levels that it was late at. */
  readonly #tooWide = new Map<number, number>();
  /** The last levels that were too much for the GPU. */
  #tooHigh = Infinity;
  /** The last climb in scale went where frames had been late. */
  #isRetry = false;
  #lastFailure = -Infinity;

  /** Seconds since frames were last late, or anything moved. */
  get calm(): number {
    return this.#now - this.#calmSince;
  }

  heaviest(seconds = HORIZON.levels): Work {
    const recent = this.#history.filter(({ time }) => time > this.#now - seconds);
    const most = (key: keyof Work): number => Math.max(0, ...recent.map((past) => past[key]));
    return { cpu: most('cpu'), gpu: most('gpu') };
  }

  resume(lastVisit?: Outcome): void {
    this.#lastVisit = lastVisit;
    // The last visit has made the first move.
    this.#wait.levels = WAIT.levels * (lastVisit ? BACK_OFF : 1);
  }

  observe(now: number, here: Position, { cpu, gpu = 0 }: Reading): void {
    const [work, last, before] = [{ cpu, gpu }, this.#history.at(-1), this.#observedAt];
    for (const key of ['cpu', 'gpu'] as const) {
      const ratio = last && !isSame(before, here) ? work[key] / last[key] : NaN;
      if (!(ratio > 0 && ratio < Infinity)) continue;
      for (const past of this.#history) past[key] *= ratio;
      if (before.levels === here.levels) continue;
      const byScale = key === 'gpu' ? workFor(here.scale / before.scale) : 1;
      const cost = (ratio / byScale) ** (1 / (here.levels - before.levels));
      // Higher levels cost more, so a cheap climb promises nothing of the next.
      const least = here.levels > before.levels ? this.levelCost[key] : BELIEVABLE.min;
      this.levelCost[key] = Math.min(BELIEVABLE.max, Math.max(least, cost));
    }
    this.#history = [...this.#history.filter(({ time }) => time > now - HORIZON.levels), { ...work, time: now }];
    [this.#now, this.#observedAt] = [now, here];
  }

  noteDisturbance(): void {
    this.#calmSince = this.#now;
  }

  noteMove(from: Position, to: Position): void {
    this.noteDisturbance();
    if (to.levels === from.levels) return;
    this.#lastLevelMove = { time: this.#now, isUp: to.levels > from.levels };
    this.#wait.levels *= BACK_OFF;
    this.#lastVisit = undefined;
  }

  noteFailedTrial({ levels, scale }: Position): void {
    const known = this.#tooWide.get(levels) ?? Infinity;
    if (this.#isRetry) this.#wait.scale *= BACK_OFF;
    this.#lastFailure = this.#now;
    this.#tooWide.set(levels, Math.min(known, scale));
  }

  noteDescent(from: Position, to: Position, cut: Work, isClimbToBlame: boolean): void {
    this.#tooWide.set(from.levels, from.scale);
    if (to.levels < from.levels && cut.cpu === 1) this.#tooHigh = from.levels;
    // If the scale that a trial fell back to is late too, it is on the edge, and the load is no passing one.
    const isEdge = to.levels === from.levels && this.#now - this.#lastFailure < WAIT.late;
    if (!isClimbToBlame) this.#wait.scale = WAIT.late * (isEdge ? BACK_OFF : 1);
    else if (to.levels < from.levels) this.#wait.levels *= BACK_OFF;
  }

  forgetFailures(): void {
    this.#tooWide.clear();
    this.#tooHigh = Infinity;
  }

  hasJustRaisedLevels(seconds: number): boolean {
    return this.#lastLevelMove.isUp && this.#now - this.#lastLevelMove.time < seconds;
  }

  /** Frames have been calm for a while, and are no lull: a menu says nothing of play. A 1 ms clock blurs small times. */
  isSettled({ cpu }: Reading): boolean {
    return this.calm >= WAIT.untried && cpu > this.heaviest(WAIT.late).cpu / 2 - 0.5;
  }

  widerScale(reach: Reach, { levels, scale }: Position, { interval }: Reading, budget: number): Position | undefined {
    // No display runs just faster than the target, so such frames are paced by their work, and have no room.
    if (interval > 0.85 * budget && interval < 0.97 * budget) return undefined;
    // What was late has held, so the load has eased.
    if (scale >= this.#tooWide.get(levels)! && this.calm > HORIZON.scale) this.forgetFailures();
    const tooWide = this.#tooWide.get(levels) ?? Infinity;
    const mayRetry = this.calm > this.#wait.scale;
    const rungs = reach.scale.filter(
      (rung) => (rung <= 1 || (levels >= 0 && scale >= 1)) && (mayRetry || rung < tooWide),
    );

    // With GPU times it goes as far as would fit if all were paid by the pixel. Without, it bisects toward what was late.
    const { gpu } = this.heaviest(HORIZON.scale);
    const blind = Math.min(STRIDE.max, Math.max(Math.sqrt(tooWide / scale), mayRetry ? STRIDE.min : 0));
    const stride = gpu ? Math.sqrt((AIM * budget) / gpu) : blind;
    const to = toward(rungs, scale, scale * stride);
    if (to <= scale || stride < (gpu ? Math.min(1.05, to / scale) : STRIDE.min)) return undefined;
    this.#isRetry = mayRetry && tooWide < Infinity;
    return { levels, scale: to };
  }

  /** `isHidden`: the player would not see a change now. */
  higherLevels(reach: Reach, here: Position, budget: number, isHidden: boolean): Position | undefined {
    const [{ cpu, gpu }, past] = [this.heaviest(), this.#lastVisit];
    // One bad visit must not hold a player down.
    const isBetterDay = past && here.levels < 0 && (cpu < past.cpu / LEVEL_COST || here.scale > 1.2 * past.scale);
    const wait = (isBetterDay ? WAIT.levels : this.#wait.levels) / (isHidden ? 2 : 1);
    if (this.#now - this.#lastLevelMove.time < wait || this.calm < wait / BACK_OFF || here.scale < 1) return undefined;

    // Without times, resolution is the evidence: the GPU may have room only if it holds the widest scale.
    const isWidest = here.scale === (here.levels < 0 ? 1 : reach.scale.at(-1));
    const guess = this.#tooHigh < Infinity ? (this.#tooHigh - here.levels) / 2 : Math.max(1, -here.levels);
    const blindRoom = this.levelCost.gpu ** (isWidest ? guess : 0);
    const room = { cpu: (AIM * budget) / cpu, gpu: gpu ? (AIM * budget) / gpu : blindRoom };
    const to = levelsUp(reach, here, room, this.levelCost);
    if (to) this.foothold = here;
    return to;
  }
}
