// What the game's frames have lately cost, and what the last move of levels showed a level to cost.
import type { Reading } from './gauge.ts';
import { LEVEL_COST, workFor, type Position, type Work } from './moves.ts';

/** Seconds of frames whose heaviest work a climb must have room for. It outlasts a look at a menu. */
const HORIZON = 45;
/** The load may have changed along with the levels, so one measurement is believed only this far. */
const BELIEVABLE = { min: 1.15, max: 2.5 };

interface Entry extends Work {
  time: number;
  levels: number;
  interval: number;
}

export class Workload {
  /** What one level multiplies the work by. */
  readonly levelCost: Work = { cpu: LEVEL_COST, gpu: LEVEL_COST };
  /** All at the same levels. The GPU's work is for a scale of 1, and 0 where it is not timed. */
  #entries: Entry[] = [];

  add(time: number, { levels, scale }: Position, { cpu, gpu = 0, interval }: Reading): void {
    const entry = { time, levels, interval, cpu, gpu: gpu / workFor(scale) };
    const last = this.#entries.at(-1);
    if (last && last.levels !== levels) {
      for (const key of ['cpu', 'gpu'] as const) {
        const cost = (entry[key] / last[key]) ** (1 / (levels - last.levels));
        if (cost > 0) this.levelCost[key] = Math.min(BELIEVABLE.max, Math.max(BELIEVABLE.min, cost));
      }
    }
    this.#entries = this.#entries.filter((past) => past.levels === levels && past.time > time - HORIZON);
    this.#entries.push(entry);
  }

  /** In milliseconds, at this scale. */
  heaviest(scale: number): Work {
    const most = (key: keyof Work): number => Math.max(0, ...this.#entries.map((past) => past[key]));
    return { cpu: most('cpu'), gpu: most('gpu') * workFor(scale) };
  }

  /** The longest of the last two seconds' intervals. */
  get slowest(): number {
    return Math.max(...this.#entries.slice(-4).map(({ interval }) => interval));
  }
}
