import {
  findCvar,
  isGroupName,
  levelValues,
  membersOf,
  outranks,
  valueInUse,
  type Group,
} from '../../core/kernel/config/index.ts';
import {
  didYouMean,
  keyOf,
  levelLabel,
  parseValue,
  quoted,
  RESOLUTION_QUALITY,
  SCREEN_PERCENTAGE,
} from '../../core/kernel/cvars/index.ts';
import type { Runtime } from '../../core/kernel/runtime/index.ts';
import { describeEntry } from '../../core/devtools/inspect/index.ts';
import type { GroupCost, LevelCost } from './price-list.ts';

/** A group to measure. */
export interface Subject extends Omit<GroupCost, 'levels'> {
  levels: Pick<LevelCost, 'level' | 'label'>[];
}

/** What stands in for the levels of `sg.ResolutionQuality`, where the config gives it none. */
const PERCENTAGES = [50, 75, 100];

function subjectOf(runtime: Runtime, group: Group): Subject {
  const { catalog } = runtime.config();
  const stackOf = (name: string) => runtime.snapshot().cvars.find((cvar) => cvar.name === name)!.stack;
  const { name } = group;
  const hasLevels = group.levels.size > 0;
  const values = hasLevels
    ? levelValues(group)
    : PERCENTAGES.filter((one) => !parseValue(findCvar(catalog, name)!, one).error);
  const wanted = stackOf(hasLevels ? name : SCREEN_PERCENTAGE)[0]!.value as number;

  const notes = [...(hasLevels ? membersOf(group) : [SCREEN_PERCENTAGE])].flatMap((member) => {
    if (findCvar(catalog, member)!.declaration?.restart) return `${member} needs a restart, so its cost is left out.`;
    // Auto's entries do not hold the members of a group that is being measured.
    const holder = stackOf(member).find(({ layer }) => layer !== 'auto' && outranks(layer, 'scalability'));
    return holder ? `${describeEntry(holder)} holds ${member}, so its cost is left out.` : [];
  });
  return {
    name,
    current: hasLevels ? valueInUse(group, wanted) : wanted,
    levels: values.map((level) => ({ level, label: levelLabel(level, name) })),
    notes,
  };
}

/** The groups with these names, or all of them. Throws for a name that is no group's. */
export function subjectsOf(runtime: Runtime, names: string[] = []): Subject[] {
  const all = [...runtime.config().groups.values()].filter(
    ({ name, levels }) => levels.size || name === RESOLUTION_QUALITY,
  );
  const named = names.map((written) => {
    const name = isGroupName(written) ? written : `sg.${written}`;
    const group = all.find((one) => keyOf(one.name) === keyOf(name));
    if (group) return group;
    const known = all.map((one) => one.name);
    throw new Error(`Unknown group ${quoted(written)}.${didYouMean(name, known) || ` There are ${known.join(', ')}.`}`);
  });
  return [...new Set(names.length ? named : all)].map((group) => subjectOf(runtime, group));
}
