// What a game sees of the core.
import type { ConfigFile, Diagnostic, Entry } from '../config/index.ts';
import type { builtInCvars, CvarValue, Declarations, LEVEL_NAMES, Tier, TierDefaults } from '../cvars/index.ts';
import type { Confidence, DeviceFacts, GpuSource } from '../device/index.ts';
import type { Frames } from '../frames/index.ts';
import type { Limits } from './limits.ts';
import type { Log, Logger } from './log.ts';
import type { Change, Emulation } from './requests.ts';
import type { Runtime } from './runtime.ts';
import type { CanvasSize, SceneSize } from './scene-size.ts';
import type { SettingsStore } from './settings-store.ts';

/** What each cvar holds, by name. A group holds its level. */
type Values<D extends Declarations> = { [Name in keyof D]: D[Name]['default'] } & {
  [Name in keyof BuiltIn]: BuiltIn[Name]['default'];
} & Record<`sg.${string}`, number>;

type BuiltIn = typeof builtInCvars;

/** What a cvar takes. A group takes a level's name too. */
type Input<V, Name extends keyof V> = V[Name] | (Name extends `sg.${string}` ? (typeof LEVEL_NAMES)[number] : never);

/** Ini text, or files that layer in the order given. `cvarcade/vite` adds `watch`, to bring edits as they are saved. */
export type ConfigInput = string | (readonly ConfigFile[] & { watch?: ConfigWatch });

/** `refuse` is told of a save whose faults kept it from being offered. Returns how to stop. */
type ConfigWatch = (apply: (files: ConfigFile[]) => Diagnostic[], refuse: (faults: Diagnostic[]) => void) => () => void;

export interface Command {
  help?: string;
  /** What it returns, or resolves to, is printed. */
  run(...args: string[]): unknown;
}

export interface ScalabilityOptions<D extends Declarations> {
  /** Names the player's saved settings, so it must differ from that of any other game on the origin. */
  id: string;
  cvars?: D;
  config?: ConfigInput;
  /** Start-up values for every tier, on top of the `project` layer. */
  settings?: NoInfer<{ [Name in keyof Values<D>]?: Input<Values<D>, Name> }>;
  commands?: Record<string, Command>;
  /** Read for the renderer, so that no second context has to be made. */
  gpu?: GpuSource;
  /** Facts that replace what the browser says. */
  device?: DeviceFacts;
  /** Where the player's choices are saved: `localStorage` by default, IndexedDB in a worker, nowhere with `false`. */
  store?: SettingsStore | false;
  /** The address whose parameters set cvars: the page's own by default. */
  url?: string;
  /** Lets links set any cvar, and the tools set cheats. */
  development?: boolean;
  /** `false` hides the game from the overlay and the panel. */
  devtools?: boolean;
  /** `console` by default; `false` is silent. */
  logger?: Logger | false;
}

/** A handle on one cvar. Its functions work unbound. */
export interface Cvar<T = CvarValue, Input = T> {
  readonly name: string;
  /** Assigning to it, as a GUI library does, is `set`. */
  readonly value: T;
  /** Writes at the `code` layer. Throws, changing nothing, if the value does not fit. `sticky` outlasts a tier pick. */
  readonly set: (value: Input, options?: { sticky?: boolean }) => void;
  readonly unset: () => void;
  /** Calls the listener after each apply that changes the value. Returns how to stop. */
  readonly subscribe: (listener: (value: T) => void) => () => void;
  /** As `subscribe`, but also calls the listener now. */
  readonly watch: (listener: (value: T) => void) => () => void;
  /** Every entry that claims the value, strongest first. */
  readonly stack: () => readonly Entry[];
}

export interface TierInfo {
  /** The tier in force. */
  tier: Tier;
  /** The device's own, which `reason` and `confidence` are about. */
  own: Tier;
  reason: string;
  confidence: Confidence;
  profile: string;
  /** What the tier in force gives the built-in cvars. */
  defaults: TierDefaults;
}

/** The player's choices: the one layer that is saved. */
export interface PlayerSettings<V> {
  /** Chooses a group's level or a `player` cvar's value. Throws, changing nothing, for anything else. */
  set<Name extends keyof V & string>(this: void, name: Name, value: Input<V, Name>): void;
  unset(this: void, name: keyof V & string): void;
  reset(this: void): void;
}

/** An adapter's cvars, with default levels that the project's files can patch. */
export interface Addition<D extends Declarations> {
  cvars: D;
  config?: ConfigInput;
  /** Those of them that are left out, with their levels, if the game declares the same name. */
  yields?: string[];
  /** Whether one of them has anything to act on in this game, so far. The settings screen offers nothing that has not. */
  uses?(this: void, name: string): boolean;
}

export type Extension<D extends Declarations> = Handles<Values<D>>;

/** What the adapter itself gets, beside the handles that it passes on to the game. */
export interface AdapterExtension<D extends Declarations> extends Extension<D> {
  /** As the game's `sceneSize`, for an adapter that then scales the canvas. */
  sceneSize(this: void, canvas: CanvasSize, pixelRatio: number): SceneSize;
  /** What the game's own last call of `sceneSize` would give now. */
  gameSceneSize(this: void): SceneSize | undefined;
  hasYielded(this: void, name: string): boolean;
  /** Whether the game, or any adapter, has taken a handle on a cvar. */
  hasHandle(this: void, name: string): boolean;
  /** Tells the tools which limits it applies, and why not the others. */
  readonly report: Limits['report'];
  readonly isDevelopment: boolean;
}

interface Handles<V> {
  cvar<Name extends keyof V & string>(this: void, name: Name): Cvar<V[Name], Input<V, Name>>;
  dispose(this: void): void;
}

/** `D` is the type of the game's declarations. A function for any game takes it as a type parameter. */
export type Scalability<D extends Declarations = Record<never, never>> = Game<Values<D>>;

interface Game<V> extends Handles<V> {
  /** Applies what has changed. No value moves from here until `endFrame()`. */
  beginFrame(this: void): void;
  endFrame(this: void): void;
  /** Whether the animation frame with this timestamp is due under `t.MaxFPS`. Without one, it is now. */
  shouldRender(this: void, now?: number): boolean;
  /** The sizes to render a canvas's scene and UI at. The scene scales from `pixelRatio`: the display's by default. */
  sceneSize(this: void, canvas: CanvasSize, pixelRatio?: number): SceneSize;
  /** Calls the listener once after every apply, with the values that moved. Returns how to stop. */
  onApply(this: void, listener: (changes: Change[]) => void): () => void;

  tier(this: void): TierInfo;
  /** Saves the player's pick and clears their per-group choices. Without a tier, returns to the device's own. */
  setTier(this: void, tier?: Tier): void;
  readonly player: PlayerSettings<V>;

  /** Activates the `+State` variants of the profiles. Without a state, leaves it. */
  setState(this: void, state?: string): void;
  /** Replaces facts about the device. `undefined` hands a fact back to the browser. */
  setDevice(this: void, facts: DeviceFacts): void;
  /** Swaps the config, keeping every override. One that brings new errors is refused, and they are returned. */
  setConfig(this: void, config: ConfigInput): Diagnostic[];
  /** Resolves as another device or profile, without the player's saved choices. Without one, goes back. */
  emulate(this: void, emulation?: Partial<Emulation>): void;

  /** Adds a console command. Returns how to remove it. */
  command(this: void, name: string, command: Command): () => void;
  /** Publishes a live object of figures for `stat <name>`. Returns how to withdraw it. */
  stat(this: void, name: string, figures: object): () => void;
  /** For adapters: declares more cvars. */
  extend<More extends Declarations>(this: void, addition: Addition<More>): AdapterExtension<More>;
  /** For adapters: marks the game's frames, and tells of them. */
  readonly frames: Frames;
  /** For adapters: reports through the game's `logger`. */
  readonly log: Log;
  /** The way in for the package's other entries. It may change in any release. */
  readonly runtime: Runtime;
}
