// The life of a value. `set()` writes an override and asks for an apply; the apply resolves every cvar afresh, puts the
// values on the handles, and then runs their listeners.
import { resolve, type Override, type Resolution, type Situation } from '../cascade/index.ts';
import { findCvar, requireCvar, type Config } from '../config/index.ts';
import { tierDefaults, type CvarValue, type Declarations } from '../cvars/index.ts';
import { createFrames, type FrameSource } from '../frames/index.ts';
import type { Cvar, ScalabilityOptions, TierInfo } from './api.ts';
import { readLink } from './choices.ts';
import { openEnvironment, type Environment } from './environment.ts';
import { createListeners, type Listeners } from './listeners.ts';
import { logNews, type Log, type Logger } from './log.ts';
import { createOverrides, type Overrides } from './overrides.ts';
import { openProject, type Project } from './project.ts';
import type { Change } from './requests.ts';
import { openSavedSettings, type SavedSettings } from './saved-settings.ts';

/** The inputs of one apply, and all that came of them. Never changed afterwards. */
export interface Applied extends Resolution {
  config: Config;
  situation: Situation;
  overrides: Override[];
  /** The `restart` cvars, at the values that the game started with. */
  held: Map<string, CvarValue | undefined>;
  tierInfo: TierInfo;
}

/** The parts of a running game. Inputs change at any time; values change only in an apply. */
export interface Store {
  project: Project;
  environment: Environment;
  saved: SavedSettings;
  overrides: Overrides;
  frames: FrameSource;
  log: Log;
  logger?: Logger;
  /** The last apply. */
  applied: Applied;
  applies: Listeners<Change[]>;
  handleOf(this: void, name: string): Cvar;
  /** Whether the game, or an adapter, has taken a handle on a cvar. */
  hasHandle(this: void, name: string): boolean;
  /** Hands the values to the game. Until then the tools may still move `restart` cvars, and nothing is logged. */
  start(): void;
}

/** A class, since an accessor on a prototype reads as fast as a field. */
class Handle {
  declare set: Cvar['set'];
  applied: CvarValue;

  constructor(value: CvarValue) {
    this.applied = value;
  }

  get value(): CvarValue {
    return this.applied;
  }

  /** For a GUI library that is bound to the property. */
  set value(input: CvarValue) {
    this.set(input);
  }
}

interface Slot {
  handle: Handle & Cvar;
  listeners: Listeners<CvarValue>;
}

/** What the game reads. */
export const valueIn = ({ held, stacks }: Applied, name: string): CvarValue | undefined =>
  held.get(name) ?? stacks.get(name)?.[0]?.value;

/** `running` is the apply before, once the game may have read it. */
function compute(config: Config, situation: Situation, overrides: Override[], running?: Applied): Applied {
  const resolution = resolve(config, situation, overrides);
  const held: Applied['held'] = new Map();
  for (const { name, declaration } of config.catalog.values()) {
    if (declaration?.restart) held.set(name, running?.held.get(name) ?? resolution.stacks.get(name)![0]!.value);
  }
  const { tier, selection } = resolution;
  const { own, profile, handheld } = selection;
  const tierInfo = { ...own, tier, own: own.tier, profile, defaults: tierDefaults(tier, handheld) };
  return { ...resolution, config, situation, overrides, held, tierInfo };
}

function changesBetween(before: Applied, after: Applied): Change[] {
  const changes: Change[] = [];
  const names =
    before.config === after.config ? after.stacks.keys() : new Set([...after.stacks.keys(), ...before.stacks.keys()]);
  for (const name of names) {
    const from = valueIn(before, name);
    const to = valueIn(after, name);
    if (from !== to) changes.push({ name, from, to, cause: after.stacks.get(name)?.[0] });
  }
  return changes;
}

export function createStore(options: ScalabilityOptions<Declarations>, signal: AbortSignal): Store {
  const { id, development = false, url = globalThis.location?.href ?? '' } = options;
  const logger = (options.logger ?? console) || undefined;
  const log: Log = (level, message, ...detail) => logger?.[level](`[cvarcade] ${message}`, ...detail);
  const slots = new Map<string, Slot>();
  let started = false;

  const frames = createFrames(apply, () => valueIn(store.applied, 't.MaxFPS') as number, log, signal);
  const changed = frames.requestApply;
  const project = openProject(options, changed);
  const environment = openEnvironment(options, project, changed, signal);
  const saved = openSavedSettings(id, options.store, log, changed, signal);
  const overrides = createOverrides({ project, environment, saved, url: readLink(url), development, log, changed });
  const preview = (): Applied =>
    compute(project.config, environment.situation(), overrides.list(), started ? store.applied : undefined);

  function createSlot(name: string, value: CvarValue): Slot {
    const listeners = createListeners<CvarValue>(name, log);
    const handle: Slot['handle'] = Object.assign(new Handle(value), {
      name,
      set: (input, how) => overrides.write('code', { [name]: input }, { sticky: how?.sticky }),
      unset: () => overrides.write('code', { [name]: null }),
      subscribe: listeners.add,
      watch: (listener) => (listener(handle.value), listeners.add(listener)),
      stack: () => store.applied.stacks.get(name) ?? [],
    } satisfies Omit<Cvar, 'value'>);
    return { handle, listeners };
  }

  function handleOf(wanted: string): Cvar {
    const { name, declaration } = requireCvar(project.config.catalog, wanted);
    if (!declaration) throw new Error(`${name} is not declared.`);
    if (!slots.has(name)) {
      // An adapter needs its values at once, though the apply that brings its declarations is still to come.
      const source = findCvar(store.applied.config.catalog, name)?.declaration ? store.applied : preview();
      slots.set(name, createSlot(name, valueIn(source, name)!));
    }
    return slots.get(name)!.handle;
  }

  function apply(): void {
    const before = store.applied;
    let after = preview();
    if (overrides.retireOutdated(after.tier !== before.tier)) after = preview();
    store.applied = after;
    if (started) logNews(before, after, logger, log);

    const moved = [...slots.values()].filter(({ handle }) => {
      const last = handle.value;
      // A cvar that has gone with its adapter or its group keeps its last value.
      handle.applied = valueIn(after, handle.name) ?? last;
      return handle.value !== last;
    });
    for (const { handle, listeners } of moved) listeners.notify(handle.value);
    store.applies.notify(changesBetween(before, after));
  }

  const store: Store = {
    project,
    environment,
    saved,
    overrides,
    frames,
    log,
    logger,
    applied: preview(),
    applies: createListeners('an apply', log),
    handleOf,
    hasHandle: (name) => slots.has(name),
    start() {
      frames.flush();
      started = true;
      logNews(undefined, store.applied, logger, log);
    },
  };
  return store;
}
