import type { Config } from '../config/compile.ts';
import type { Report } from '../config/diagnostic.ts';
import { membersOf, type Group } from '../config/groups.ts';
import { listOf, placeOf } from './entries.ts';

function* without(names: Iterable<string>, present: Set<string>): Generator<string> {
  for (const name of names) if (!present.has(name)) yield name;
}

function checkEvenness(group: Group, warn: Report): void {
  const members = membersOf(group);
  for (const level of group.levels.values()) {
    const present = new Set(level.entries.map(({ name }) => name));
    if (present.size === members.size) continue;
    const missing = listOf(without(members, present), members.size - present.size);
    warn(
      level,
      'uneven-level',
      `${level.source} lacks ${missing}, which another level sets. Give it a value here too.`,
    );
  }
}

function checkHoles({ name, levels }: Group, warn: Report): void {
  const numbers = [...levels.keys()].filter((level) => level !== 'Cine').sort((a, b) => a - b);
  const heading = name.slice(3);
  numbers.forEach((level, index) => {
    const first = (numbers[index - 1] ?? -1) + 1;
    if (first === level) return;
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

export function checkGroups({ groups }: Config, warn: Report): void {
  const owners = new Map<string, Group>();
  for (const group of groups.values()) {
    checkEvenness(group, warn);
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
