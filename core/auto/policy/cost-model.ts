import type { Prices } from '../api.ts';
import { firstGuess, LOAD, logCost, type Processor } from './cost-formula.ts';
import { learn, varianceAlong, type Gaussian } from './gaussian.ts';
import { pixelsOf, type Knob, type Setting } from './knob.ts';

/** That a setting cost from `low` to `high` milliseconds. */
export interface Evidence {
  setting: Setting;
  low: number;
  high: number;
  /** When, on the policy's clock. */
  time: number;
  /** How far the load may have changed since the evidence before, as the deviation of a logarithm. */
  doubt: number;
}

/** Of the logarithm of milliseconds. */
export interface Forecast {
  mean: number;
  deviation: number;
}

/** What every setting is believed to cost one processor. */
export interface CostModel {
  add(knobs: Knob[], evidence: Evidence): void;
  /** Takes back the evidence from a time on. */
  retract(knobs: Knob[], since: number): void;
  forecast(knobs: Knob[], setting: Setting): Forecast;
}

const MEMORY = 60;
const REFITS = 5;
/** Deviations of logarithms: a reading's error, the load's drift in a second, and the doubt that a new load brings. */
const NOISE = 0.012;
const DRIFT = 0.003;
export const NEW_LOAD = 0.5;
/** A load changes less in its make-up than in its size. */
const RESHAPING = 0.12;

export function createCostModel(first: Knob[], processor: Processor, setting: Setting, prices?: Prices): CostModel {
  const prior = firstGuess(first, processor, prices);
  const size = prior.mean.length;
  const firstPixels = pixelsOf(first, setting);
  const slopes = new Float64Array(size);
  let history: (Evidence & { pixels: number })[] = [];
  let belief = prior;
  const pivot = prior.mean.slice();

  function doubtLoad({ covariance }: Gaussian, doubt: number): void {
    for (let index = 0; index < size; index++) {
      covariance[index * size + index]! += (index === LOAD ? doubt : doubt * RESHAPING) ** 2;
    }
  }

  /** Replays the history, with the formula made linear round the pivot. */
  function replay(knobs: Knob[]): Gaussian {
    const next = { mean: prior.mean.slice(), covariance: prior.covariance.slice() };
    history.forEach(({ setting: seen, pixels, low, high, time, doubt }, index) => {
      let expected = logCost(knobs, pivot, seen, pixels, slopes);
      for (let one = 0; one < size; one++) expected += slopes[one]! * (next.mean[one]! - pivot[one]!);
      const [below, above] = [Math.log(low) - expected, Math.log(high) - expected];
      next.covariance[LOAD]! += (DRIFT ** 2 * (time - (history[index - 1]?.time ?? time))) / 1000;
      doubtLoad(next, doubt);
      learn(next, slopes, below, above, NOISE);
    });
    return next;
  }

  /** A filter that took each piece of evidence only once would stay bent by its early, poor guesses. */
  function refit(knobs: Knob[]): void {
    for (let round = 0; round < REFITS; round++) {
      belief = replay(knobs);
      for (let one = 0; one < size; one++) pivot[one]! += (belief.mean[one]! - pivot[one]!) / 2;
    }
  }

  return {
    add(knobs, evidence) {
      history = [
        ...history.slice(1 - MEMORY),
        { ...evidence, pixels: pixelsOf(knobs, evidence.setting) / firstPixels },
      ];
      refit(knobs);
    },
    retract(knobs, since) {
      history = history.filter(({ time }) => time < since);
      refit(knobs);
    },
    forecast(knobs, wanted) {
      let mean = logCost(knobs, pivot, wanted, pixelsOf(knobs, wanted) / firstPixels, slopes);
      for (let one = 0; one < size; one++) mean += slopes[one]! * (belief.mean[one]! - pivot[one]!);
      return { mean, deviation: Math.sqrt(varianceAlong(belief, slopes) + NOISE ** 2) };
    },
  };
}
