import { plainName } from '../../kernel/cascade/index.ts';
import { findProfile, type Complain, type Config, type Profile } from '../../kernel/config/index.ts';
import { levelEntries, placeOf, profileEntries } from './entries.ts';
import { checkRaises } from './raises.ts';
import { describeMisorder, hasPowerBeforeDisplay, hasSuffixInState, ownersOf } from './variants.ts';

function withAncestors(profiles: Profile[]): Set<Profile> {
  const found = new Set(profiles);
  for (const profile of found) for (const parent of profile.parents) found.add(parent.profile);
  return found;
}

function checkPins(config: Config, warn: Complain): void {
  const groupOf = new Map(levelEntries(config).map(({ name, via }) => [name, via]));
  for (const entry of [...config.project, ...profileEntries(config)]) {
    const group = groupOf.get(entry.name);
    if (!group) continue;
    const message = `${entry.source} pins ${entry.name}, so no level of ${group} can move it. Set the group instead.`;
    warn(placeOf(entry), 'pinned-member', message);
  }
}

export function checkProfiles(config: Config, warn: Complain): void {
  const all = [...config.profiles.values()];
  const selectable = [...new Set([...all.filter(({ stock }) => stock), ...config.rules.map(({ profile }) => profile)])];
  const plain = withAncestors(selectable);
  const variants = all.filter(({ name }) =>
    ownersOf(name).some((owner) => plain.has(findProfile(config.profiles, owner)!)),
  );
  const reachable = withAncestors([...selectable, ...variants]);

  const names = [...plain].map(({ name }) => name);
  for (const profile of all) {
    const { name, place } = profile;
    if (!place) continue;
    if (reachable.has(profile) ? hasSuffixInState(name) : hasPowerBeforeDisplay(name)) {
      warn(place, 'unreachable-profile', describeMisorder(name));
    } else if (!reachable.has(profile)) {
      const message = `Nothing can select ${name}: no rule picks it, and it is no parent or variant of a profile in use.`;
      warn(place, 'unreachable-profile', message, [plainName(name), names]);
    }
  }
  checkPins(config, warn);
  checkRaises(config, selectable, warn);
}
