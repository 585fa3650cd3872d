import { extendChain, plainName } from '../../kernel/cascade/index.ts';
import { findProfile, type Complain, type Config, type Entry, type Profile } from '../../kernel/config/index.ts';
import { isPercentage, keyOf } from '../../kernel/cvars/index.ts';
import { placeOf } from './entries.ts';

/** The profiles that the leaves add to a chain. Faulty chains are reported elsewhere. */
function addedBy(leaves: Profile[], start: Profile[] = []): Profile[] {
  const chain = new Set(start);
  for (const leaf of leaves) extendChain(chain, leaf, () => undefined);
  return [...chain].slice(start.length);
}

/** The suffixes that each profile has variants for, by its key. */
function suffixesByOwner({ profiles }: Config): Map<string, string[]> {
  const suffixes = new Map<string, string[]>();
  for (const { name } of profiles.values()) {
    const owner = plainName(name);
    if (!suffixes.has(keyOf(owner))) suffixes.set(keyOf(owner), []);
    if (owner !== name) suffixes.get(keyOf(owner))!.push(name.slice(owner.length));
  }
  return suffixes;
}

/** An ancestor's variant comes after the whole plain chain, so one that is meant for strong devices reaches weak ones. */
export function checkRaises(config: Config, selectable: Profile[], warn: Complain): void {
  const { profiles, groups, project } = config;
  const suffixes = suffixesByOwner(config);
  const isLevel = ({ name }: Entry): boolean => groups.has(name);
  const projectLevels = project.filter(isLevel);
  const levels = new Map([...profiles.values()].map((profile) => [profile, profile.entries.filter(isLevel)]));
  const winnersIn = (chain: Profile[], beneath: Entry[] = []): Map<string, Entry> =>
    new Map([...beneath, ...chain.flatMap((profile) => levels.get(profile)!)].map((entry) => [entry.name, entry]));

  const reported = new Set<Entry>();
  const judged = new Set<string>();
  for (const low of selectable.filter(({ name }) => /_Low$/i.test(name))) {
    const plain = addedBy([low]);
    const before = winnersIn(plain, projectLevels);
    // Low profiles that have the same ancestors and levels, and no variants of their own, are raised alike.
    const owners = suffixes.get(keyOf(low.name))?.length ? plain : plain.slice(0, -1);
    const likeness = JSON.stringify([owners.map(({ name }) => name), [...before.values()]], ['name', 'value']);
    if (judged.has(likeness)) continue;
    judged.add(likeness);

    const variantsOf = (members: Profile[], suffix: string): Profile[] =>
      members.flatMap(({ name }) => findProfile(profiles, name + suffix) ?? []);

    for (const suffix of new Set(plain.flatMap(({ name }) => suffixes.get(keyOf(name)) ?? []))) {
      const shared = addedBy(variantsOf(plain.slice(0, -1), suffix), plain);
      const own = winnersIn(addedBy(variantsOf([low], suffix), [...plain, ...shared]));
      for (const [group, entry] of winnersIn(shared)) {
        const from = (before.get(group)?.value ?? 0) as number;
        const to = entry.value as number;
        const raises = to > from && isPercentage(group, from) === isPercentage(group, to);
        if (!raises || own.has(group) || reported.has(entry)) continue;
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
