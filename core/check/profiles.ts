import { extendChain } from '../cascade/chain.ts';
import { namesIn } from '../config/catalog.ts';
import type { Config } from '../config/compile.ts';
import type { Report } from '../config/diagnostic.ts';
import type { Entry } from '../config/entry.ts';
import { findProfile, type Profile } from '../config/profiles.ts';
import { isPercentage } from '../cvars/built-in.ts';
import { levelEntries, placeOf, profileEntries } from './entries.ts';

const VARIANT_SUFFIX = /(_4K)?(_Docked|_Battery)?(\+[^+]*)?$/i;

/** The name that is left without the display, power and state suffixes. */
const plainName = (name: string): string => name.replace(VARIANT_SUFFIX, '');

/** Faulty chains are reported elsewhere. */
function chainOf(leaf: Profile, chain = new Set<Profile>()): Set<Profile> {
  extendChain(chain, leaf, () => undefined);
  return chain;
}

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

/** An ancestor's variant comes after the whole plain chain, so one meant for strong devices reaches weak ones too. */
function checkRaises(config: Config, selectable: Profile[], variants: Profile[], warn: Report): void {
  const { profiles, groups, project } = config;
  const variantsOf = new Map<Profile | undefined, Profile[]>();
  for (const variant of variants) {
    const owner = findProfile(profiles, plainName(variant.name));
    variantsOf.set(owner, [...(variantsOf.get(owner) ?? []), variant]);
  }
  const levelsIn = (entries: Entry[]): Map<string, Entry> =>
    new Map(entries.filter(({ name }) => groups.has(name)).map((entry) => [entry.name, entry]));
  const entriesOf = (chain: Iterable<Profile>): Entry[] => [...chain].flatMap(({ entries }) => entries);

  const reported = new Set<Entry>();
  for (const low of selectable.filter(({ name }) => /_Low$/i.test(name))) {
    const plain = [...chainOf(low)];
    const before = levelsIn([...project, ...entriesOf(plain)]);
    const suffixes = plain
      .flatMap((owner) => variantsOf.get(owner) ?? [])
      .map(({ name }) => VARIANT_SUFFIX.exec(name)![0]);
    for (const suffix of new Set(suffixes)) {
      const chain = new Set(plain);
      for (const variant of plain.flatMap(({ name }) => findProfile(profiles, name + suffix) ?? []))
        chainOf(variant, chain);
      for (const [group, entry] of levelsIn(entriesOf([...chain].slice(plain.length)))) {
        const from = (before.get(group)?.value ?? 0) as number;
        const to = entry.value as number;
        const meant =
          findProfile(profiles, plainName(entry.source)) === low ||
          findProfile(profiles, low.name + suffix)?.parents.some(({ profile }) => profile.name === entry.source);
        const comparable = isPercentage(group, from) === isPercentage(group, to);
        if (to <= from || !comparable || meant || reported.has(entry)) continue;
        reported.add(entry);
        const fix = `Move it to the stronger profiles, or set it again in [${low.name}${suffix} DeviceProfile].`;
        warn(
          placeOf(entry),
          'raises-low',
          `${entry.source} raises ${group} from ${from} to ${to} on ${low.name}. ${fix}`,
        );
      }
    }
  }
}

export function checkProfiles(config: Config, warn: Report): void {
  const all = [...config.profiles.values()];
  const selectable = [...new Set([...all.filter(({ stock }) => stock), ...config.rules.map(({ profile }) => profile)])];
  const plain = withAncestors(selectable);
  const variants = all.filter((profile) => isVariantOfAny(config, profile, plain));
  const reachable = withAncestors([...selectable, ...variants]);

  const names = [...namesIn(config.profiles)].filter((name) => plain.has(findProfile(config.profiles, name)!));
  for (const profile of all) {
    if (reachable.has(profile) || !profile.place) continue;
    const message = `Nothing can select ${profile.name}: no rule picks it, and it is no parent or variant of a profile in use.`;
    warn(profile.place, 'unreachable-profile', message, [plainName(profile.name), names]);
  }
  checkPins(config, warn);
  checkRaises(config, selectable, variants, warn);
}
