// Each of the policy's decisions, in words.
import type { Sample } from './gauge.ts';

const ms = (time: number): string => `${time.toFixed(time < 100 ? 1 : 0)} ms`;

const took = ({ interval, cpu, gpu }: Sample): string =>
  `frames took ${ms(interval)} (CPU ${ms(cpu)}${gpu ? `, GPU ${ms(gpu)}` : ''})`;

const overBudget =
  (action: string) =>
  (frame: Sample, budget: number): string =>
    `${action}: ${took(frame)}, over the ${ms(budget)} budget.`;

export const REASONS = {
  noFrames: 'It has seen no frames yet: the game must call beginFrame() and endFrame(), or attach an adapter.',
  unmoved: 'It has had no cause to move anything.',
  remembered: 'Started where the last visit settled.',
  unset: 'Returned to the config: a tool unset one of its entries.',
  lowered: overBudget('Lowered'),
  tookBack: overBudget('Took a climb back'),
  testing: overBudget('Lowered for a moment, to tell a load from a cap'),
  noCap: 'Raised part of the way back: less work made frames faster, so the display is not the limit.',
  capped: 'Aims for the rate that the display offers: lower settings would not make frames any faster.',
  overloaded: (frame: Sample, budget: number): string =>
    `Kept only what helped: ${took(frame)}, and no lower setting meets the ${ms(budget)} budget.`,
  lifted: 'Aims for its target again: frames have sped up.',
  widened: (calm: number): string => `Raised the resolution: frames have been on time for ${Math.round(calm)} s.`,
  raised: (calm: number, cpu: number): string =>
    `Raised the levels: frames have been on time for ${Math.round(calm)} s, and the CPU took ${ms(cpu)} at most.`,
};
