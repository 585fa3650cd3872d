// What fails an audit.
import { budgetFaults } from '../../devtools/check/index.ts';
import { BUDGET_KEYS, budgetedProfile, FIGURES, formatPlace, type Config } from '../../kernel/config/index.ts';
import { TIERS } from '../../kernel/cvars/index.ts';
import { describeOverrun, overrunsOf, showFigure } from '../../devtools/inspect/index.ts';
import type { Run } from './compare.ts';

export interface Failure {
  profile: string;
  message: string;
}

/** A lower tier may cost this much more before it is pointed out. */
const MARGIN = 1.02;

export const titleOf = ({ device, state }: Run): string =>
  state && !device.name.includes('+') ? `${device.name} (${state})` : device.name;

export function failuresOf(run: Run): Failure[] {
  const { device, state, drew, figures, budgets, faults } = run;
  const unknown = budgets.filter(({ figure }) => drew && figures[figure] === null);
  const messages = [
    ...overrunsOf(figures, budgets).map(describeOverrun),
    ...unknown.map((budget) => {
      const reason = budget.figure === 'likeness' ? 'the pictures cannot be compared' : 'is not visible';
      return `${BUDGET_KEYS[budget.figure]} has a budget (${formatPlace(budget)}), but ${reason}`;
    }),
  ].map((message) => `${message}${state ? ` in the state ${state}` : ''}.`);
  return [...messages, ...faults].map((message) => ({ profile: device.name, message }));
}

/** A budget that cannot be read holds nothing, and must not pass for one that is kept. */
export function faultyBudgets(config: Config): Failure[] {
  return budgetFaults(config).map((fault) => {
    const isThere = (place: { file: string; line: number }): boolean => formatPlace(place) === formatPlace(fault);
    const section = config.sections.find((one) => isThere(one) || one.statements.some(isThere))!;
    return { profile: budgetedProfile(section)!, message: `${formatPlace(fault)}: ${fault.message}` };
  });
}

/** Each figure in which a profile costs more than one of a higher tier, of the same form and in the same state. */
export function inversionsIn(runs: Run[]): string[] {
  const drawn = runs.filter(({ drew, tier }) => drew && tier);
  const rank = ({ tier }: Run): number => TIERS.indexOf(tier!);
  return drawn.flatMap((lower) => {
    const above = drawn
      .filter((other) => other.device.handheld === lower.device.handheld && other.state === lower.state)
      .filter((other) => rank(other) > rank(lower))
      .sort((a, b) => rank(a) - rank(b));
    return FIGURES.flatMap((figure) => {
      const cost = lower.figures[figure] ?? 0;
      const higher = above.find(({ figures }) => cost > MARGIN * (figures[figure] ?? Infinity));
      if (!higher) return [];
      const costs = `${BUDGET_KEYS[figure]} is ${showFigure(cost)} against ${showFigure(higher.figures[figure])}`;
      return `${titleOf(lower)} costs more than ${titleOf(higher)}, a higher tier: ${costs}.`;
    });
  });
}
