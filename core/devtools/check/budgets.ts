import { plainName } from '../../kernel/cascade/index.ts';
import {
  budgetedProfile,
  complainInto,
  findProfile,
  namesIn,
  readBudgets,
  type Complain,
  type Config,
  type Diagnostic,
} from '../../kernel/config/index.ts';
import { quoted } from '../../kernel/cvars/index.ts';
import { describeMisorder, hasPowerBeforeDisplay, hasSuffixInState, ownersOf } from './variants.ts';

/** They are errors, since a budget that is not read would let every audit pass. */
export function budgetFaults(config: Config): Diagnostic[] {
  const { sections, profiles } = config;
  const faults: Diagnostic[] = [];
  const complain = complainInto(faults, 'error');
  readBudgets(config, complain);
  for (const section of sections) {
    const name = budgetedProfile(section);
    if (name === undefined || findProfile(profiles, name)) continue;
    if (hasPowerBeforeDisplay(name)) {
      complain(section, 'bad-budget', describeMisorder(name));
    } else if (!ownersOf(name).some((owner) => findProfile(profiles, owner))) {
      const message = `This budget is for the unknown profile ${quoted(name)}.`;
      complain(section, 'bad-budget', message, [plainName(name), namesIn(profiles)]);
    }
  }
  return faults;
}

/** Only a warning, since a game may have a state such as `Low_Battery`. */
export function checkBudgetStates({ sections }: Config, warn: Complain): void {
  for (const section of sections) {
    const name = budgetedProfile(section);
    if (name && hasSuffixInState(name)) warn(section, 'unreachable-profile', describeMisorder(name));
  }
}
