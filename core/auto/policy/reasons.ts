// The policy's decisions in words.
import type { Budget } from './budget.ts';
import { workOf, type Reading } from './reading.ts';

const ms = (time: number): string => `${time.toFixed(time < 100 ? 1 : 0)} ms`;
const fps = (interval: number): string => `${Math.round(1000 / interval)} fps`;

const work = ({ cpu, gpu }: Reading): string => `CPU ${ms(cpu)}${gpu === undefined ? '' : `, GPU ${ms(gpu)}`}`;

function lateness(reading: Reading, { interval }: Budget): string {
  const share = reading.missed / reading.frames;
  if (reading.interval > 1.2 * interval) {
    return `frames took ${ms(reading.interval)} (${work(reading)}), over the ${ms(interval)} budget`;
  }
  if (share < 0.035) return `${ms(workOf(reading))} of work left no margin in the ${ms(interval)} budget`;
  return `${Math.round(100 * share)}% of frames missed the ${ms(interval)} budget (${work(reading)})`;
}

export const reasons = {
  lowered: (reading: Reading, budget: Budget): string => `Lowered: ${lateness(reading, budget)}.`,
  probing: (reading: Reading, budget: Budget): string =>
    `Trying the lowest settings, to tell a cap from a load: ${lateness(reading, budget)}.`,
  probingAgain: ({ interval }: Budget): string =>
    `Trying the lowest settings, to see whether ${fps(interval)} is still the most there is.`,
  restored: (reading: Reading, { interval, isOutOfReach }: Budget): string =>
    isOutOfReach
      ? `Restored: frames took ${ms(reading.interval)} even at the lowest settings, so lowering them does not help.`
      : `Frames keep to ${fps(interval)} whatever the settings, so that is taken for the display's cap.`,
  noLower: (reading: Reading): string => `It can go no lower: frames take ${ms(reading.interval)} (${work(reading)}).`,
  atFloor: (reading: Reading, from: Reading): string =>
    `Lowered as far as it goes: frames took ${ms(from.interval)}, and take ${ms(reading.interval)} now.`,
  raised: (reading: Reading, { interval, isOutOfReach }: Budget): string =>
    isOutOfReach
      ? `Given back: frames take ${ms(reading.interval)}, and lowering this did not seem to help.`
      : `Raised: frames fit the ${ms(interval)} budget (${work(reading)}), so there may be room.`,
  checking: (): string => 'Raised, to see whether the load has passed.',
  tookBack: (reading: Reading, budget: Budget): string => `Took back a climb: ${lateness(reading, budget)}.`,
};
