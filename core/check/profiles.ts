import { findProfile, type Complain, type Config, type Profile } from '../config/index.ts';
import { levelEntries, placeOf, profileEntries } from './entries.ts';
import { checkRaises, plainName } from './variants.ts';

/** `Mobile+Boss_4K` would wait for a state that is called `Boss_4K`. */
const SUFFIX_IN_STATE = /\+[^+]*_(4K|Docked|Battery)$/i;
const MISORDERED = /_(Docked|Battery)_4K/i;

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
  const variants = all.filter((profile) => isVariantOfAny(config, profile, plain));
  const reachable = withAncestors([...selectable, ...variants]);

  const names = [...plain].map(({ name }) => name);
  for (const profile of all) {
    const { name, place } = profile;
    if (!place) continue;
    if (reachable.has(profile) ? SUFFIX_IN_STATE.test(name) : MISORDERED.test(name)) {
      const message = `Nothing can select ${name}: a variant is named <Profile>[_4K][_Docked|_Battery][+State], in that order.`;
      warn(place, 'unreachable-profile', message);
    } else if (!reachable.has(profile)) {
      const message = `Nothing can select ${name}: no rule picks it, and it is no parent or variant of a profile in use.`;
      warn(place, 'unreachable-profile', message, [plainName(name), names]);
    }
  }
  checkPins(config, warn);
  checkRaises(config, selectable, warn);
}
