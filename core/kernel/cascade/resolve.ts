import {
  findCvar,
  findProfile,
  levelInUse,
  nearestLevel,
  RUNTIME_LAYERS,
  type Config,
  type Entry,
  type Group,
  type RuntimeLayer,
} from '../config/index.ts';
import {
  isPercentage,
  parseValue,
  QUALITY_TIER,
  SCREEN_PERCENTAGE,
  tierDefaults,
  TIERS,
  type CvarValue,
  type Tier,
} from '../cvars/index.ts';
import { selectProfiles, type Selection, type Situation } from './selection.ts';
import { applyTierPick } from './tier-pick.ts';

/** Something written while the game runs. */
export interface Override {
  layer: RuntimeLayer;
  name: string;
  value: CvarValue;
  reason?: string;
}

export interface Resolution {
  /** The tier in force. */
  tier: Tier;
  selection: Selection;
  /** Every known cvar's entries by its name, strongest first: the first is its value. Empty when nothing sets it. */
  stacks: Map<string, Entry[]>;
}

/** Weak to strong. An override that names no cvar, or does not fit it, is left out. */
function overrideEntries({ catalog }: Config, overrides: readonly Override[]): Entry[] {
  const entries = overrides.flatMap(({ layer, name, value: written, reason }) => {
    const known = findCvar(catalog, name);
    const value = known && parseValue(known, written, layer === 'player').value;
    return value === undefined ? [] : { name: known!.name, value, layer, source: layer, reason };
  });
  return entries.sort((a, b) => RUNTIME_LAYERS.indexOf(a.layer) - RUNTIME_LAYERS.indexOf(b.layer));
}

/** A saved choice outlives the config that it was made for, and a level that has gone would set nothing. */
function atExistingLevel(group: Group, choice: Entry): Entry {
  const value = nearestLevel(group, choice.value as number);
  return value === choice.value ? choice : { ...choice, value, reason: `the nearest level to ${choice.value}` };
}

function membersAt(group: Group, level: number): Entry[] {
  if (!isPercentage(group.name, level)) return group.levels.get(levelInUse(group, level))?.entries ?? [];
  const source = `ResolutionQuality@${level}`;
  return [{ name: SCREEN_PERCENTAGE, value: level, layer: 'scalability', source, via: group.name }];
}

/** Every value with its whole stack. Pure: the same inputs give the same values, whatever came before. */
export function resolve(config: Config, situation: Situation, overrides: readonly Override[] = []): Resolution {
  const stacks = new Map<string, Entry[]>();
  for (const { name } of config.catalog.values()) stacks.set(name, []);
  // Stacks are built from the top down, since what the upper layers choose decides what the lower ones hold.
  const addBeneath = (entries: Entry[]): void => {
    for (let index = entries.length; index--;) stacks.get(entries[index]!.name)!.push(entries[index]!);
  };

  const selection = selectProfiles(config, situation);
  const { own } = selection;
  addBeneath(overrideEntries(config, overrides));
  for (const name of [...selection.chain].reverse()) addBeneath(findProfile(config.profiles, name)!.entries);
  addBeneath(config.project);

  addBeneath([{ name: QUALITY_TIER, value: own.tier, layer: 'tier', source: own.tier, reason: own.reason }]);
  const pick = stacks.get(QUALITY_TIER)![0]!;
  const tier = pick.value as Tier;

  for (const group of [...config.groups.values()].reverse()) {
    const stack = stacks.get(group.name)!;
    stack.push({ name: group.name, value: TIERS.indexOf(own.tier), layer: 'tier', source: own.tier });
    if (tier !== own.tier) applyTierPick(stack, pick, selection);
    const chooser = stack[0]!.layer === 'tier' ? pick : stack[0]!;
    if (chooser.layer === 'player') stack[0] = atExistingLevel(group, stack[0]!);
    addBeneath(membersAt(group, stack[0]!.value as number));
  }

  for (const [name, value] of Object.entries(tierDefaults(tier, selection.handheld))) {
    // The game may have declared a built-in cvar again, with a narrower range.
    if (parseValue(findCvar(config.catalog, name)!, value).error) continue;
    addBeneath([{ name, value, layer: 'tier', source: tier, via: QUALITY_TIER }]);
  }
  addBeneath(config.defaults);
  return { tier, selection, stacks };
}
