import {
  findCvar,
  formatPlace,
  isGroupName,
  membersOf,
  type Complain,
  type Config,
  type Group,
  type Section,
} from '../config/index.ts';
import { CINE } from '../cvars/index.ts';
import { listOf, placeOf } from './entries.ts';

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

function checkEvenness(group: Group, refused: Map<string, string[]>, warn: Complain): void {
  const members = membersOf(group);
  for (const level of group.levels.values()) {
    const written = [...level.entries.map(({ name }) => name), ...(refused.get(formatPlace(level)) ?? [])];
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
  const heading = name.slice(3);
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
  const heading = name.slice(3);
  if (!isGroupName(heading)) return;
  const [first] = levels.values();
  warn(first!, 'unknown-group', `[${first!.source}] makes the group ${name}. Leave sg. out of the header.`);
}

export function checkGroups(config: Config, warn: Complain): void {
  const refused = refusedMembers(config);
  const owners = new Map<string, Group>();
  for (const group of config.groups.values()) {
    checkPrefix(group, warn);
    checkEvenness(group, refused, warn);
    checkHoles(group, warn);
    for (const entry of [...group.levels.values()].flatMap(({ entries }) => entries)) {
      const owner = owners.get(entry.name) ?? group;
      if (owner !== group) {
        const message = `${entry.name} is in two groups, ${owner.name} and ${group.name}; the second wins. Keep it in one.`;
        warn(placeOf(entry), 'shared-member', message);
      }
      owners.set(entry.name, group);
    }
  }
}
