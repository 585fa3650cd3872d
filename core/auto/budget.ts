// The interval that frames are held to: the target's, unless the display or the device has shown that it cannot be met.
// A slow display and a phone's low-power mode look just like a GPU that is behind. Here are the ways to tell.
import { TOLERANCE, type Reading } from './gauge.ts';
import { AIM, DECENT_SCALE, isCpuBound, type Position, type Work } from './moves.ts';

/** The intervals of the slowest display (50 Hz) and of the lowest cap (24 Hz), with a little to spare. */
const SLOWEST = { display: 20.5, cap: 43 };
/** The least difference in work that is worth a change. */
const NOTABLE = 1.25;
/** Seconds before a limit is first looked at again; each look doubles them. Vsync can hide that a cap has lifted. */
const FIRST_REVIEW = 60;
/** How many of those looks go by resolution alone, which stalls nothing. */
const QUICK_REVIEWS = 3;

/** How a descent is going: it has just begun, or its last step helped, or bought nothing. */
export type Progress = 'first' | 'helped' | 'stuck';

const workIn = ({ cpu, gpu = 0 }: Reading): number => Math.max(cpu, gpu);
const isNear = (a: number, b = NaN): boolean => Math.abs(a - b) < 0.1 * b;

export class Budget {
  /** The rate that was asked for. */
  fps = 60;
  /** What no setting improves on. `quick` counts the readings in a row that have beaten it. */
  #limit?: { interval: number; cpu: number; isCap: boolean; since: number; quick: number };
  #reviews = 0;
  #quickReviews = QUICK_REVIEWS;
  /** An interval that the levels are known to do nothing for. */
  #futile?: number;
  /** Frames have kept to the target at some time, so the display can. */
  #hasHeld = false;
  /** The CPU time with which they last did, unless the levels have risen or the scene has changed since. */
  #heldCpu = 0;

  /** A load, unlike a display, wavers, so it is given room. */
  get interval(): number {
    return this.#limit ? this.#limit.interval * (this.#limit.isCap ? 1 : NOTABLE) : 1000 / this.fps;
  }

  /** The interval of the display's cap, if it has one. */
  get cap(): number | undefined {
    return this.#limit?.isCap ? this.#limit.interval : undefined;
  }

  /** In low-power mode the player wants to save power, and a climb would hide that it has ended. */
  get allowsClimbs(): boolean {
    return !this.#limit || this.#limit.interval < SLOWEST.display;
  }

  /** The last visit's cap spares this one a test of the levels, but only until the first review. */
  resume(cap?: number): void {
    this.#futile = cap;
    this.#reviews = 0;
    this.#quickReviews = cap ? 0 : QUICK_REVIEWS;
    this.forgetScene();
  }

  update(fps: number): void {
    if (fps !== this.fps) [this.fps, this.#limit, this.#hasHeld] = [fps, undefined, false];
    this.forgetScene();
  }

  forgetScene(): void {
    this.#heldCpu = 0;
  }

  /** What to divide each processor's work by, for late frames to fit. */
  cutFor(reading: Reading, progress: Progress): Work {
    const { cpu, gpu = 0, interval } = reading;
    const aim = AIM * this.interval;
    const least = progress === 'stuck' ? NOTABLE ** 2 : NOTABLE;
    if (isCpuBound(reading, this.interval)) return { cpu: cpu / aim, gpu: gpu > aim ? Math.max(least, gpu / aim) : 1 };
    // Under vsync a frame that is a little late takes two refreshes, and a game that held until now is most likely that.
    const isSlight = progress === 'first' && this.#heldCpu && interval < 2.1 * this.interval;
    return { cpu: 1, gpu: Math.max(least, gpu > aim ? gpu / aim : isSlight ? 1 : interval / this.interval) };
  }

  /** Vsync can hide a saving, so one in work that was too much counts too, except in a test for a cap. */
  hasHelped(before: Reading, after: Reading, isTest: boolean): boolean {
    const wasTooMuch = !isTest && workIn(before) > AIM * this.interval && after.interval > SLOWEST.display;
    return after.interval < 0.9 * before.interval || (wasTooMuch && workIn(after) < 0.9 * workIn(before));
  }

  /** Next to no work is being done, so something else sets the pace, and no test is needed. */
  isIdle(reading: Reading, progress: Progress): boolean {
    const { gpu, interval, isRegular } = reading;
    const isLight = workIn(reading) < (0.1 * 1000) / this.fps;
    // Halfway down, on a display that has kept the target, it is an untimed GPU that is behind.
    const mayBeDisplay = isRegular && interval < SLOWEST.display && (progress === 'first' || !this.#hasHeld);
    return isLight && (gpu !== undefined || mayBeDisplay);
  }

  mayBeCap(reading: Reading, progress: Progress): boolean {
    const { interval, isRegular, gpu = 0 } = reading;
    if (interval < SLOWEST.display) return isRegular && !this.#hasHeld && workIn(reading) < 0.95 * interval;
    if (isCpuBound(reading, this.interval) || gpu > AIM * this.interval) return false;
    if (progress !== 'helped' && isNear(interval, this.#futile)) return true;
    return progress === 'stuck' && isRegular && interval < SLOWEST.cap;
  }

  /** Whether it is enough to test for a cap by going from one scale to a narrower, and to leave the levels alone. */
  clearsLevels({ interval, cpu, gpu }: Reading, from: Position, narrow: Position): boolean {
    const heldThisScene = this.#heldCpu > 0.7 * cpu && narrow.scale <= DECENT_SCALE * from.scale;
    const isSlowDisplay = interval < SLOWEST.display && from.scale >= 1;
    return gpu !== undefined || heldThisScene || isSlowDisplay || isNear(interval, this.#futile);
  }

  /** Takes the rate of these frames for the most that can be had. Returns whether it is the display's. */
  accept(now: number, reading: Reading): boolean {
    const { interval, cpu, isRegular } = reading;
    const isCpu = isCpuBound(reading, interval < SLOWEST.display ? interval : 1000 / this.fps);
    // A rate that frames have already failed to keep is no display's.
    const isCap = isRegular && interval < SLOWEST.cap && !isCpu && !isNear(interval, this.#limit?.interval);
    if (!isCpu && (isCap || interval > SLOWEST.display)) this.#futile = interval;
    this.#limit = { interval, cpu, isCap, since: now, quick: 0 };
    return isCap;
  }

  /** Takes note of frames that were not found late, and returns whether they were on time. */
  isKeptBy(now: number, { interval, cpu }: Reading): boolean {
    const limit = this.#limit;
    // The few frames that found a cap measured it poorly.
    if (limit?.isCap && now - limit.since < 1 && isNear(interval, limit.interval))
      Object.assign(limit, { interval, cpu });
    const isOnTarget = interval < ((1 + TOLERANCE) * 1000) / this.fps;
    if (isOnTarget) [this.#hasHeld, this.#heldCpu] = [true, cpu];
    if (limit) limit.quick = isOnTarget || interval < limit.interval / NOTABLE ** 2 ? limit.quick + 1 : 0;
    return interval < (1 + TOLERANCE) * this.interval;
  }

  /** Drops the limit if frames have beaten it for two seconds, or if it is time to test it again. */
  review(now: number, reading: Reading): 'lifted' | 'doubted' | undefined {
    const limit = this.#limit;
    if (!limit) return undefined;
    // Low-power mode slows the CPU too, so a quicker CPU hints at its end.
    const isHinted = reading.cpu < 0.85 * limit.cpu && !this.#heldCpu;
    const isDue = now - limit.since > (FIRST_REVIEW * 2 ** this.#reviews) / (isHinted ? 4 : 1);
    const isDoubted = isDue && !this.allowsClimbs && !isCpuBound(reading, 1000 / this.fps);
    if (limit.quick < 4 && !isDoubted) return undefined;
    this.#limit = undefined;
    if (limit.quick >= 4) return 'lifted';
    if (this.#reviews++ >= this.#quickReviews) this.#futile = undefined;
    return 'doubted';
  }
}
