import {
  budgetedProfile,
  complainInto,
  findProfile,
  namesIn,
  readBudgets,
  type Config,
  type Diagnostic,
} from '../config/index.ts';
import { quoted } from '../cvars/index.ts';
import { plainName } from './variants.ts';

/** They are errors, since a budget that is not read would let every audit pass. */
export function budgetFaults(config: Config): Diagnostic[] {
  const { sections, profiles } = config;
  const faults: Diagnostic[] = [];
  const complain = complainInto(faults, 'error');
  readBudgets(config, complain);
  for (const section of sections) {
    const name = budgetedProfile(section);
    if (name === undefined) continue;
    const owners = [name, name.replace(/\+[^+]*$/, ''), plainName(name)];
    if (owners.some((owner) => findProfile(profiles, owner))) continue;
    const message = `This budget is for the unknown profile ${quoted(name)}.`;
    complain(section, 'bad-budget', message, [plainName(name), namesIn(profiles)]);
  }
  return faults;
}
