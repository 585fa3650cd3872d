import { findCvar } from '../../core/config/index.ts';
import type { CvarValue } from '../../core/cvars/index.ts';
import type { Emulation, Forced, Setup } from '../../core/protocol/index.ts';
import { valuesOf, type Runtime } from '../../core/runtime/index.ts';
import { deviceReport, emulationOf } from '../../core/tools/index.ts';

interface Experiments {
  values: Record<string, CvarValue>;
  forced: Forced;
  /** The name of what is emulated, and a report of it for when the name is not enough. */
  emulated?: { name: string; report: string };
}

export interface Keeper {
  readonly keeping: boolean;
  /** Throws where the frame has no storage. */
  keep(keep: boolean): void;
  /** To be called after each apply. */
  follow(): void;
}

function emulationFrom({ name, report }: NonNullable<Experiments['emulated']>, runtime: Runtime): Emulation {
  const config = runtime.config();
  try {
    return emulationOf(name, config, runtime.id);
  } catch {
    return emulationOf(report, config, runtime.id);
  }
}

/** Keeps a game's experiments for as long as its tab is open, and puts them back at once. */
export function createKeeper(runtime: Runtime): Keeper {
  const key = `cvarcade:experiments:${runtime.id}`;
  let keeping = false;
  let stored = '';
  /** Values for cvars that the game has not declared yet, as an adapter's are not at the start. */
  let waiting: [string, CvarValue][] = [];
  let offeredTo: Setup | undefined;

  /** One at a time, so that a value which no longer fits does not take the others with it. */
  function offerValues(): boolean {
    if (!waiting.length || offeredTo === runtime.setup()) return false;
    const { catalog } = runtime.config();
    offeredTo = runtime.setup();
    const due = waiting.filter(([name]) => findCvar(catalog, name));
    waiting = waiting.filter(([name]) => !findCvar(catalog, name));
    for (const [name, value] of due) void runtime.send({ type: 'write', layer: 'console', values: { [name]: value } });
    return due.length > 0;
  }

  function save(): void {
    const { overrides, forced, emulating: name } = runtime.snapshot();
    const values = {
      ...Object.fromEntries(waiting),
      ...valuesOf(overrides.filter(({ layer }) => layer === 'console')),
    };
    const emulated = name === undefined ? undefined : { name, report: deviceReport({ runtime }) };
    const text = JSON.stringify({ values, forced, emulated } satisfies Experiments);
    if (text !== stored) sessionStorage.setItem(key, text);
    stored = text;
  }

  function restore(text: string): void {
    const { values, forced, emulated } = JSON.parse(text) as Experiments;
    if (emulated) void runtime.send({ type: 'emulate', emulation: emulationFrom(emulated, runtime) });
    void runtime.send({ type: 'force', forced: { ...forced } });
    waiting = Object.entries(values);
    offerValues();
    keeping = true;
    console.info(`[cvarcade] The Scalability panel is keeping experiments on ${runtime.id} across reloads.`);
  }

  try {
    const text = sessionStorage.getItem(key);
    if (text) restore(text);
  } catch {
    // A sandboxed frame has no storage, and what cannot be read was not kept.
  }

  return {
    get keeping() {
      return keeping;
    },
    keep(keep) {
      stored = '';
      waiting = [];
      if (keep) save();
      else sessionStorage.removeItem(key);
      keeping = keep;
    },
    follow() {
      if (keeping && !offerValues()) save();
    },
  };
}
