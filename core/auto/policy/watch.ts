import type { Budget } from './budget.ts';
import { merge, read, workOf, type Reading, type Sample } from './reading.ts';

/** A change of setting costs a frame or two by itself, and GPU times arrive a few frames late. */
const SETTLING = { frames: 4, time: 600 };
/** A run ends at the first of these limits: of frames, of milliseconds, and of late frames. */
const RUNS = {
  watch: { frames: 60, time: 400, late: Infinity },
  trial: { frames: 40, time: 1400, late: 6 },
  glance: { frames: 8, time: 400, late: Infinity },
};
export type Run = keyof typeof RUNS;
const LEAST_FRAMES = 5;
/** Runs are kept until there are both this many and this many frames in them: five seconds or more. */
const KEPT = { runs: 12, frames: 280 };
const RUNS_TO_A_MARK = 40;
/** Enough to average the noise away: about two seconds. */
export const STEADY_RUNS = 5;

const missedShare = ({ missed, frames }: Reading): number => missed / frames;

/** So late that no small step will do. */
export const isOverloaded = (reading: Reading): boolean => missedShare(reading) > 0.3;

export const isLate = (reading: Reading): boolean => missedShare(reading) > 0.04;

/** Gathers the frames at one setting into readings, and tells a lasting overload from a passing one. */
export class Watch {
  readonly #budget: Budget;
  readonly #settling = { frames: 0, time: 0 };
  #samples: Sample[] = [];
  #run: Run;
  #time = 0;
  #late = 0;
  #runs: Reading[] = [];
  /** The work at the last two marks, which are a quarter of a minute apart. */
  #marks: number[] = [];
  #count = 0;

  constructor(budget: Budget, firstRun: Run = 'watch') {
    this.#budget = budget;
    this.#run = firstRun;
  }

  /** Gives a reading when a run is complete.  */
  add(sample: Sample): Reading | undefined {
    const settling = this.#settling;
    if (settling.frames < SETTLING.frames && (settling.frames < 2 || settling.time < SETTLING.time)) {
      settling.frames++;
      settling.time += sample.interval;
      return undefined;
    }
    const { interval, deadline } = this.#budget;
    const frames = this.#samples.push(sample);
    this.#time += sample.interval;
    if (sample.interval > deadline) this.#late++;
    const limits = RUNS[this.#run];
    const isComplete = frames >= limits.frames || this.#time >= limits.time || this.#late >= limits.late;
    if (frames < LEAST_FRAMES || !isComplete) return undefined;

    const reading = read(this.#samples, interval, deadline);
    this.#run = 'watch';
    this.#samples = [];
    this.#time = this.#late = 0;
    this.#runs.push(reading);
    if (this.#runs.length > KEPT.runs && merge(this.#runs.slice(1)).frames >= KEPT.frames) this.#runs.shift();
    if (++this.#count % RUNS_TO_A_MARK === STEADY_RUNS) {
      this.#marks = [...this.#marks.slice(-1), workOf(this.recent(STEADY_RUNS)!)];
    }
    return reading;
  }

  /** The last few runs as one, once there are that many. */
  recent(count: number): Reading | undefined {
    return this.#runs.length >= count ? merge(this.#runs.slice(-count)) : undefined;
  }

  /** The work now, over what it was a little while ago. */
  growth(): number {
    return workOf(merge(this.#runs)) / (this.#marks[0] ?? Infinity);
  }

  /** Many late frames, two runs in a row. */
  overload(): Reading | undefined {
    const runs = this.#runs.slice(-2);
    return runs.length === 2 && runs.every(isOverloaded) ? runs[1] : undefined;
  }

  /** A few late frames, all through the last seconds. */
  strain(): Reading | undefined {
    const strained = this.#runs.filter(({ missed }) => missed >= 1);
    const all = merge(this.#runs);
    const isOnset = isOverloaded(this.#runs.at(-1)!);
    return !isOnset && strained.length >= 6 && all.missed >= 11 && missedShare(all) > 0.035 ? all : undefined;
  }
}
