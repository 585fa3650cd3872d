// What a game tells and what it can be asked. All of it is plain JSON data.
import type { Override, Selection, Situation } from '../cascade/index.ts';
import type { ConfigFile, Diagnostic, Entry, RuntimeLayer, Sources } from '../config/index.ts';
import type { CvarValue, Tier } from '../cvars/index.ts';
import type { DeviceFacts, Display, Power } from '../device/index.ts';

/** What rarely changes. The tools `compile` it for the declarations, groups and profiles, and for previews. */
export interface Setup extends Required<Sources> {
  /** How many of the files, from the first, came with adapters. The rest are the project's own. */
  adapterFiles: number;
  development: boolean;
  commands: { name: string; help?: string }[];
}

export interface CvarState {
  name: string;
  /** What the game reads. It differs from the top of the stack only while a `restart` cvar waits for one. */
  value?: CvarValue;
  /** Strongest first. Empty for an undeclared cvar that nothing sets at present. */
  stack: Entry[];
}

/** What the tools put in place of the game's own state and the device's display and power. `state: ''` is no state. */
export interface Forced {
  state?: string;
  display?: Display;
  power?: Power;
}

/** Another device to resolve as. Its layers stand in for the real ones, and are never saved. */
export interface Emulation {
  name: string;
  /** Without it, the real device serves. */
  device?: DeviceFacts;
  /** In place of the matching rules. A variant means its plain profile, with the display, power and state that it names. */
  profile?: string;
  /** In place of the game's own; `''` is no state. */
  state?: string;
  auto?: Record<string, CvarValue>;
  player?: Record<string, CvarValue>;
  /** Without one of these three, the page's own entries stay in force. */
  url?: Record<string, CvarValue>;
  code?: Record<string, CvarValue>;
  console?: Record<string, CvarValue>;
}

/** The outcome of the last apply. `resolve(compile(setup), situation, overrides)` gives the same stacks. */
export interface Snapshot {
  tier: Tier;
  situation: Situation;
  overrides: Override[];
  selection: Selection;
  cvars: CvarState[];
  forced: Forced;
  /** The name of the emulated device or profile. */
  emulating?: string;
  emulation?: Emulation;
  /** How often the experiments have been reset. */
  resets: number;
  /** What was set in the console here, in force or not. While a device report is emulated, `overrides` has the reporter's. */
  typed: Record<string, CvarValue>;
  /** The player's saved choices, in force or not. */
  saved: Record<string, CvarValue>;
  /** Those that a tool has unset, and `recall` would save again. */
  forgotten: Record<string, CvarValue>;
  /** Why the latest config was not taken, so that an earlier one is running. */
  refused: Diagnostic[];
}

export interface Change {
  name: string;
  from?: CvarValue;
  to?: CvarValue;
  /** The entry that now holds the value. */
  cause?: Entry;
}

/** The layers that a request can write. The others are the game's and the player's. */
export const TOOL_LAYERS = ['auto', 'console', 'measure'] as const;

export type Request =
  /** Writes all of the values or none. Text is parsed as in an ini file, and `null` unsets. */
  | { type: 'write'; layer: (typeof TOOL_LAYERS)[number]; values: Record<string, CvarValue | null>; reason?: string }
  /** Without a name, empties the layer. Unsetting at `player` changes what is saved. */
  | { type: 'unset'; layer: RuntimeLayer; name?: string }
  | { type: 'recall' }
  /** Undoes every experiment: the console's entries, the emulation and what is forced. */
  | { type: 'reset' }
  /** Without an emulation, goes back to the real device. */
  | { type: 'emulate'; emulation?: Emulation }
  /** Replaces all that was forced before. */
  | { type: 'force'; forced: Forced }
  /** Replaces the project's files and, in the same apply, ends the console's entries that have been saved in them. */
  | { type: 'configure'; files: ConfigFile[]; unset?: string[] }
  | { type: 'run'; name: string; args: string[] };

export type Reply = { ok: true; changes: Change[]; output?: string } | { ok: false; error: string };
