import type { Config } from '../config/compile.ts';
import type { Report } from '../config/diagnostic.ts';
import { findProfile, type Profile } from '../config/profiles.ts';
import { levelEntries, placeOf, profileEntries } from './entries.ts';
import { checkRaises, plainName } from './variants.ts';

/** `Mobile_4K+Boss` is a variant of `Mobile`, and of `Mobile_4K` too if a rule picks that by name. */
function isVariantOfAny({ profiles }: Config, { name }: Profile, owners: Set<Profile>): boolean {
  const stateless = name.replace(/\+[^+]*$/, '');
  const candidates = [stateless, stateless.replace(/_(Docked|Battery)$/i, ''), plainName(name)];
  return candidates.some((candidate) => candidate !== name && owners.has(findProfile(profiles, candidate)!));
}

function withAncestors(profiles: Profile[]): Set<Profile> {
  const found = new Set(profiles);
  for (const profile of found) for (const parent of profile.parents) found.add(parent.profile);
  return found;
}

function checkPins(config: Config, warn: Report): void {
  const groupOf = new Map(levelEntries(config).map(({ name, via }) => [name, via]));
  for (const entry of [...config.project, ...profileEntries(config)]) {
    const group = groupOf.get(entry.name);
    if (!group) continue;
    const message = `${entry.source} pins ${entry.name}, so no level of ${group} can move it. Set the group instead.`;
    warn(placeOf(entry), 'pinned-member', message);
  }
}

export function checkProfiles(config: Config, warn: Report): void {
  const all = [...config.profiles.values()];
  const selectable = [...new Set([...all.filter(({ stock }) => stock), ...config.rules.map(({ profile }) => profile)])];
  const plain = withAncestors(selectable);
  const variants = all.filter((profile) => isVariantOfAny(config, profile, plain));
  const reachable = withAncestors([...selectable, ...variants]);

  const names = [...plain].map(({ name }) => name);
  for (const profile of all) {
    if (reachable.has(profile) || !profile.place) continue;
    const message = `Nothing can select ${profile.name}: no rule picks it, and it is no parent or variant of a profile in use.`;
    warn(profile.place, 'unreachable-profile', message, [plainName(profile.name), names]);
  }
  checkPins(config, warn);
  checkRaises(config, selectable, warn);
}
