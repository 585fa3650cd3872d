import { membersOf, outranks, type Layer } from '../../../core/kernel/config/index.ts';
import { keyOf } from '../../../core/kernel/cvars/index.ts';
import type { CvarState } from '../../../core/kernel/runtime/index.ts';
import type { GameState } from './game.ts';

export interface Filter {
  search: string;
  /** Only what was written while the game ran, or follows from a level or tier that was. */
  changed?: boolean;
  /** Only where an entry beats another that is more than a default. */
  overridden?: boolean;
  /** The layer that holds the value. */
  layer?: Layer;
  group?: string;
}

export function filterCvars({ cvars, config }: GameState, filter: Filter): CvarState[] {
  const words = keyOf(filter.search).split(/\s+/).filter(Boolean);
  const group = config.groups.get(filter.group ?? '');
  const members = group && membersOf(group).add(group.name);

  function isChanged({ stack: [top] }: CvarState): boolean {
    const cause = top?.via === undefined ? undefined : cvars.get(top.via)?.stack[0];
    return [top, cause].some((entry) => entry && outranks(entry.layer, 'profile'));
  }
  function isFound({ name, stack }: CvarState): boolean {
    const key = keyOf(name);
    const text = `${key} ${stack[0]?.source ?? ''} ${config.catalog.get(key)?.declaration?.help ?? ''}`.toLowerCase();
    return words.every((word) => text.includes(word));
  }
  return [...cvars.values()].filter(
    (state) =>
      (!members || members.has(state.name)) &&
      (!filter.layer || state.stack[0]?.layer === filter.layer) &&
      (!filter.overridden || (state.stack[1] && state.stack[1].layer !== 'default')) &&
      (!filter.changed || isChanged(state)) &&
      (!words.length || isFound(state)),
  );
}
