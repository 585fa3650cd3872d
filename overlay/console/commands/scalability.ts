import { membersOf, namesIn, type Group } from '../../../core/kernel/config/index.ts';
import {
  CINE,
  keyOf,
  LEVEL_NAMES,
  parseIndex,
  QUALITY_TIER,
  quoted,
  TIERS,
  type Tier,
} from '../../../core/kernel/cvars/index.ts';
import { describeEntry } from '../../../core/devtools/inspect/index.ts';
import { describeValue, printChanges, printHeld, show } from '../describe.ts';
import type { ShellCommand, ShellContext } from '../shell.ts';

const groupsOf = ({ game }: ShellContext): Group[] =>
  [...game().config().groups.values()].filter(({ levels }) => levels.size);

function printHeldMembers(context: ShellContext): void {
  const settings = context.settings();
  for (const group of groupsOf(context)) printHeld(group.name, membersOf(group), settings, context.print);
}

export const scalability: ShellCommand = {
  name: 'scalability',
  help: 'Lists the groups, or sets them all to one level',
  parameters: [
    {
      name: '0-3|cine|reset',
      optional: true,
      suggest: () => [...LEVEL_NAMES.map((text, level) => ({ text, value: String(level) })), 'reset', 'auto'],
    },
  ],
  async run([word], context) {
    const groups = groupsOf(context);
    const settings = context.settings();
    if (!groups.length) return 'The config has no groups.';
    if (word === undefined) return groups.map(({ name }) => describeValue(settings.stateOf(name))).join('\n');

    const level = keyOf(word) === 'reset' ? null : parseIndex(word, LEVEL_NAMES);
    if (level !== null && !LEVEL_NAMES[level ?? -1]) {
      throw new Error(
        `scalability takes 0 to ${CINE} (${LEVEL_NAMES.join(', ')}), reset or auto, not ${quoted(word)}.`,
      );
    }
    const changes = await settings.write(Object.fromEntries(groups.map(({ name }) => [name, level ?? null])));
    context.print(level === null ? "The console's levels are unset." : `Every group is at ${LEVEL_NAMES[level!]}.`);
    printChanges(changes, context);
    return printHeldMembers(context);
  },
};

function describeTier({ game, settings }: ShellContext): string {
  const { tier, selection } = game().snapshot();
  const { own, profile } = selection;
  return [
    `The tier is ${tier}, by ${describeEntry(settings().stateOf(QUALITY_TIER).stack[0]!)}.`,
    `The device's own is ${own.tier} (${own.confidence}), with the profile ${profile}: ${own.reason}.`,
  ].join('\n');
}

const TIER_WORDS = [...TIERS, 'reset'];

export const tier: ShellCommand = {
  name: 'tier',
  help: 'Explains the tier, or picks one without saving it',
  parameters: [{ name: TIER_WORDS.join('|'), optional: true, suggest: () => TIER_WORDS }],
  async run([word], context) {
    const groups = groupsOf(context);
    if (word === undefined) return describeTier(context);
    const settings = context.settings();
    const changes = await settings.write({ [QUALITY_TIER]: keyOf(word) === 'reset' ? null : word });
    context.print(describeTier(context));
    printChanges(changes, context);

    const level = TIERS.indexOf(settings.stateOf(QUALITY_TIER).value as Tier);
    const names = new Set(namesIn(settings.catalog));
    for (const { name } of groups) {
      names.delete(name);
      const { value, stack } = settings.stateOf(name);
      // Where the pick itself gives another level, the entry beneath it is the cause.
      const holder = stack.find(({ via }) => via !== QUALITY_TIER)!;
      if (value !== level) context.print(`  ${name} is ${show(value)}, held by ${describeEntry(holder)}`, 'warning');
    }
    printHeld(QUALITY_TIER, names, settings, context.print);
    return printHeldMembers(context);
  },
};
