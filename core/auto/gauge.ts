// Frames in, readings out. Lateness is found by a cumulative sum (CUSUM): each frame adds what it ran over its budget
// to a debt, and an early frame pays some back. So jitter, a coarse clock and the uneven beat of 60 fps on a 75 Hz
// display all cancel out, while a real shortfall adds up, sooner the worse it is.
import { sum } from '../kernel/support/index.ts';
import { GAUGE } from './tuning.ts';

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

const { crawl, hitch, outliers, fastDisplay } = GAUGE;
const totalOf = (frames: Sample[]): number => frames.reduce((total, { interval }) => total + interval, 0);
const meanOf = (numbers: number[]): number => sum(numbers) / numbers.length;
const isCrawl = (frames: Sample[]): boolean => frames.length >= crawl.frames && totalOf(frames) > crawl.ms;

function readingOf(frames: Sample[], isLate: boolean): Reading {
  const interval = totalOf(frames) / frames.length;
  const timed = frames.flatMap(({ gpu }) => gpu ?? []);
  const strays = frames.filter((frame) => Math.abs(frame.interval - interval) > outliers.ms).length;
  return {
    interval,
    cpu: meanOf(frames.map(({ cpu }) => cpu)),
    gpu: timed.length ? meanOf(timed) : undefined,
    isLate,
    isRegular: strays <= Math.min(1, frames.length * outliers.share),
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
  #inDebt: Sample[] = [];
  /** In frames. */
  #debt = 0;
  /** Most frames of the last reading were early, so the display is faster than the target. */
  #isAhead = false;
  #sinceHitch = hitch.gap;
  #lastCpu = 0;

  /** Forgets what it has seen, and passes over the frames that a change will stall. */
  restart(framesToSettle: number): void {
    this.#framesToSettle = Math.max(framesToSettle, this.#framesToSettle - this.#settling.length);
    [this.#settling, this.#recent, this.#inDebt, this.#debt] = [[], [], [], 0];
  }

  next(frame: Sample, budget: number, isStrict: boolean): Reading | undefined {
    if (this.#framesToSettle) {
      if (this.#settling.push(frame) >= this.#framesToSettle || isCrawl(this.#settling)) this.#framesToSettle = 0;
      return undefined;
    }
    if (this.#isHitch(frame, budget)) return undefined;

    this.#debt = Math.max(0, this.#debt + this.#overrun(frame, budget, isStrict) - GAUGE.tolerance);
    if (this.#debt) this.#inDebt.push(frame);
    else this.#inDebt.length = 0;
    const last = this.#inDebt.slice(-crawl.frames);
    const isCrawling = isCrawl(last) && last.every(({ interval }) => interval > crawl.budgets * budget);
    if (isCrawling || this.#debt > GAUGE.maxDebt[isStrict ? 'strict' : 'lenient']) {
      const reading = readingOf(this.#inDebt, true);
      this.restart(0);
      this.#isAhead = false;
      return reading;
    }

    this.#recent.push(frame);
    if (totalOf(this.#recent) < GAUGE.readingMs) return undefined;
    const early = this.#recent.filter(({ interval }) => interval < fastDisplay.early * budget);
    this.#isAhead = !this.isPaced && early.length > fastDisplay.share * this.#recent.length;
    return readingOf(this.#recent.splice(0), false);
  }

  /** In frames, and at most one. On a display that outruns the budget, early frames would hide any number of late ones. */
  #overrun({ interval }: Sample, budget: number, isStrict: boolean): number {
    const overrun = Math.min(1, interval / budget - 1);
    return isStrict && this.#isAhead ? +(overrun > fastDisplay.late) : overrun;
  }

  /** A lone frame that is far too long, or whose CPU time leaps, is a collection or a compile. No setting prevents it. */
  #isHitch({ interval, cpu }: Sample, budget: number): boolean {
    const standsOut = interval > hitch.budgets * budget || cpu > this.#lastCpu + hitch.cpuLeap * budget;
    const isHitch = standsOut && this.#sinceHitch >= hitch.gap;
    this.#sinceHitch = standsOut ? 0 : this.#sinceHitch + 1;
    this.#lastCpu = cpu;
    return isHitch;
  }
}
