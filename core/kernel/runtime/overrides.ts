import { scalesWithTier, type Override } from '../cascade/index.ts';
import { findCvar, requireCvar, RUNTIME_LAYERS, type RuntimeLayer } from '../config/index.ts';
import { keyOf, parseValue, QUALITY_TIER, type CvarValue, type KnownCvar } from '../cvars/index.ts';
import { choicesFrom, type Choice, type Choices } from './choices.ts';
import type { Environment } from './environment.ts';
import type { Log } from './log.ts';
import type { Project } from './project.ts';
import type { Emulation } from './requests.ts';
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
  /** Unsets the entries of a layer that pass the test, even those of cvars that are yet to be declared. */
  clear(this: void, layer: RuntimeLayer, test?: (name: string) => boolean): void;
  /** As `clear`, for a tool: it takes no other entry along, and what the player had saved can be recalled. */
  withdraw(layer: RuntimeLayer, test: (name: string) => boolean): void;
  /** The saved choices that tools have withdrawn, and that the player has not made anew. */
  forgotten(): Choice[];
  /** Saves them again. */
  recall(): void;
  /** Runs a change to the player's choices. Returns the names of those that it erased or replaced, and how to undo it. */
  undoably(this: void, change: () => void): { lost: string[]; undo(this: void): void };
  /** The console's own entries, which an emulation's may be standing in for. */
  typed(): Iterable<Choice>;
  /** What is in force. */
  list(): Override[];
  /**
   * For an apply. If a pick has moved the tier, retires the `code` entries from before it that scale with it and are not
   * sticky: for good or, if the pick is an experiment, while it stands. Says whether there were any to look at.
   */
  retireOutdated(tierMoved: boolean): boolean;
}

type Layers = Record<RuntimeLayer, Choices>;
/** An entry's key, and what to put there. */
type Edit = [key: string, choice?: Choice];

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
  const real: Layers = {
    auto: new Map(),
    player: saved.choices,
    url,
    code: new Map(),
    console: new Map(),
    measure: new Map(),
  };
  const emulated = new WeakMap<Emulation, Layers>();
  const complained = new WeakSet<Choice>();
  const forgotten: Choices = new Map();
  /** The `code` entries from before a pick that is yet to be applied, each with the layer that holds the pick. */
  const outdated = new Map<Choice, Choices>();
  /** Those that an experiment's pick is keeping out of force. */
  const setAside = new Map<Choice, Choices>();

  function standIns(emulation: Emulation): Layers {
    const standIn = (layer: 'url' | 'code' | 'console'): Choices =>
      emulation[layer] ? choicesFrom(emulation[layer]) : real[layer];
    const code = standIn('code');
    // Removing the game's own entry on a cheat changes its value, so it needs the same right as a write.
    for (const [key, choice] of real.code) {
      const known = findCvar(project.config.catalog, key);
      if (known && whyRefused(known, 'console', development)) code.set(key, choice);
    }
    const [auto, player] = [choicesFrom(emulation.auto), choicesFrom(emulation.player)];
    return { ...real, auto, player, url: standIn('url'), code, console: standIn('console') };
  }

  function layers(): Layers {
    const { emulation } = environment;
    if (emulation && !emulated.has(emulation)) emulated.set(emulation, standIns(emulation));
    return emulation ? emulated.get(emulation)! : real;
  }

  /** The governor describes the real device, and what the game and the console write outlasts an emulation. */
  function targetsOf(layer: RuntimeLayer): Choices[] {
    if (layer === 'auto') return [real.auto];
    return layer === 'code' || layer === 'console' ? [layers()[layer], real[layer]] : [layers()[layer]];
  }

  function edit(targets: Choices[], edits: Edit[]): void {
    for (const choices of new Set(targets)) {
      for (const [key, choice] of edits) {
        const before = choices.get(key);
        if (choice) choices.set(key, choice);
        else choices.delete(key);
        // A game that sets the same value every frame should not pay for a resolve every frame.
        const isSame = before?.value === choice?.value && !setAside.has(before!) && key !== TIER_KEY;
        if (!isSame || !targets.includes(real.code)) changed();
      }
      if (choices === saved.choices && edits.length) saved.save(edits.map(([key]) => key));
    }
  }

  function choose(layer: RuntimeLayer, edits: Edit[]): void {
    const targets = targetsOf(layer);
    if (layer !== 'auto' && edits.some(([key]) => key === TIER_KEY)) {
      const holder = layer === 'code' ? real.code : targets[0]!;
      for (const choice of layers().code.values()) if (!choice.sticky) outdated.set(choice, holder);
    }
    if (targets[0] === saved.choices) for (const [key] of edits) forgotten.delete(key);
    edit(targets, edits);
  }

  function removals(layer: RuntimeLayer, test: (name: string) => boolean): Edit[] {
    if (layer === 'player') saved.load();
    return targetsOf(layer).flatMap((choices) =>
      [...choices].flatMap(([key, { name }]): Edit[] => (test(name) ? [[key]] : [])),
    );
  }

  /** Saved settings, links and reports come unchecked, and a new config can outdate any entry. */
  function isAdmitted(layer: RuntimeLayer, choice: Choice): boolean {
    const known = findCvar(project.config.catalog, choice.name);
    if (!known) return false;
    // A `code` entry that came in a device report has only the console's rights.
    const writer = layer === 'code' && real.code.get(keyOf(choice.name)) !== choice ? 'console' : layer;
    const refused = whyRefused(known, writer, development) ?? parseValue(known, choice.value, layer === 'player').error;
    if (refused && !complained.has(choice)) log('warn', `Ignoring a ${layer} entry: ${refused}`);
    if (refused) complained.add(choice);
    return !refused;
  }

  return {
    write(layer, values, details) {
      const edits = Object.entries(values).map(([name, written]): Edit => {
        const known = requireCvar(project.config.catalog, name);
        const { value, error } = written === null ? {} : parseValue(known, written);
        const refused = whyRefused(known, layer, development) ?? error;
        if (refused && written !== null) throw new Error(refused);
        return value === undefined ? [keyOf(name)] : [keyOf(name), { name: known.name, value, ...details }];
      });
      choose(layer, edits);
    },
    clear: (layer, test = () => true) => choose(layer, removals(layer, test)),
    withdraw(layer, test) {
      const targets = targetsOf(layer);
      const edits = removals(layer, test);
      if (targets[0] === saved.choices) for (const [key] of edits) forgotten.set(key, saved.choices.get(key)!);
      edit(targets, edits);
    },
    forgotten: () => [...forgotten].flatMap(([key, choice]) => (saved.choices.has(key) ? [] : choice)),
    recall() {
      edit(
        [saved.choices],
        [...forgotten].filter(([key]) => !saved.choices.has(key)),
      );
      forgotten.clear();
    },
    undoably(change) {
      saved.load();
      const choices = layers().player;
      const before = new Map(choices);
      change();
      const lost = [...before].filter(([key, { value }]) => choices.get(key)?.value !== value);
      const tier: Edit = [TIER_KEY, before.get(TIER_KEY)];
      return {
        lost: lost.map(([, { name }]) => name),
        // What the player has chosen since then stands.
        undo: () => edit([choices], [tier, ...lost.filter(([key]) => !choices.has(key))]),
      };
    },
    typed: () => real.console.values(),
    list() {
      const current = layers();
      for (const [choice, holder] of setAside) {
        if (!holder.has(TIER_KEY) || !Object.values(current).includes(holder)) setAside.delete(choice);
      }
      const overrides = RUNTIME_LAYERS.flatMap((layer) =>
        [...current[layer].values()]
          .filter((choice) => !setAside.has(choice) && isAdmitted(layer, choice))
          .map(({ name, value, reason }) => ({
            layer,
            name: findCvar(project.config.catalog, name)!.name,
            value,
            reason,
          })),
      );
      // A tier that anyone picks stops Auto, even if it is the device's own.
      const picked = overrides.some(({ layer, name }) => layer !== 'auto' && name === QUALITY_TIER);
      return picked ? overrides.filter(({ layer }) => layer !== 'auto') : overrides;
    },
    retireOutdated(tierMoved) {
      const due = tierMoved ? [...outdated] : [];
      outdated.clear();
      if (!due.length) return false;
      const scales = scalesWithTier(project.config);
      for (const [choice, holder] of due.filter(([{ name }]) => scales(name))) {
        const key = keyOf(choice.name);
        if (holder !== real.player && holder !== real.code) setAside.set(choice, holder);
        else for (const code of targetsOf('code')) if (code.get(key) === choice) code.delete(key);
      }
      return true;
    },
  };
}
