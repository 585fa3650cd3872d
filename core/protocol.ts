// The one contract between a game and the tools. Whatever crosses it, other than `GameLink` itself, is plain JSON data.
import type { Override } from './cascade/resolve.ts';
import type { Selection, Situation } from './cascade/selection.ts';
import type { Sources } from './config/compile.ts';
import type { Entry, RuntimeLayer } from './config/entry.ts';
import type { Tier } from './cvars/built-in.ts';
import type { CvarValue } from './cvars/declare.ts';
import type { DeviceFacts, Display, Power } from './device/facts.ts';
import type { SettingsStore } from './runtime/saved-settings.ts';
import type { SceneSize } from './runtime/scene-size.ts';
import { shared } from './shared.ts';

export const PROTOCOL_VERSION = 1;

/** What rarely changes. The tools `compile` it for the declarations, groups and profiles, and for previews. */
export interface Setup extends Required<Sources> {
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
  /** In place of the matching rules. */
  profile?: string;
  auto?: Record<string, CvarValue>;
  player?: Record<string, CvarValue>;
  /** Without it, the page's own link stays in force. */
  url?: Record<string, CvarValue>;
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
  /** The player's saved choices, in force or not. */
  saved: Record<string, CvarValue>;
}

export interface Change {
  name: string;
  from?: CvarValue;
  to?: CvarValue;
  /** The entry that now holds the value. */
  cause?: Entry;
}

export type Request =
  /** Writes all of the values or none. Text is parsed as in an ini file, and `null` unsets. */
  | { type: 'write'; layer: 'console' | 'auto'; values: Record<string, CvarValue | null>; reason?: string }
  /** Without a name, empties the layer. Unsetting at `player` changes what is saved. */
  | { type: 'unset'; layer: RuntimeLayer; name?: string }
  /** Without an emulation, goes back to the real device. */
  | { type: 'emulate'; emulation?: Emulation }
  /** Replaces all that was forced before. */
  | { type: 'force'; forced: Forced }
  | { type: 'run'; name: string; args: string[] };

export type Reply = { ok: true; changes: Change[]; output?: string } | { ok: false; error: string };

/** Told of `beginFrame()`, after its apply, and of `endFrame()`. */
export interface FrameListener {
  begin(): void;
  end(): void;
}

/** A running game as the tools in its page see it. Only `protocol` and `id` stay the same in other versions. */
export interface GameLink {
  readonly protocol: number;
  readonly id: string;
  /** The same object until something in it changes. */
  setup(): Setup;
  /** The same object until the next apply. */
  snapshot(): Snapshot;
  /** Takes the request at once, and replies when it has been applied. Never rejects. */
  send(request: Request): Promise<Reply>;
  /** Calls the listener after every apply, even one that moved no value. Returns how to stop. */
  watch(listener: (changes: Change[]) => void): () => void;
  watchFrames(listener: FrameListener): () => void;
  /** Whether the game or an adapter has yet asked if a frame is due. Until one does, `t.MaxFPS` holds nothing. */
  isPaced?(): boolean;
  /** What the game last got from `sceneSize()`. */
  sceneSize(): SceneSize | undefined;
  /** Where the game saves, if anywhere. Throws where the page may not name `localStorage`. */
  store(): SettingsStore | undefined;
  /** Figures that the game publishes for `stat <name>`, as live objects that are read when they are shown. */
  readonly stats: ReadonlyMap<string, object>;
}

interface Registry {
  games: Set<GameLink>;
  watchers: Set<() => void>;
}

/** Shared by every copy of this code in the page; whichever comes first, game or tool, makes it. */
const registry = (): Registry => shared('games', () => ({ games: new Set(), watchers: new Set() }));

/** Shows a game to the tools. Returns how to withdraw it. */
export function publishGame(game: GameLink): () => void {
  const { games, watchers } = registry();
  const announce = (): void => watchers.forEach((watcher) => watcher());
  games.add(game);
  announce();
  return () => {
    if (games.delete(game)) announce();
  };
}

/**
 * Calls the listener now and whenever a game comes or goes. What it sends to a new game at once is in place before the
 * game reads its first value. Returns how to stop.
 */
export function watchGames(listener: (games: GameLink[]) => void): () => void {
  const { games, watchers } = registry();
  const watcher = (): void => {
    try {
      listener([...games]);
    } catch (error) {
      // A fault in a tool must not stop the game from starting.
      console.error(error);
    }
  };
  watchers.add(watcher);
  watcher();
  return () => void watchers.delete(watcher);
}
