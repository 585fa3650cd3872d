import type { Config } from '../config/compile.ts';
import { outranks, type Entry } from '../config/entry.ts';
import { membersOf } from '../config/groups.ts';
import { isPercentage, QUALITY_TIER, tierDefaults, TIERS, type Tier } from '../cvars/built-in.ts';
import { keyOf } from '../cvars/names.ts';
import type { Selection } from './selection.ts';

/** Returns a test for the cvars that tiers or levels set. */
export function scalesWithTier({ groups }: Config): (name: string) => boolean {
  const members = [...groups.values()].flatMap((group) => [group.name, ...membersOf(group)]);
  const keys = new Set([...members, ...Object.keys(tierDefaults('low', false))].map(keyOf));
  return (name) => keys.has(keyOf(name));
}

/** Adds to a group's stack the level that a tier pick gives it, beneath the entries of the pick's own layer. */
export function applyTierPick(stack: Entry[], pick: Entry, { own: device, variants }: Selection): void {
  const place = stack.findIndex(({ layer }) => outranks(pick.layer, layer));
  const configured = stack.slice(place).filter(({ layer }) => !outranks(layer, 'profile'));
  const { name, value, source } = configured[0]!;
  const own = value as number;
  const beforeVariants = configured.find((entry) => entry.layer !== 'profile' || !variants.includes(entry.source))!;

  const picked = TIERS.indexOf(pick.value as Tier);
  let level = Math.min(picked, own);
  if (picked > TIERS.indexOf(device.tier)) level = own < (beforeVariants.value as number) ? own : Math.max(picked, own);
  // Swapping a percentage for a level could raise the resolution on a lower pick.
  if (isPercentage(name, own)) level = own;

  const reason = level === picked ? pick.reason : `kept as ${source} has it`;
  stack.splice(place, 0, { ...pick, name, value: level, source: `tier ${pick.value}`, via: QUALITY_TIER, reason });
}
