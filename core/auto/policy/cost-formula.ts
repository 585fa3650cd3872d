// What a setting costs one processor:
//   load × (fixed + fill × pixels + the sum, over the knobs, of pixels^exponent × the steps up to its position)
// All but the exponents are held as logarithms, which keeps them positive and lets a few steps be very dear.
import type { Prices } from '../api.ts';
import type { Gaussian } from './gaussian.ts';
import { clamp, sum, type Knob, type Setting } from './knob.ts';

export type Processor = 'cpu' | 'gpu';

/** Indexes of the unknowns. Each weighted knob's exponent and steps follow. */
export const [LOAD, FIXED, FILL] = [0, 1, 2];

/** First guesses: shares of a frame, and how the knobs' steps grow with the pixels. */
const GUESSES = {
  cpu: { fixed: 0.5, fill: 0.005, steps: 0.5, exponent: 0, exponentDoubt: 0.05 },
  gpu: { fixed: 0.1, fill: 0.25, steps: 0.65, exponent: 0.55, exponentDoubt: 0.35 },
};
const STEP_GROWTH = 1.4;
const FREE_STEP = [1e-4, 0] as const;
/** Deviations of logarithms: what the steps of one knob have in common, and what is each one's own. */
const KNOB_DOUBT = 1.3;
const STEP_DOUBT = 0.55;

/** The logarithm of the cost in milliseconds. Fills `slopes` with its derivative by each unknown. */
export function logCost(
  knobs: Knob[],
  unknowns: Float64Array,
  setting: Setting,
  pixels: number,
  slopes: Float64Array,
): number {
  const logPixels = Math.log(pixels);
  slopes.fill(0);
  let total = (slopes[FIXED] = Math.exp(unknowns[FIXED]!)) + (slopes[FILL] = Math.exp(unknowns[FILL]! + logPixels));
  let exponent = FILL + 1;
  for (let index = 0; index < knobs.length; index++) {
    const { weight, values } = knobs[index]!;
    if (!weight) continue;
    const scale = clamp(unknowns[exponent]!, 0, 1.1) * logPixels;
    for (let step = exponent + 1; step <= exponent + setting[index]!; step++) {
      total += slopes[step] = Math.exp(unknowns[step]! + scale);
      slopes[exponent]! += slopes[step]! * logPixels;
    }
    exponent += values.length;
  }
  for (let index = 0; index < slopes.length; index++) slopes[index]! /= total;
  slopes[LOAD] = 1;
  return unknowns[LOAD]! + Math.log(total);
}

/** A step's share of the frame, and the deviation of its logarithm, where the price list tells. */
function pricedStep(
  prices: Prices | undefined,
  { name, values }: Knob,
  position: number,
  processor: Processor,
): [share: number, doubt: number] | undefined {
  const levels = prices?.groups.find((group) => group.name === name)?.levels ?? [];
  const [below, above] = [position - 1, position].map((one) => levels.find(({ level }) => level === values[one]));
  if (!below || !above) return undefined;
  const [from, to] = [below[processor] ?? below.time, above[processor] ?? above.time];
  const step = to.value - from.value;
  const noise = Math.hypot(from.noise, to.noise) + to.value / 200;
  // Without its own times, no change may only mean that vsync hid it.
  if (!noise || (!above[processor] && step < noise)) return undefined;
  const frame = sum(levels.map((level) => (level[processor] ?? level.time).value)) / levels.length;
  return [Math.max(step, noise / 2) / frame, clamp(noise / Math.max(step, noise), 0.2, 1)];
}

/** What is believed before any frame is seen. */
export function firstGuess(knobs: Knob[], processor: Processor, prices?: Prices): Gaussian {
  const guess = GUESSES[processor];
  const unknowns = [
    { mean: Math.log(10), own: 1.2, knob: -1 },
    { mean: Math.log(guess.fixed), own: 0.8, knob: -1 },
    { mean: Math.log(guess.fill), own: 0.8, knob: -1 },
  ];
  const typicalStep = guess.steps / 2.5 / sum(knobs.map(({ weight }) => weight));
  knobs.forEach((knob, index) => {
    if (!knob.weight) return;
    unknowns.push({ mean: guess.exponent, own: guess.exponentDoubt, knob: -1 });
    for (let position = 1; position < knob.values.length; position++) {
      const priced = knob.free?.includes(position) ? FREE_STEP : pricedStep(prices, knob, position, processor);
      const [share, own] = priced ?? [typicalStep * knob.weight * STEP_GROWTH ** (position - 1), STEP_DOUBT];
      unknowns.push({ mean: Math.log(share), own, knob: priced ? -1 : index });
    }
  });
  const covariance = unknowns.flatMap((a) =>
    unknowns.map((b) => (a === b ? a.own ** 2 : 0) + (a.knob >= 0 && a.knob === b.knob ? KNOB_DOUBT ** 2 : 0)),
  );
  return { mean: Float64Array.from(unknowns, ({ mean }) => mean), covariance: Float64Array.from(covariance) };
}
