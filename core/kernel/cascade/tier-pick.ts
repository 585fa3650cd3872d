import { membersOf, outranks, type Config, type Entry } from '../config/index.ts';
import { isPercentage, keyOf, QUALITY_TIER, tierDefaults, TIERS, type Tier } from '../cvars/index.ts';
import type { Selection } from './selection.ts';

/** Returns a test for the cvars that tiers or levels set. */
export function scalesWithTier({ groups }: Config): (name: string) => boolean {
  const members = [...groups.values()].flatMap((group) => [group.name, ...membersOf(group)]);
  const keys = new Set([...members, ...Object.keys(tierDefaults('low', false))].map(keyOf));
  return (name) => keys.has(keyOf(name));
}

/** Whether a variant, such as a boss fight's, has lowered a setting. Neither a tier pick nor Auto then raises it. */
export function isLoweredByVariant(stack: Entry[], { variants }: Selection): boolean {
  const plain = stack.find(({ layer, source }) => layer !== 'profile' || !variants.includes(source))!;
  return stack[0]!.value < plain.value;
}

/** Adds to a group's stack the level that a tier pick gives it, beneath the entries of the pick's own layer. */
export function applyTierPick(stack: Entry[], pick: Entry, selection: Selection): void {
  const place = stack.findIndex(({ layer }) => outranks(pick.layer, layer));
  const configured = stack.slice(place).filter(({ layer }) => !outranks(layer, 'profile'));
  const { name, value, source } = configured[0]!;
  const own = value as number;

  const picked = TIERS.indexOf(pick.value as Tier);
  let level = Math.min(picked, own);
  if (picked > TIERS.indexOf(selection.own.tier))
    level = isLoweredByVariant(configured, selection) ? own : Math.max(picked, own);
  // Swapping a percentage for a level could raise the resolution on a lower pick.
  if (isPercentage(name, own)) level = own;

  const reason = level === picked ? pick.reason : `kept as ${source} has it`;
  stack.splice(place, 0, { ...pick, name, value: level, source: `tier ${pick.value}`, via: QUALITY_TIER, reason });
}
