import type { Prices } from '../api.ts';
import type { Budget } from './budget.ts';
import type { Processor } from './cost-formula.ts';
import { createCostModel, NEW_LOAD, type CostModel } from './cost-model.ts';
import { logChance } from './gaussian.ts';
import { qualityOf, type Knob, type Setting } from './knob.ts';
import { workOf, type Reading } from './reading.ts';
import { improve, type Score } from './search.ts';

/** Frames vary, so their mean must stay this many deviations short of the budget for 98% of them to fit. */
const MARGIN = 2.1;
/** The quality that a move must be worth for each knob that it disturbs. */
const DISTURBANCE = 0.01;
/** Clocks are coarse, and a logarithm cannot take 0. */
const LEAST_TIME = 0.1;
const REFUTED_KEPT = 20;
/** The model is surer than it should be that an untried step is dear, so climbs allow for more doubt. */
const OPENNESS = 2;
/** Each late reading in a row makes a climb's chance count for this much more, so that long shots give way to likely ones. */
const CAUTION = 0.5;
/** A setting at the very edge of the budget passes its trial and fails later. */
const CLIMB_SHARE = 0.985;
/** The least chance of fitting that a wary climb needs. */
const LIKELY = 0.6;
/** The log of the chance of fitting that a step down aims for, and the quality that it gives up for each unit short. */
const SAFE = Math.log(0.75);
const RISK = 10;
/** How far over the budget a setting must be, for luck to have no part in its fitting. */
const BEYOND = 0.05;

/** Learns what settings cost, and chooses the next one to try. */
export class Planner {
  knobs: Knob[];
  readonly #budget: Budget;
  readonly #models: Record<Processor, CostModel>;
  #spread = 0.04;
  /** Late readings lately. One that is on time halves the count. */
  #setbacks = 0;
  #timesGpu = false;
  /** The share of the budget that measured work may fill. The rest has been seen to go on work that is not measured. */
  #usable = 1;
  /** Settings that have failed under this load. One that only just fails could pass a second short trial by luck. */
  #refuted: Setting[] = [];

  constructor(knobs: Knob[], setting: Setting, budget: Budget, prices?: Prices) {
    this.knobs = knobs;
    this.#budget = budget;
    this.#models = {
      cpu: createCostModel(knobs, 'cpu', setting, prices),
      gpu: createCostModel(knobs, 'gpu', setting, prices),
    };
  }

  /** The most that a processor's mean time may be. An untimed GPU is known only by its late frames, margin included. */
  #limit(processor: Processor): number {
    const { work } = this.#budget;
    return processor === 'gpu' && !this.#timesGpu ? work : (work * this.#usable) / (1 + MARGIN * this.#spread);
  }

  /** Whether the measured work leaves no margin, even if no frame was late. */
  isTight(reading: Reading): boolean {
    return workOf(reading) > this.#limit('cpu');
  }

  learn(setting: Setting, reading: Reading, late: boolean, time: number, doubt = 0): void {
    if (doubt === NEW_LOAD) this.#refuted = [];
    if (late || this.isTight(reading)) this.#refuted = [...this.#refuted.slice(-REFUTED_KEPT), setting];
    this.#setbacks = late && doubt !== NEW_LOAD ? this.#setbacks + 1 : this.#setbacks / 2;
    const { cpu, gpu, frames, spread } = reading;
    this.#timesGpu = gpu !== undefined;
    this.#spread += (spread - this.#spread) * Math.min(0.3, frames / 150);
    if (late && this.#timesGpu && reading.missed > frames / 8 && !this.isTight(reading)) {
      this.#usable *= Math.max(0.8, (0.97 * workOf(reading)) / this.#limit('cpu'));
    }
    const add = (processor: Processor, low: number, high = low): void =>
      this.#models[processor].add(this.knobs, { setting, low, high, time, doubt });
    add('cpu', Math.max(cpu, LEAST_TIME));
    if (gpu === undefined) add('gpu', ...this.#gpuRange(reading, late));
    else add('gpu', Math.max(gpu, LEAST_TIME));
  }

  /** Under vsync, an interval says only which refresh the work ended before. */
  #gpuRange({ interval, cpu }: Reading, late: boolean): [low: number, high: number] {
    const budget = this.#budget;
    const step = budget.floor?.isCap ? budget.interval : budget.period;
    const refreshBefore = budget.isHeldAt(interval) ? 0 : interval - step;
    const low = Math.max(refreshBefore, late ? budget.work : 0);
    const high = late ? Math.max(low, interval) * 1.08 : Math.min(budget.work, interval * 1.05);
    const cpuExplains = cpu * (1 + MARGIN * this.#spread) > 0.97 * low;
    return [cpuExplains || low > high ? 0 : low, high];
  }

  /** Supposes that the unmeasured work has gone. Returns whether there was any. */
  reclaim(): boolean {
    const hadLost = this.#usable < 1;
    if (hadLost) [this.#usable, this.#refuted] = [1, []];
    return hadLost;
  }

  /** Takes back all that was learnt from a time on. */
  forget(since: number): void {
    for (const model of Object.values(this.#models)) model.retract(this.knobs, since);
  }

  /** Takes back what was concluded from frames that turned out to be waiting, not working. */
  unlearn(since: number): void {
    this.#usable = 1;
    this.#refuted = [];
    if (!this.#timesGpu && this.#budget.floor?.isCap) this.#models.gpu.retract(this.knobs, since);
  }

  /** Whether the game has become lighter than it was when last measured. */
  isLighter(setting: Setting, reading: Reading): boolean {
    const least = (processor: Processor): number => {
      const { mean, deviation } = this.#models[processor].forecast(this.knobs, setting);
      return Math.exp(mean - 2 * deviation);
    };

    // A quiet CPU hints at a quiet GPU, but only a large change is worth a climb that may fail.
    const bar = reading.gpu === undefined ? 0.85 * least('cpu') : 0.92 * Math.max(least('cpu'), least('gpu'));
    return workOf(reading) + LEAST_TIME < bar;
  }

  /** The logarithm of the chance that a setting fits into a share of the budget, if that is above `least`. */
  #logFit(setting: Setting, share: number, openness: number, least: number): number {
    const fit = (processor: Processor): number => {
      const { mean, deviation } = this.#models[processor].forecast(this.knobs, setting);
      return logChance((Math.log(this.#limit(processor) * share) - mean) / (deviation * openness));
    };
    const gpu = fit('gpu');
    return gpu < least ? -Infinity : gpu + fit('cpu');
  }

  #gain(from: Setting, to: Setting): number {
    let gain = qualityOf(this.knobs, to) - qualityOf(this.knobs, from);
    for (let index = 0; index < to.length; index++) if (to[index] !== from[index]) gain -= DISTURBANCE;
    return gain;
  }

  #isRefuted(setting: Setting): boolean {
    return this.#refuted.some((failed) => failed.every((position, index) => setting[index]! >= position));
  }

  /** The best setting of less quality than `from` that is likely to fit into a share of the budget. */
  lower(from: Setting, ceiling: Setting, share: number): Setting {
    return improve(this.knobs, from, ceiling, (setting, best) => {
      const gain = this.#gain(from, setting);
      if (gain < best || qualityOf(this.knobs, setting) > qualityOf(this.knobs, from) - 1e-9) return -Infinity;
      const logFit = this.#logFit(setting, share, 1, SAFE + (best - gain) / RISK);
      return gain + RISK * Math.min(0, logFit - SAFE);
    });
  }

  /** The climb with the most quality to expect, which is its gain times its chance of fitting. */
  higher(from: Setting, ceiling: Setting, isWary: boolean): { setting: Setting; expected: number } {
    const weighing =
      (caution: number): Score =>
      (setting, best) => {
        const gain = this.#gain(from, setting);
        if (gain <= 0 || Math.log(gain) < best || this.#isRefuted(setting)) return -Infinity;
        const logFit = this.#logFit(setting, CLIMB_SHARE, isWary ? 1 : OPENNESS, best - Math.log(gain));
        return isWary && logFit < Math.log(LIKELY) ? -Infinity : Math.log(gain) + logFit * (1 + caution);
      };
    const setting = improve(this.knobs, from, ceiling, weighing(CAUTION * this.#setbacks));
    return { setting, expected: Math.exp(weighing(0)(setting, -Infinity)) };
  }

  /** The least climb that cannot fit unless the load has become lighter, if there is one. */
  beyondReach(from: Setting, ceiling: Setting): Setting | undefined {
    const limit = Math.log(this.#limit('gpu'));
    const excess = (setting: Setting): number => {
      const { mean, deviation } = this.#models.gpu.forecast(this.knobs, setting);
      return mean - 2 * deviation - limit;
    };
    const setting = improve(this.knobs, from, ceiling, (one) =>
      one.some((position, index) => position < from[index]!) ? -Infinity : -Math.abs(excess(one) - 2 * BEYOND),
    );
    return excess(setting) > BEYOND && this.#gain(from, setting) > 0 ? setting : undefined;
  }
}
