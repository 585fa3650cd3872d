import {
  findCvar,
  formatPlace,
  isGroupName,
  MAX_SEARCHES,
  membersOf,
  type Complain,
  type Config,
  type Entry,
  type Group,
  type Section,
} from '../../kernel/config/index.ts';
import { CINE, headingOf, nearestNames } from '../../kernel/cvars/index.ts';
import { groupEntries, listOf, placeOf } from './entries.ts';

function* without(names: Iterable<string>, present: Set<string>): Generator<string> {
  for (const name of names) if (!present.has(name)) yield name;
}

/** The cvars whose lines were left out as errors, by the place of their level. They are faulty, not missing. */
function refusedMembers({ sections, errors, catalog }: Config): Map<string, string[]> {
  const faulty = new Set(errors.map(formatPlace));
  const refusedIn = ({ statements }: Section): string[] =>
    statements.filter((one) => faulty.has(formatPlace(one))).flatMap(({ key }) => findCvar(catalog, key)?.name ?? []);
  const levels = faulty.size ? sections.filter(({ kind }) => kind === 'level') : [];
  return new Map(levels.map((section) => [formatPlace(section), refusedIn(section)]));
}

/** The members that are a slip for one that their level lacks, and that is declared or that more levels set. */
function misspeltMembers({ levels }: Group, { catalog }: Config): Map<Entry, string> {
  const uses = new Map<string, number>();
  for (const { entries } of levels.values()) for (const { name } of entries) uses.set(name, (uses.get(name) ?? 0) + 1);
  const weight = (name: string): number => (findCvar(catalog, name)!.declaration ? Infinity : uses.get(name)!);

  const meant = new Map<Entry, string>();
  let searches = 0;
  for (const { entries } of levels.values()) {
    const present = new Set(entries.map(({ name }) => name));
    for (const entry of entries) {
      if (weight(entry.name) >= levels.size || searches++ >= MAX_SEARCHES) continue;
      const near = nearestNames(entry.name, without(uses.keys(), present)).find(
        (name) => weight(name) > weight(entry.name),
      );
      if (near) meant.set(entry, near);
    }
  }
  return meant;
}

/** With declarations, a name that lacks one has a warning of its own, and is no member. */
function checkEvenness(
  group: Group,
  config: Config,
  hasDeclarations: boolean,
  refused: Map<string, string[]>,
  warn: Complain,
): void {
  const meant = misspeltMembers(group, config);
  const nameOf = (entry: Entry): string => meant.get(entry) ?? entry.name;
  const counts = (name: string): boolean => !hasDeclarations || !!findCvar(config.catalog, name)!.declaration;
  const members = new Set(groupEntries(group).map(nameOf).filter(counts));
  for (const [entry, near] of hasDeclarations ? [] : meant) {
    const message = `${entry.source} sets ${entry.name} where other levels set ${near}. Did you mean ${near}?`;
    warn(placeOf(entry), 'uneven-level', message);
  }
  for (const level of group.levels.values()) {
    const written = [...level.entries.map(nameOf), ...(refused.get(formatPlace(level)) ?? [])];
    const present = new Set(written.filter((name) => members.has(name)));
    if (present.size === members.size) continue;
    const missing = listOf(without(members, present), members.size - present.size);
    warn(
      level,
      'uneven-level',
      `${level.source} lacks ${missing}, which another level sets. Give it a value here too.`,
    );
  }
}

function checkHoles({ name, levels }: Group, warn: Complain): void {
  const numbers = [...levels.keys()].filter((level) => level !== 'Cine').sort((a, b) => a - b);
  const heading = headingOf(name);
  numbers.forEach((level, index) => {
    const first = (numbers[index - 1] ?? -1) + 1;
    if (first === level || (first === CINE && level === CINE + 1 && levels.has('Cine'))) return;
    const hole = first === level - 1 ? `[${heading}@${first}]` : `[${heading}@${first}] to [${heading}@${level - 1}]`;
    warn(
      levels.get(level)!,
      'missing-level',
      `${name} has a hole in its levels: without ${hole}, nothing is set there.`,
    );
  });

  const [only] = levels.values();
  if (levels.size && !numbers.length) {
    warn(only!, 'missing-level', `${name} has only a Cine level, so no tier sets anything. Add [${heading}@0] and up.`);
  } else if (numbers.length === 1 && numbers[0] === 0) {
    warn(levels.get(0)!, 'single-level', `${name} has only level 0, so every tier gets it. Add [${heading}@1] and up.`);
  }
}

function checkPrefix({ name, levels }: Group, warn: Complain): void {
  const heading = headingOf(name);
  if (!isGroupName(heading)) return;
  const [first] = levels.values();
  warn(first!, 'unknown-group', `[${first!.source}] makes the group ${name}. Leave sg. out of the header.`);
}

/** The groups as they were meant: a lone level whose header is a slip for a group that lacks it is put there. */
function groupsAsMeant(config: Config, warn: Complain): Iterable<Group> {
  const groups = new Map(config.groups);
  const lone = [...groups.values()].filter(({ levels }) => levels.size === 1);
  for (const group of lone.slice(0, MAX_SEARCHES)) {
    const [number, level] = [...group.levels][0]!;
    const sharesMember = (other: Group): boolean => {
      const members = membersOf(other);
      return level.entries.some(({ name }) => members.has(name));
    };
    const meant = nearestNames(group.name, groups.keys())
      .map((name) => groups.get(name)!)
      .find((other) => other.levels.size > 1 && !other.levels.has(number) && sharesMember(other));
    if (!meant) continue;
    warn(
      level,
      'unknown-group',
      `[${level.source}] makes a group of its own. Did you mean [${headingOf(meant.name)}@${number}]?`,
    );
    groups.delete(group.name);
    groups.set(meant.name, { ...meant, levels: new Map([...meant.levels, [number, level]]) });
  }
  return groups.values();
}

export function checkGroups(config: Config, hasDeclarations: boolean, warn: Complain): void {
  const refused = refusedMembers(config);
  const owners = new Map<string, Group>();
  for (const group of groupsAsMeant(config, warn)) {
    checkPrefix(group, warn);
    checkEvenness(group, config, hasDeclarations, refused, warn);
    checkHoles(group, warn);
    for (const entry of groupEntries(group)) {
      const owner = owners.get(entry.name) ?? group;
      if (owner !== group) {
        const message = `${entry.name} is in two groups, ${owner.name} and ${group.name}; the second wins. Keep it in one.`;
        warn(placeOf(entry), 'shared-member', message);
      }
      owners.set(entry.name, group);
    }
  }
}
