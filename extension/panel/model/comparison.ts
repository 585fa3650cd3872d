import { resolve, type Resolution, type Situation } from '../../../core/kernel/cascade/index.ts';
import { levelValues, membersOf, type Config, type Entry, type Group } from '../../../core/kernel/config/index.ts';
import { levelSource } from './wording.ts';

export interface Cell {
  /** The entry that would hold the value. */
  top?: Entry;
  /** Among levels: the level's own entry, which may lose to `top`. */
  own?: Entry;
  /** Other levels of the group set this cvar, and this one does not. */
  missing?: boolean;
}

export interface Comparison {
  columns: string[];
  rows: { name: string; cells: Cell[] }[];
}

export const valueOf = ({ own, top }: Cell): Entry['value'] | undefined => (own ?? top)?.value;

/** What the config alone gives each profile in a state, before any display or power variant. */
export function compareProfiles(config: Config, profiles: string[], state?: string): Comparison {
  const results = profiles.map((profile) => resolve(config, { device: {}, profile, state }));
  const cellsOf = (name: string): Cell[] => results.map(({ stacks }) => ({ top: stacks.get(name)![0] }));
  const names = [...config.catalog.values()].map(({ name }) => name).sort();
  return { columns: profiles, rows: names.map((name) => ({ name, cells: cellsOf(name) })) };
}

/** What each level of a group says of its members, and what the config would make of that on this device. */
export function compareLevels(config: Config, group: Group, situation: Situation): Comparison {
  const levels = levelValues(group);
  const results = levels.map((value) => resolve(config, situation, [{ layer: 'console', name: group.name, value }]));
  function cellIn({ stacks }: Resolution, name: string): Cell {
    const stack = stacks.get(name)!;
    const own = stack.find(({ via }) => via === group.name);
    return { top: stack[0], own, missing: !own };
  }
  return {
    columns: levels.map((level) => levelSource(group, level)),
    rows: [...membersOf(group)].map((name) => ({ name, cells: results.map((result) => cellIn(result, name)) })),
  };
}
