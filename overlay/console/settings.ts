import { ask, experimentsOf, unappliedIn } from '../../core/devtools/inspect/index.ts';
import type { Catalog } from '../../core/kernel/config/index.ts';
import type { CvarValue } from '../../core/kernel/cvars/index.ts';
import type { Change, CvarState, Runtime } from '../../core/kernel/runtime/index.ts';
import { autoSwitchOf, undoAutoSwitch } from './auto-switch.ts';
import { describeAbsence } from './games.ts';

/** The cvars that the console works on. */
export interface Settings {
  catalog: Catalog;
  /** By the name in the catalog. */
  stateOf(this: void, name: string): CvarState;
  /** Writes at the console layer all of the values or, throwing the reason, none. `null` unsets. */
  write(values: Record<string, CvarValue | null>): Promise<Change[]>;
  /** Undoes every experiment, and says which there were. */
  reset(): Promise<{ undone: string[]; changes: Change[] }>;
  /** The limits that are set and that nothing applies, each with why. */
  unapplied(this: void): Record<string, string>;
}

const refuse = (): Promise<never> => Promise.reject(new Error(describeAbsence()));

const NO_SETTINGS: Settings = {
  catalog: new Map(),
  stateOf: (name) => ({ name, stack: [] }),
  write: refuse,
  reset: refuse,
  unapplied: () => ({}),
};

export function settingsOf(game: Runtime | undefined): Settings {
  if (!game) return NO_SETTINGS;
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
    unapplied: () => unappliedIn(game),
  };
}
