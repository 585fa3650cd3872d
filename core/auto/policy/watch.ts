import type { Budget } from './budget.ts';
import { merge, read, workOf, type Reading, type Sample } from './reading.ts';

/** A change of setting costs a frame or two by itself, and GPU times arrive a few frames late. */
const SETTLING = { frames: 4, time: 600 };
/** How long a run is when it judges a move, and when it only keeps watch. */
const JUDGING = { frames: 40, time: 1400 };
const WATCHING = { frames: 60, time: 400 };
const LEAST_FRAMES = 5;
/** About five seconds. */
const RUNS_KEPT = 12;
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
  #time = 0;
  #late = 0;
  #runs: Reading[] = [];
  #first?: Reading;

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  /** Gives a reading when a run is complete. While `judging` a move, a few late frames complete it. */
  add(sample: Sample, judging: boolean): Reading | undefined {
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
    const length = judging ? JUDGING : WATCHING;
    const isComplete = frames >= length.frames || this.#time >= length.time || (judging && this.#late > LEAST_FRAMES);
    if (frames < LEAST_FRAMES || !isComplete) return undefined;

    const reading = read(this.#samples, interval, deadline);
    this.#samples = [];
    this.#time = this.#late = 0;
    this.#runs = [...this.#runs.slice(1 - RUNS_KEPT), reading];
    this.#first ??= this.recent(STEADY_RUNS);
    return reading;
  }

  /** The last few runs as one, once there are that many. */
  recent(count: number): Reading | undefined {
    return this.#runs.length >= count ? merge(this.#runs.slice(-count)) : undefined;
  }

  /** Whether the work has grown since this setting was first measured. */
  hasGrown(): boolean {
    return !!this.#first && workOf(this.recent(STEADY_RUNS)!) > 1.02 * workOf(this.#first);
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
