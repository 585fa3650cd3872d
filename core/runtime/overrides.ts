import { scalesWithTier, type Override } from '../cascade/index.ts';
import { findCvar, requireCvar, RUNTIME_LAYERS, type RuntimeLayer } from '../config/index.ts';
import { keyOf, parseValue, QUALITY_TIER, type CvarValue, type KnownCvar } from '../cvars/index.ts';
import type { Emulation } from '../protocol/index.ts';
import { choicesFrom, type Choice, type Choices } from './choices.ts';
import type { Environment } from './environment.ts';
import type { Log } from './log.ts';
import type { Project } from './project.ts';
import type { SavedSettings } from './saved-settings.ts';

/** Values to write by name; `null` unsets. */
export type Writes = Record<string, CvarValue | null>;

interface Surroundings {
  project: Project;
  environment: Environment;
  changed(this: void): void;
  saved: SavedSettings;
  url: Choices;
  development: boolean;
  log: Log;
}

export interface Overrides {
  /** Writes all of the values or, throwing the reason, none. */
  write(this: void, layer: RuntimeLayer, values: Writes, details?: Pick<Choice, 'reason' | 'sticky'>): void;
  /** Unsets the cvars of a layer that pass the test, except those that this build does not know. */
  clear(this: void, layer: RuntimeLayer, test?: (name: string) => boolean): void;
  /** What is in force. */
  list(): Override[];
  /**
   * For an apply. If the tier has moved, drops the `code` entries from before the pick that scale with it and are not
   * sticky. Says whether there were any to look at.
   */
  dropOutdated(tierMoved: boolean): boolean;
}

const TIER_KEY = keyOf(QUALITY_TIER);

/** Why a layer may not write a cvar, or nothing if it may. */
export function whyRefused(
  { name, declaration }: KnownCvar,
  layer: RuntimeLayer,
  development: boolean,
): string | undefined {
  if (declaration?.readOnly) return `${name} is read-only.`;
  if (declaration?.cheat && layer !== 'code' && !development) {
    return `${name} is a cheat, and the game is not in development.`;
  }
  if (!declaration?.player && (layer === 'player' || (layer === 'url' && !development))) {
    return `${name} is not a player setting.`;
  }
  return undefined;
}

/** The run-time layers, and who may write what to them. */
export function createOverrides({
  project,
  environment,
  saved,
  url,
  development,
  log,
  changed,
}: Surroundings): Overrides {
  const real: Record<RuntimeLayer, Choices> = {
    auto: new Map(),
    player: saved.choices,
    url,
    code: new Map(),
    console: new Map(),
    measure: new Map(),
  };
  const emulated = new WeakMap<Emulation, typeof real>();
  function layers(): typeof real {
    const { emulation } = environment;
    if (emulation && !emulated.has(emulation)) {
      const { auto, player, url: link } = emulation;
      emulated.set(emulation, {
        ...real,
        auto: choicesFrom(auto),
        player: choicesFrom(player),
        url: link ? choicesFrom(link) : url,
      });
    }
    return emulation ? emulated.get(emulation)! : real;
  }
  // The governor's entries describe the real device, whatever is being emulated.
  const writable = (layer: RuntimeLayer): Choices => (layer === 'auto' ? real : layers())[layer];
  const complained = new WeakSet<Choice>();
  let outdated = new Set<string>();

  function write(layer: RuntimeLayer, values: Writes, details?: Pick<Choice, 'reason' | 'sticky'>): void {
    const checked = Object.entries(values).map(([name, written]): [string, Choice?] => {
      const known = requireCvar(project.config.catalog, name);
      const { value, error } = written === null ? {} : parseValue(known, written);
      const refused = whyRefused(known, layer, development) ?? error;
      if (refused && written !== null) throw new Error(refused);
      return value === undefined ? [keyOf(name)] : [keyOf(name), { name: known.name, value, ...details }];
    });

    const choices = writable(layer);
    for (const [key, choice] of checked) {
      if (layer === 'code') outdated.delete(key);
      if (key === TIER_KEY && layer !== 'auto') {
        outdated = new Set([...real.code].flatMap(([other, { sticky }]) => (sticky || other === key ? [] : other)));
      }
      const before = choices.get(key);
      if (choice) choices.set(key, choice);
      else choices.delete(key);
      // A game that sets the same value every frame should not pay for a resolve every frame.
      if (layer !== 'code' || before?.value !== choice?.value || key === TIER_KEY) changed();
    }
    if (choices === saved.choices && checked.length) saved.save(checked.map(([key]) => key));
  }

  /** Saved settings, links and reports come unchecked, and a new config can outdate any entry. */
  function isAdmitted(layer: RuntimeLayer, choice: Choice): boolean {
    const known = findCvar(project.config.catalog, choice.name);
    if (!known) return false;
    const refused = whyRefused(known, layer, development) ?? parseValue(known, choice.value).error;
    if (refused && !complained.has(choice)) log('warn', `Ignoring a ${layer} entry: ${refused}`);
    if (refused) complained.add(choice);
    return !refused;
  }

  return {
    write,
    clear(layer, test = () => true) {
      const names = [...writable(layer).values()].map(({ name }) => name);
      const known = names.filter((name) => findCvar(project.config.catalog, name) && test(name));
      write(layer, Object.fromEntries(known.map((name) => [name, null])));
    },
    list() {
      const current = layers();
      const overrides = RUNTIME_LAYERS.flatMap((layer) =>
        [...current[layer].values()]
          .filter((choice) => isAdmitted(layer, choice))
          .map(({ name, value, reason }) => ({ layer, name, value, reason })),
      );
      // A tier that anyone picks stops Auto, even if it is the device's own.
      const picked = overrides.some(({ layer, name }) => layer !== 'auto' && keyOf(name) === TIER_KEY);
      return picked ? overrides.filter(({ layer }) => layer !== 'auto') : overrides;
    },
    dropOutdated(tierMoved) {
      const keys = tierMoved ? [...outdated] : [];
      outdated.clear();
      if (!keys.length) return false;
      for (const key of keys.filter(scalesWithTier(project.config))) real.code.delete(key);
      return true;
    },
  };
}
