import { consoleEntriesOf } from '../../core/devtools/inspect/index.ts';
import { findCvar } from '../../core/kernel/config/index.ts';
import type { CvarValue } from '../../core/kernel/cvars/index.ts';
import { valuesOf, type Emulation, type Forced, type Runtime, type Setup } from '../../core/kernel/runtime/index.ts';
import { shared } from '../../core/kernel/support/index.ts';
import { keepInTab, keptFor } from './kept.ts';

interface Experiments {
  /** The console's own. A device report's are part of its emulation, and end with it. */
  values: Record<string, CvarValue>;
  forced: Forced;
  emulation?: Emulation;
}

export interface Keeper {
  readonly keeping: boolean;
  /** Throws where the frame has no storage. */
  keep(keep: boolean): void;
}

/** Keeps a game's experiments for as long as its tab is open, and puts them back at once. */
function createKeeper(runtime: Runtime): Keeper {
  const { id } = runtime;
  /** Values for cvars that the game has not declared yet, as an adapter's are not at the start. */
  let waiting: [string, CvarValue][] = [];
  let offeredTo: Setup | undefined;

  const isKeeping = (): boolean => keptFor(id) !== undefined;

  /** A device report's console entries are kept as they now stand, with those whose cvars are yet to be declared. */
  function emulationNow(): Emulation | undefined {
    const snapshot = runtime.snapshot();
    const { emulation } = snapshot;
    if (!emulation?.console) return emulation;
    const undeclared = Object.entries(emulation.console).filter(([name]) => !findCvar(runtime.config().catalog, name));
    return { ...emulation, console: { ...Object.fromEntries(undeclared), ...valuesOf(consoleEntriesOf(snapshot)) } };
  }

  /** One at a time, so that a value which no longer fits does not take the others with it. */
  function offerValues(): boolean {
    if (!waiting.length || offeredTo === runtime.setup()) return false;
    const { catalog } = runtime.config();
    offeredTo = runtime.setup();
    const due = waiting.filter(([name]) => findCvar(catalog, name));
    waiting = waiting.filter(([name]) => !findCvar(catalog, name));
    for (const [name, value] of due) void runtime.send({ type: 'write', layer: 'console', values: { [name]: value } });
    // A write goes over a report's entries too, so those are put back.
    const emulation = emulationNow();
    if (due.length && emulation?.console) void runtime.send({ type: 'emulate', emulation });
    return due.length > 0;
  }

  function experiments(): string {
    const { forced, typed } = runtime.snapshot();
    const values = { ...Object.fromEntries(waiting), ...typed };
    return JSON.stringify({ values, forced, emulation: emulationNow() } satisfies Experiments);
  }

  function restore(text: string): void {
    const { values, forced, emulation } = JSON.parse(text) as Experiments;
    waiting = Object.entries(values);
    offerValues();
    if (emulation) void runtime.send({ type: 'emulate', emulation });
    void runtime.send({ type: 'force', forced: { ...forced } });
    console.info(`[cvarcade] The Scalability panel is keeping experiments on ${id} across reloads.`);
  }

  try {
    const text = keptFor(id);
    if (text) restore(text);
  } catch {
    // What cannot be read was not kept.
  }

  let last = experiments();
  runtime.watch(() => {
    // A reset undoes the values that are still waiting, too.
    if (runtime.snapshot().resets) waiting = [];
    if (isKeeping() && offerValues()) return;
    const before = last;
    last = experiments();
    // Only a change is written, or a stale instance left by hot reload would overwrite the new one's experiments.
    if (last !== before && isKeeping()) keepInTab(id, last);
  });

  return {
    get keeping() {
      return isKeeping();
    },
    keep(keep) {
      waiting = [];
      keepInTab(id, keep ? experiments() : undefined);
    },
  };
}

/** A game has one keeper, however many agents the page has. A second would put back what has since been changed. */
export function keeperOf(runtime: Runtime): Keeper {
  const keepers = shared('keepers', () => new WeakMap<Runtime, Keeper>());
  if (!keepers.has(runtime)) keepers.set(runtime, createKeeper(runtime));
  return keepers.get(runtime)!;
}
