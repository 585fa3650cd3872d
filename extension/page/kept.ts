import { findCvar } from '../../core/config/catalog.ts';
import type { CvarValue } from '../../core/cvars/declare.ts';
import { deviceReport } from '../../core/menu/device-report.ts';
import type { Emulation, Forced, GameLink, Setup } from '../../core/protocol.ts';
import { valuesOf } from '../../core/runtime/choices.ts';
import { configOf } from '../../core/tools/config-of.ts';
import { emulationOf } from '../../core/tools/emulation.ts';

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

function emulationFrom({ name, report }: NonNullable<Experiments['emulated']>, link: GameLink): Emulation {
  const config = configOf(link.setup());
  try {
    return emulationOf(name, config, link.id);
  } catch {
    return emulationOf(report, config, link.id);
  }
}

/** Keeps a game's experiments for as long as its tab is open, and puts them back at once. */
export function createKeeper(link: GameLink): Keeper {
  const key = `cvarcade:experiments:${link.id}`;
  let keeping = false;
  let stored = '';
  /** Values for cvars that the game has not declared yet, as an adapter's are not at the start. */
  let waiting: [string, CvarValue][] = [];
  let offeredTo: Setup | undefined;

  /** One at a time, so that a value which no longer fits does not take the others with it. */
  function offerValues(): boolean {
    if (!waiting.length || offeredTo === link.setup()) return false;
    const { catalog } = configOf((offeredTo = link.setup()));
    const due = waiting.filter(([name]) => findCvar(catalog, name));
    waiting = waiting.filter(([name]) => !findCvar(catalog, name));
    for (const [name, value] of due) void link.send({ type: 'write', layer: 'console', values: { [name]: value } });
    return due.length > 0;
  }

  function save(): void {
    const { overrides, forced, emulating: name } = link.snapshot();
    const values = {
      ...Object.fromEntries(waiting),
      ...valuesOf(overrides.filter(({ layer }) => layer === 'console')),
    };
    const emulated = name === undefined ? undefined : { name, report: deviceReport({ link }) };
    const text = JSON.stringify({ values, forced, emulated } satisfies Experiments);
    if (text !== stored) sessionStorage.setItem(key, text);
    stored = text;
  }

  function restore(text: string): void {
    const { values, forced, emulated } = JSON.parse(text) as Experiments;
    if (emulated) void link.send({ type: 'emulate', emulation: emulationFrom(emulated, link) });
    void link.send({ type: 'force', forced: { ...forced } });
    waiting = Object.entries(values);
    offerValues();
    keeping = true;
    console.info(`[cvarcade] The Scalability panel is keeping experiments on ${link.id} across reloads.`);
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
      if (!keeping || offerValues()) return;
      // A console entry with a reason is a tool's, such as a level whose cost is being measured, and soon goes again.
      if (!link.snapshot().overrides.some(({ layer, reason }) => layer === 'console' && reason)) save();
    },
  };
}
