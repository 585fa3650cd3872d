import { findCvar, requireCvar } from '../config/catalog.ts';
import type { CvarValue } from '../cvars/declare.ts';
import type { Cvar } from './api.ts';
import { valueIn, type Applied } from './applied.ts';
import { createListeners, type Listeners } from './listeners.ts';
import type { Log } from './logger.ts';
import type { Overrides } from './overrides.ts';
import type { Project } from './project.ts';

export interface Handles {
  get(this: void, name: string): Cvar;
  /** Puts all the new values in place, and only then runs their listeners. */
  update(): void;
}

interface Surroundings {
  project: Project;
  overrides: Overrides;
  log: Log;
  applied(this: void): Applied;
  preview(this: void): Applied;
}

interface Slot {
  handle: Omit<Cvar, 'value'> & { value: CvarValue };
  listeners: Listeners<CvarValue>;
}

export function createHandles({ project, overrides, log, applied, preview }: Surroundings): Handles {
  const slots = new Map<string, Slot>();

  function createSlot(name: string, value: CvarValue): Slot {
    const listeners = createListeners<CvarValue>(name, log);
    const handle: Slot['handle'] = {
      name,
      value,
      set: (input, options) => overrides.write('code', { [name]: input }, { sticky: options?.sticky }),
      unset: () => overrides.write('code', { [name]: null }),
      subscribe: listeners.add,
      watch: (listener) => (listener(handle.value), listeners.add(listener)),
      stack: () => applied().stacks.get(name) ?? [],
    };
    return { handle, listeners };
  }

  return {
    get(wanted) {
      const { name, declaration } = requireCvar(project.config.catalog, wanted);
      if (!declaration) throw new Error(`${name} is not declared.`);
      if (!slots.has(name)) {
        // An adapter needs its values at once, though the apply that brings its declarations is still to come.
        const source = findCvar(applied().config.catalog, name)?.declaration ? applied() : preview();
        slots.set(name, createSlot(name, valueIn(source, name)!));
      }
      return slots.get(name)!.handle;
    },
    update() {
      const moved = [...slots.values()].filter(({ handle }) => {
        const before = handle.value;
        // A cvar that has gone with its adapter or its group keeps its last value.
        handle.value = valueIn(applied(), handle.name) ?? before;
        return handle.value !== before;
      });
      for (const { handle, listeners } of moved) listeners.notify(handle.value);
    },
  };
}
