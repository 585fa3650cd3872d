// Frames in, readings out. Lateness is found by a cumulative sum (CUSUM): each frame adds what it ran over its budget
// to a debt, and an early frame pays some back. So jitter, a coarse clock and the uneven beat of 60 fps on a 75 Hz
// display all cancel out, while a real shortfall adds up, sooner the worse it is.
import { sum } from '../kernel/support/index.ts';

/** One frame, in milliseconds. */
export interface Sample {
  /** From its beginning to the next frame's. */
  interval: number;
  cpu: number;
  gpu?: number;
}

/** The mean of a run of frames: half a second of them, or as many as it took to show that they are late. */
export interface Reading extends Sample {
  isLate: boolean;
  /** The frames came at one rate, as a display offers them. */
  isRegular: boolean;
  seconds: number;
}

/** The share of frames that may be late for ever. It also covers a display at 59.94 Hz. */
export const TOLERANCE = 0.02;
/** How many frames behind counts as late. */
const MAX_DEBT = { strict: 3.5, lenient: 10 };
const READING_MS = 500;
/** Hitches that come closer together than this many frames are a load. */
const HITCH_GAP = 10;
/** Where frames crawl, a few of them must be enough, to settle or to judge. */
const CRAWL = { frames: 3, ms: 1500 };

const totalOf = (frames: Sample[]): number => frames.reduce((total, { interval }) => total + interval, 0);
const meanOf = (numbers: number[]): number => sum(numbers) / numbers.length;
const isCrawl = (frames: Sample[]): boolean => frames.length >= CRAWL.frames && totalOf(frames) > CRAWL.ms;

function readingOf(frames: Sample[], isLate: boolean): Reading {
  const interval = totalOf(frames) / frames.length;
  const timed = frames.flatMap(({ gpu }) => gpu ?? []);
  // More than jitter, and less than a missed refresh at 60 Hz.
  const strays = frames.filter((frame) => Math.abs(frame.interval - interval) > 10).length;
  return {
    interval,
    cpu: meanOf(frames.map(({ cpu }) => cpu)),
    gpu: timed.length ? meanOf(timed) : undefined,
    isLate,
    isRegular: strays <= Math.min(1, frames.length / 10),
    seconds: totalOf(frames) / 1000,
  };
}

export class Gauge {
  /** `t.MaxFPS` holds frames to the budget, with whatever uneven beat that takes. */
  isPaced = false;

  #settling: Sample[] = [];
  #framesToSettle = 0;
  /** The frames since the last reading, and those since there was no debt. */
  #recent: Sample[] = [];
  #spell: Sample[] = [];
  /** In frames. */
  #debt = 0;
  /** Most frames of the last reading were early, so the display is faster than the target. */
  #isAhead = false;
  #sinceHitch = HITCH_GAP;
  #lastCpu = 0;

  /** Forgets what it has seen, and passes over the frames that a change will stall. */
  restart(framesToSettle: number): void {
    this.#framesToSettle = Math.max(framesToSettle, this.#framesToSettle - this.#settling.length);
    [this.#settling, this.#recent, this.#spell, this.#debt] = [[], [], [], 0];
  }

  next(frame: Sample, budget: number, isStrict: boolean): Reading | undefined {
    if (this.#framesToSettle) {
      if (this.#settling.push(frame) >= this.#framesToSettle || isCrawl(this.#settling)) this.#framesToSettle = 0;
      return undefined;
    }
    if (this.#isHitch(frame, budget)) return undefined;

    this.#debt = Math.max(0, this.#debt + this.#overrun(frame, budget, isStrict) - TOLERANCE);
    if (this.#debt) this.#spell.push(frame);
    else this.#spell.length = 0;
    const last = this.#spell.slice(-CRAWL.frames);
    if (
      this.#debt > (isStrict ? MAX_DEBT.strict : MAX_DEBT.lenient) ||
      (isCrawl(last) && last.every(({ interval }) => interval > 2 * budget))
    ) {
      const spell = this.#spell;
      this.restart(0);
      this.#isAhead = false;
      return readingOf(spell, true);
    }

    this.#recent.push(frame);
    if (totalOf(this.#recent) < READING_MS) return undefined;
    const early = this.#recent.filter(({ interval }) => interval < 0.9 * budget);
    this.#isAhead = !this.isPaced && early.length > 0.7 * this.#recent.length;
    return readingOf(this.#recent.splice(0), false);
  }

  /** In frames, and at most one. On a display that outruns the budget, early frames would hide any number of late ones. */
  #overrun({ interval }: Sample, budget: number, isStrict: boolean): number {
    const overrun = Math.min(1, interval / budget - 1);
    return isStrict && this.#isAhead ? +(overrun > 0.2) : overrun;
  }

  /** A lone frame that is far too long, or whose CPU time leaps, is a collection or a compile. No setting prevents it. */
  #isHitch({ interval, cpu }: Sample, budget: number): boolean {
    const standsOut = interval > 2.5 * budget || cpu > this.#lastCpu + budget / 2;
    const isHitch = standsOut && this.#sinceHitch >= HITCH_GAP;
    this.#sinceHitch = standsOut ? 0 : this.#sinceHitch + 1;
    this.#lastCpu = cpu;
    return isHitch;
  }
}
