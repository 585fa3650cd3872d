import { ask, experimentsOf, unreadLimitsOf } from '../../core/devtools/inspect/index.ts';
import type { Catalog } from '../../core/kernel/config/index.ts';
import type { CvarValue } from '../../core/kernel/cvars/index.ts';
import type { Change, CvarState, Runtime } from '../../core/kernel/runtime/index.ts';
import { autoSwitchOf, undoAutoSwitch } from './auto-switch.ts';

/** The cvars that the console works on: a game's or, on a page without one, the overlay's own. */
export interface Settings {
  catalog: Catalog;
  /** By the name in the catalog. */
  stateOf(this: void, name: string): CvarState;
  /** Writes at the console layer all of the values or, throwing the reason, none. `null` unsets. */
  write(values: Record<string, CvarValue | null>): Promise<Change[]>;
  /** Undoes every experiment, and says which there were. */
  reset(): Promise<{ undone: string[]; changes: Change[] }>;
  /** Why a cvar that has just been set does nothing, if that can be told. */
  whyNoEffect(name: string): Promise<string | undefined>;
}

export function settingsOf(game: Runtime): Settings {
  let indexed: { cvars: CvarState[]; byName: Map<string, CvarState> } | undefined;
  return {
    catalog: game.config().catalog,
    stateOf(name) {
      const { cvars } = game.snapshot();
      if (indexed?.cvars !== cvars) indexed = { cvars, byName: new Map(cvars.map((state) => [state.name, state])) };
      return indexed.byName.get(name) ?? { name, stack: [] };
    },
    write: async (values) => (await ask(game, { type: 'write', layer: 'console', values })).changes,
    async reset() {
      const undone = experimentsOf({ ...game.snapshot(), autoSwitch: autoSwitchOf(game) });
      undoAutoSwitch(game);
      return { undone, changes: (await ask(game, { type: 'reset' })).changes };
    },
    whyNoEffect: (name) => Promise.resolve(unreadLimitsOf(game)[name]),
  };
}
