// What Auto may move in a game as it stands, laid out as two ladders through the config: levels, and the scene's size.
import { isLoweredByVariant, resolve, type Resolution, type Situation } from '../kernel/cascade/index.ts';
import {
  findCvar,
  levelInUse,
  levelValues,
  membersOf,
  outranks,
  valueInUse,
  type Config,
  type Entry,
  type Group,
} from '../kernel/config/index.ts';
import {
  isPercentage,
  parseValue,
  QUALITY_TIER,
  SCREEN_PERCENTAGE,
  tierDefaults,
  TIERS,
  type CvarValue,
  type TierDefaults,
} from '../kernel/cvars/index.ts';
import type { DeviceFacts } from '../kernel/device/index.ts';
import { fitScene, whyRefused, type CanvasSize, type Runtime } from '../kernel/runtime/index.ts';
import type { Bounds, Prices } from './api.ts';
import { isInformative, priceOf } from './prices.ts';
import { LADDER } from './tuning.ts';

export type Values = Record<string, CvarValue>;

/** The rungs, ascending, and the entries of the `auto` layer that bring one about. */
export interface Ladder {
  rungs: number[];
  valuesAt(rung: number): Values;
}

/** The game without Auto. */
export interface Anchor extends Resolution {
  config: Config;
  situation: Situation;
  /** What no move may change, even through a group: `restart` cvars, and the members of a group that was chosen. */
  guarded: Set<string>;
  mayWrite(this: void, name: string, value?: CvarValue): boolean;
  /** One of the tier's limits, if nothing but the tier sets it and Auto may move it. */
  mayMoveLimit(this: void, name: keyof TierDefaults): boolean;
}

const EPIC = TIERS.indexOf('epic');

const knownMembers = new WeakMap<Group, Set<string>>();

/** Cached, since the ladders are built again between two frames at each change of state. */
function membersIn(group: Group): Set<string> {
  if (!knownMembers.has(group)) knownMembers.set(group, membersOf(group));
  return knownMembers.get(group)!;
}

export const ownValue = ({ stacks }: Resolution, name: string): number => stacks.get(name)![0]!.value as number;

export function anchorOf(runtime: Runtime): Anchor {
  const config = runtime.config();
  const { situation, overrides } = runtime.snapshot();
  const others = overrides.filter(({ layer }) => layer !== 'auto');
  const resolution = resolve(config, situation, others);
  const top = (name: string): Entry => resolution.stacks.get(name)![0]!;

  const guarded = new Set<string>();
  const members = new Set<string>();
  for (const { name, declaration } of config.catalog.values()) if (declaration?.restart) guarded.add(name);
  for (const group of config.groups.values()) {
    const isChosen = others.some(({ name, layer }) => name === group.name && layer !== 'code');
    for (const member of membersIn(group)) (isChosen ? guarded : members).add(member);
    if (isChosen && isPercentage(group.name, ownValue(resolution, group.name))) guarded.add(SCREEN_PERCENTAGE);
  }

  function mayWrite(name: string, value = top(name).value): boolean {
    const known = findCvar(config.catalog, name)!;
    const isRefused = whyRefused(known, 'auto', runtime.setup().development) ?? parseValue(known, value).error;
    return !isRefused && !guarded.has(name) && !outranks(top(name).layer, 'auto');
  }
  const mayMoveLimit = (name: string): boolean => top(name).layer === 'tier' && !members.has(name) && mayWrite(name);
  return { ...resolution, config, situation, guarded, mayWrite, mayMoveLimit };
}

/** The limits of the tier that is some tiers from the config's, or of the last within the bounds. */
function limitsAt({ tier, selection }: Anchor, bounds: Bounds, offset: number): TierDefaults {
  const own = TIERS.indexOf(tier);
  const { min = 'low', max = 'epic' } = (bounds[QUALITY_TIER] ?? {}) || { min: tier, max: tier };
  const [lowest, highest] = [Math.min(own, TIERS.indexOf(min)), Math.max(own, TIERS.indexOf(max))];
  return tierDefaults(TIERS[Math.min(highest, Math.max(lowest, own + offset))]!, selection.handheld);
}

/** The config's level, and then those that a group can take in one direction, nearest first. */
function pathOf(anchor: Anchor, group: Group, bounds: Bounds, direction: number): number[] {
  const { name } = group;
  const own = valueInUse(group, ownValue(anchor, name));
  const range = bounds[name as `sg.${string}`] ?? {};
  const members = membersIn(group);
  const hasOthers = members.size > (members.has(SCREEN_PERCENTAGE) ? 1 : 0);
  // A group that sets only the percentage is left to the scale ladder.
  if (!range || !hasOthers || isPercentage(name, own) || !anchor.mayWrite(name)) return [own];
  if (direction > 0 && isLoweredByVariant(anchor.stacks.get(name)!, anchor.selection)) return [own];

  const { min = 0, max = EPIC } = range;
  const levels = levelValues(group).filter((level) =>
    direction > 0 ? level > own && level <= max : level < own && level >= min,
  );
  if (direction < 0) levels.reverse();
  const guardedAt = (level: number): string =>
    (group.levels.get(levelInUse(group, level))?.entries ?? [])
      .flatMap((entry) => (anchor.guarded.has(entry.name) ? `${entry.name}=${entry.value}` : []))
      .join();
  const blocked = anchor.guarded.size ? levels.findIndex((level) => guardedAt(level) !== guardedAt(own)) : -1;
  return [own, ...(blocked < 0 ? levels : levels.slice(0, blocked))];
}

interface Step {
  name: string;
  level: number;
  rung: number;
  /** How many tiers the limits on textures have moved by now. */
  tiers: number;
}

/**
 * Every step of one group by one level, in the order in which they are taken. The costliest go first on the way down and
 * last on the way up; where prices are equal or unknown, the groups take turns.
 */
function stepsOf(anchor: Anchor, bounds: Bounds, prices: Prices | undefined, direction: number): Step[] {
  const paths = [...anchor.config.groups.values()]
    .map((group) => ({ name: group.name, path: pathOf(anchor, group, bounds, direction) }))
    .filter(({ path }) => path.length > 1);
  const steps = paths.flatMap(({ name, path }) => {
    const own = path.slice(1).map((level, turn) => {
      const price = priceOf(prices, name, path[turn]!, level) ?? 1 / paths.length;
      return { name, level, turn, price };
    });
    // A step that saves nothing is only worth taking on the way to one that does.
    while (direction < 0 && own.at(-1)?.price === 0) own.pop();
    // A group's steps keep their order, so each ranks as the costliest that it leads down to, or up from.
    return own.map((step, turn) => {
      const bound = direction < 0 ? own.slice(turn) : own.slice(0, turn + 1);
      return { ...step, rank: direction * Math.max(...bound.map(({ price }) => price)) };
    });
  });
  steps.sort((a, b) => a.rank - b.rank || a.turn - b.turn);
  let rung = 0;
  return steps.map(({ name, level, price }, index) => ({
    name,
    level,
    // Even a free step needs a rung of its own.
    rung: (rung += direction * Math.max(price, LADDER.leastPrice)),
    tiers: direction * Math.floor((index + 1) / paths.length),
  }));
}

/** Frame times do not show that memory is running out, until the tab is killed. */
const isShortOfMemory = ({ handheld, memory, deviceMemory }: DeviceFacts): boolean =>
  !!handheld && (memory ?? deviceMemory ?? Infinity) < LADDER.ampleGiB;

/** The limits on textures go along, by a tier for each level that every group has moved. */
export function levelLadder(anchor: Anchor, bounds: Bounds, prices?: Prices): Ladder {
  const known = prices && isInformative(prices) ? prices : undefined;
  const [down, up] = [-1, 1].map((direction) => stepsOf(anchor, bounds, known, direction));
  // A level may set the percentage, which is the other ladder's to move.
  const resizers = [...anchor.config.groups.values()].flatMap((group) =>
    membersIn(group).has(SCREEN_PERCENTAGE) ? group.name : [],
  );
  return {
    rungs: [...down!.map(({ rung }) => rung).reverse(), 0, ...up!.map(({ rung }) => rung)],
    valuesAt(rung) {
      const taken = (rung < 0 ? down! : up!).filter((step) => Math.abs(step.rung) <= Math.abs(rung));
      const values: Values = {};
      for (const { name, level } of taken) values[name] = level;
      const limits = limitsAt(anchor, bounds, taken.at(-1)?.tiers ?? 0);
      for (const name of ['r.MaxAnisotropy', 'r.MaxTextureSize'] as const) {
        const isRisky = name === 'r.MaxTextureSize' && rung > 0 && isShortOfMemory(anchor.situation.device);
        const moves = limits[name] !== ownValue(anchor, name) && anchor.mayMoveLimit(name) && !isRisky;
        if (moves && anchor.mayWrite(name, limits[name])) values[name] = limits[name];
      }
      if (resizers.some((name) => name in values) && anchor.mayWrite(SCREEN_PERCENTAGE)) {
        values[SCREEN_PERCENTAGE] = ownValue(anchor, SCREEN_PERCENTAGE);
      }
      return values;
    },
  };
}

/** The percentages that Auto may set, ascending. The config's is always one. */
function percentagesOf(anchor: Anchor, bounds: Bounds): number[] {
  const { value, layer, via = SCREEN_PERCENTAGE } = anchor.stacks.get(SCREEN_PERCENTAGE)![0]!;
  const own = value as number;
  const range = bounds[SCREEN_PERCENTAGE] ?? {};
  if (!range) return [own];
  // A percentage that the project sets for every device is an artistic choice, as for pixel art, so it is the most.
  const { min = LADDER.percentage.min, max = layer === 'project' ? own : LADDER.percentage.max } = range;
  const isLowered = [SCREEN_PERCENTAGE, via].some((name) =>
    isLoweredByVariant(anchor.stacks.get(name)!, anchor.selection),
  );
  const [low, high] = [Math.min(min, own), isLowered ? own : Math.max(max, own)];
  const all = new Set([low, own, high]);
  const { step } = LADDER.percentage;
  for (let one = step; one < high; one += step) if (one > low) all.add(one);
  return [...all].filter((one) => one === own || anchor.mayWrite(SCREEN_PERCENTAGE, one)).sort((a, b) => a - b);
}

export interface ScaleLadder extends Ladder {
  /** The scene's width at the config, in pixels. */
  ownWidth: number;
}

/** What the scene is sized for. `ownRatio` is the game's own pixel ratio, if that is not the display's. */
export interface Surface extends CanvasSize {
  ownRatio?: number;
}

/** The percentage first. Past either end of its range, the limits on pixels move toward those of the last tier. */
export function scaleLadder(anchor: Anchor, bounds: Bounds, canvas: Surface): ScaleLadder {
  const sizeWith = (values: Values): { width: number; height: number } =>
    fitScene(
      canvas,
      (name) => (values[name] as number | undefined) ?? ownValue(anchor, name),
      anchor.situation.device.display,
      false,
      canvas.ownRatio,
    );
  const full = sizeWith({ [SCREEN_PERCENTAGE]: 100 });
  const inUse = { 'r.MaxMegapixels': (full.width * full.height) / 1e6, 'r.MaxDPR': full.width / canvas.clientWidth };

  function limitsFor(factor: number): Values {
    const last = limitsAt(anchor, bounds, factor > 1 ? EPIC : -EPIC);
    const values: Values = {};
    for (const name of ['r.MaxMegapixels', 'r.MaxDPR'] as const) {
      // A limit of 0 is no limit.
      const [own, end] = [ownValue(anchor, name) || Infinity, last[name] || Infinity];
      const wanted = +(inUse[name] * factor ** (name === 'r.MaxDPR' ? 1 : 2)).toPrecision(3);
      const value = Math.min(Math.max(own, end), Math.max(Math.min(own, end), wanted));
      if (value !== own && anchor.mayMoveLimit(name) && anchor.mayWrite(name, value)) values[name] = value;
    }
    return values;
  }

  const ownWidth = sizeWith({}).width;
  const byRung = new Map<number, Values>([[1, {}]]);
  /** Returns whether the values give a new size. */
  function add(values: Values): boolean {
    const rung = sizeWith(values).width / ownWidth;
    return !byRung.has(rung) && !!byRung.set(rung, values);
  }
  const own = ownValue(anchor, SCREEN_PERCENTAGE);
  const percentages = percentagesOf(anchor, bounds).map((one): Values =>
    one === own ? {} : { [SCREEN_PERCENTAGE]: one },
  );
  percentages.forEach(add);
  // A chosen resolution must not be moved through the limits on pixels either.
  if (anchor.mayWrite(SCREEN_PERCENTAGE)) {
    for (let factor = LADDER.limitStep; add({ ...percentages.at(-1), ...limitsFor(factor) });)
      factor *= LADDER.limitStep;
    for (let factor = LADDER.limitStep; add({ ...percentages[0], ...limitsFor(1 / factor) });)
      factor *= LADDER.limitStep;
  }
  return { ownWidth, rungs: [...byRung.keys()].sort((a, b) => a - b), valuesAt: (rung) => byRung.get(rung)! };
}
