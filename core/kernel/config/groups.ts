import { CINE, headingOf, isPercentage, keyOf, QUALITY_TIER, RESOLUTION_QUALITY } from '../cvars/index.ts';
import { declareGroup, findCvar, isGroupName, type Bind, type Catalog } from './catalog.ts';
import type { Place } from './diagnostic.ts';
import type { Entry, Layer } from './entry.ts';
import { layer } from './layering.ts';
import type { Section } from './sections.ts';

export interface Level extends Place {
  /** Such as `ShadowQuality@0`. */
  source: string;
  entries: Entry[];
}

export interface Group {
  /** Such as `sg.ShadowQuality`. */
  name: string;
  levels: Map<number | 'Cine', Level>;
  /** The highest numbered level, or -1. */
  highest: number;
}

/** Levels are chosen before their members are known, so a level cannot choose a level or a tier. */
export const choosesLevels = (name: string): boolean => isGroupName(name) || keyOf(name) === keyOf(QUALITY_TIER);

/** The entries of a section whose keys are cvars. `CVars` lines belong to profiles alone. */
export function readAssignments(
  section: Section,
  origin: { layer: Layer; source: string; via?: string },
  bind: Bind,
): Entry[] {
  return layer(section.statements, (statement, value) => {
    const ignored = keyOf(statement.key) === 'cvars' || (section.kind === 'level' && choosesLevels(statement.key));
    return ignored ? undefined : bind(statement.key, value, origin, statement);
  });
}

/** The groups by name, in order of first appearance. */
export function readGroups(sections: Section[], catalog: Catalog, bind: Bind): Map<string, Group> {
  const groups = new Map<string, Group>();
  const open = (written: string): Group => {
    const { name } = declareGroup(catalog, written);
    if (!groups.has(name)) groups.set(name, { name, levels: new Map(), highest: -1 });
    return groups.get(name)!;
  };
  for (const section of sections) {
    const { level, file, line } = section;
    if (level === undefined) continue;
    const group = open(`sg.${section.name}`);
    const source = `${headingOf(group.name)}@${level}`;
    const entries = readAssignments(section, { layer: 'scalability', source, via: group.name }, bind);
    group.levels.set(level, { source, file, line, entries });
    if (level !== 'Cine') group.highest = Math.max(group.highest, level);
  }
  open(RESOLUTION_QUALITY);
  for (const group of groups.values()) {
    findCvar(catalog, group.name)!.declaration!.max = Math.max(CINE, levelValues(group).at(-1) ?? 0);
  }
  return groups;
}

/** The level that serves when `wanted` is asked for: the highest one stands in for all above it. */
export function levelInUse({ levels, highest }: Group, wanted: number): number | 'Cine' {
  const isCine = wanted === CINE ? !levels.has(CINE) : wanted > Math.max(CINE, highest);
  return isCine && levels.has('Cine') ? 'Cine' : Math.min(wanted, highest);
}

/** The values that select each of a group's sections, lowest first. */
export const levelValues = ({ levels, highest }: Group): number[] =>
  [...levels.keys()].map((level) => (level === 'Cine' ? Math.max(CINE, highest + 1) : level)).sort((a, b) => a - b);

/** The one of `levelValues` that selects the same section as `wanted`. A percentage stands for itself. */
export function valueInUse(group: Group, wanted: number): number {
  const level = isPercentage(group.name, wanted) ? wanted : levelInUse(group, wanted);
  return level === 'Cine' ? levelValues(group).at(-1)! : level;
}

/** For a level beneath the highest that has no section: the nearest that has one, and of two the lower. */
export function nearestLevel(group: Group, wanted: number): number {
  if (wanted >= group.highest || group.levels.has(levelInUse(group, wanted)) || isPercentage(group.name, wanted))
    return wanted;
  const numbered = [...group.levels.keys()].filter((level) => level !== 'Cine');
  return numbered.sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted) || a - b)[0]!;
}

/** The cvars that any of a group's levels set. */
export const membersOf = (group: Group): Set<string> =>
  new Set([...group.levels.values()].flatMap((level) => level.entries.map((entry) => entry.name)));
