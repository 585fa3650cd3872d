import { scalesWithTier } from '../../kernel/cascade/index.ts';
import {
  choosesLevels,
  findCvar,
  isGroupName,
  levelValues,
  membersOf,
  outranks,
  valueInUse,
  type Entry,
  type Group,
} from '../../kernel/config/index.ts';
import {
  keyOf,
  LEVEL_NAMES,
  levelLabel,
  QUALITY_TIER,
  RESOLUTION_QUALITY,
  SCREEN_PERCENTAGE,
  TIERS,
  type CvarValue,
  type Declaration,
  type Declarations,
  type Tier,
} from '../../kernel/cvars/index.ts';
import { fitScene, whyRefused, type Runtime, type Scalability } from '../../kernel/runtime/index.ts';

export interface MenuItem {
  name: string;
  declaration: Declaration;
  /** Missing for numbers and text, whose limits are in the declaration. */
  options?: { value: CvarValue; label: string }[];
  current: CvarValue;
  /** What the player chose, if anything. */
  chosen?: CvarValue;
  /** The entry that a choice here could not beat. */
  lockedBy?: Entry;
  /** `current` takes effect only after a restart. */
  needsRestart: boolean;
  /** Saves the player's choice or, without a value, takes it back. On the tier it is `setTier`, and can be undone. */
  choose(this: void, value?: CvarValue): void;
}

/** What the player is really getting, whatever the tier says. */
export interface InForce {
  /** The lowest and the highest level of any group but the resolution's. Missing if there is no such group. */
  levels?: { lowest: number; highest: number };
  /** `r.ScreenPercentage`. */
  percentage: number;
  /** The limit on the scene's size, if Auto has moved it from the tier's. */
  megapixels?: number;
  /** The scene's width, in percent of what the tier's own limits give at 100%. It takes in both of the above. */
  resolution: number;
  /** All of that in English, such as `Low to Medium, 85% resolution`. */
  summary: string;
}

export interface Menu {
  inForce: InForce;
  /** `custom`: the player has changed something that a tier sets. */
  tier: MenuItem & { own: Tier; custom: boolean };
  /**
   * `pinned`: the entries that hold members of the group, whichever level is chosen. `hasEffect`: its levels differ in
   * something that this game uses.
   */
  groups: (MenuItem & { pinned: Entry[]; hasEffect: boolean })[];
  /** The `player` cvars, but for any that is read-only or, outside development, a cheat. */
  cvars: MenuItem[];
  /** Takes back every choice, but for those beneath a lock, which the player cannot see. */
  resetAll(this: void): void;
  /** Gives back what `resetAll` or a choice of tier last erased. Missing when there is nothing to give back. */
  undo?(this: void): void;
}

const undos = new WeakMap<Runtime, () => void>();

/** Runs a change, and keeps how to undo it if it has erased a choice that counts. */
function erase(runtime: Runtime, change: () => void, counts: (name: string) => boolean): void {
  const { lost, undo } = runtime.overrides.undoably(change);
  if (lost.some(counts)) undos.set(runtime, () => (undos.delete(runtime), undo()));
}

function optionsOf({ type, values }: Declaration): MenuItem['options'] {
  if (type === 'bool') return [false, true].map((value) => ({ value, label: value ? 'On' : 'Off' }));
  return values?.map((value) => ({ value, label: value }));
}

type StackOf = (name: string) => Entry[];

/** A limit that Auto has lowered takes away only as much as the game's canvas was over it. */
function resolutionOf(runtime: Runtime, stackOf: StackOf): number {
  if (!runtime.uses(SCREEN_PERCENTAGE)) return 100;
  const { display } = runtime.snapshot().situation.device;
  const { width = 1920, height = 1080 } = display ?? {};
  const widthWith = (valueOf: (name: string) => number): number =>
    (runtime.sceneSizeWith(valueOf) ?? fitScene({ clientWidth: width, clientHeight: height }, valueOf, display, true))
      .width;
  const limitOf = (name: string): number => stackOf(name).find(({ layer }) => layer !== 'auto')!.value as number;
  const full = widthWith((name) => (name === SCREEN_PERCENTAGE ? 100 : limitOf(name)));
  return Math.round((100 * widthWith((name) => stackOf(name)[0]!.value as number)) / full);
}

function inForceOf(runtime: Runtime, groups: MenuItem[], stackOf: StackOf): InForce {
  const all = groups.flatMap(({ name, current }) => (name === RESOLUTION_QUALITY ? [] : (current as number)));
  const levels = all.length ? { lowest: Math.min(...all), highest: Math.max(...all) } : undefined;
  const percentage = stackOf(SCREEN_PERCENTAGE)[0]!.value as number;
  const limit = stackOf('r.MaxMegapixels')[0]!;
  const megapixels = (limit.layer === 'auto' && (limit.value as number)) || undefined;
  const range = levels && [...new Set([levels.lowest, levels.highest])].map((level) => levelLabel(level)).join(' to ');
  const resolution = resolutionOf(runtime, stackOf);
  const summary = `${range ? `${range}, ` : ''}${resolution}% resolution`;
  return { levels, percentage, megapixels, resolution, summary };
}

/** All that a settings screen needs, as of the last apply. Draw it again from `quality.onApply`. */
export function settingsMenu<D extends Declarations>({ runtime, player, setTier }: Scalability<D>): Menu {
  const setup = runtime.setup();
  const config = runtime.config();
  const snapshot = runtime.snapshot();
  const { selection, overrides } = snapshot;
  const states = new Map(snapshot.cvars.map((state) => [state.name, state]));

  function awaitsRestart(name: string): boolean {
    const { stack, value } = states.get(name)!;
    return (stack.length > 0 && stack[0]!.value !== value) || runtime.limits.awaitsRestart(name);
  }

  function item(name: string): MenuItem {
    const declaration = findCvar(config.catalog, name)!.declaration!;
    const { stack } = states.get(name)!;
    const top = stack[0]!;
    return {
      name,
      declaration,
      options: optionsOf(declaration),
      current: top.value,
      chosen: stack.find(({ layer, via }) => layer === 'player' && !via)?.value,
      lockedBy: outranks(top.layer, 'player') ? top : undefined,
      needsRestart: awaitsRestart(name),
      // The name is known only at run time, where `set` checks it.
      choose: (choice) =>
        choice === undefined ? player.unset(name as never) : player.set(name as never, choice as never),
    };
  }

  function hasEffect({ name: group, levels }: Group): boolean {
    // A game may read the level itself.
    if (runtime.uses(group)) return true;
    const contents = [...levels.values()].map(({ entries }) =>
      entries
        .filter(({ name }) => runtime.uses(name))
        .map(({ name, value }) => `${name}=${value}`)
        .sort()
        .join('\n'),
    );
    return new Set(contents).size > 1;
  }

  function groupItem(group: Group): Menu['groups'][number] {
    const base = item(group.name);
    const holders = [...membersOf(group)].flatMap((member) => states.get(member)!.stack[0] ?? []);
    return {
      ...base,
      options: levelValues(group).map((value) => ({ value, label: levelLabel(value) })),
      current: valueInUse(group, base.current as number),
      hasEffect: hasEffect(group),
      needsRestart: [...membersOf(group)].some(awaitsRestart),
      pinned: holders.filter(({ layer }) => outranks(layer, 'scalability')),
    };
  }

  const scales = scalesWithTier(config);
  const playerCvars = [...config.catalog.values()].filter(
    (known) => !whyRefused(known, 'player', setup.development) && !choosesLevels(known.name),
  );
  const groups = [...config.groups.values()].filter(({ levels }) => levels.size).map(groupItem);
  const cvars = playerCvars.map(({ name }) => item(name));
  const tier: Menu['tier'] = {
    ...item(QUALITY_TIER),
    options: TIERS.map((value, level) => ({ value, label: LEVEL_NAMES[level]! })),
    choose: (picked) => erase(runtime, () => setTier(picked as Tier | undefined), isGroupName),
    needsRestart: [...states.keys()].filter(scales).some(awaitsRestart),
    own: selection.own.tier,
    custom: overrides.some(({ layer, name }) => layer === 'player' && scales(name)),
  };
  const locked = [tier, ...groups, ...cvars].flatMap(({ name, lockedBy }) => (lockedBy ? keyOf(name) : []));
  const isUnlocked = (name: string): boolean => !locked.includes(keyOf(name));
  return {
    inForce: inForceOf(runtime, groups, (name) => states.get(name)!.stack),
    tier,
    groups,
    cvars,
    resetAll: () => erase(runtime, () => runtime.overrides.clear('player', isUnlocked), isUnlocked),
    undo: undos.get(runtime),
  };
}
