import { resolve, type Override, type Resolution } from '../cascade/resolve.ts';
import { findCvar } from '../config/catalog.ts';
import type { Config } from '../config/compile.ts';
import { outranks } from '../config/entry.ts';
import { membersOf } from '../config/groups.ts';
import { isPercentage, QUALITY_TIER, SCREEN_PERCENTAGE } from '../cvars/built-in.ts';
import type { CvarValue } from '../cvars/declare.ts';
import type { DeviceFacts } from '../device/facts.ts';
import type { GameLink } from '../protocol.ts';
import { refusal } from '../runtime/access.ts';
import { fitScene } from '../runtime/scene-size.ts';
import { configOf } from '../tools/config-of.ts';
import type { Bounds } from './api.ts';
import { laddersOf, valueAt } from './ladders.ts';
import type { Knob, Setting } from './policy/knob.ts';

export type Values = Record<string, CvarValue>;

/** What Auto may move in a game as it stands, and how. */
export interface Controls {
  knobs: Knob[];
  /** The entries of the `auto` layer that bring a setting about, and move nothing else. */
  entriesFor(setting: Setting): Values;
}

const valueOf = ({ stacks }: Resolution, name: string): CvarValue | undefined => stacks.get(name)![0]?.value;

/** The `restart` cvars, and the members of each group that the player, a link or the console chose. */
function untouchables({ catalog, groups }: Config, { stacks }: Resolution): Set<string> {
  const names = new Set([...catalog.values()].flatMap(({ name, declaration }) => (declaration?.restart ? name : [])));
  for (const group of groups.values()) {
    const stack = stacks.get(group.name)!;
    if (!stack.some(({ layer }) => outranks(layer, 'auto') && layer !== 'code')) continue;
    for (const member of membersOf(group)) names.add(member);
    if (isPercentage(group.name, stack[0]!.value as number)) names.add(SCREEN_PERCENTAGE);
  }
  return names;
}

/** Frame times do not show that memory is running out, until the tab is killed. */
const isShortOfMemory = ({ handheld, memory, deviceMemory }: DeviceFacts): boolean =>
  !!handheld && (memory ?? deviceMemory ?? Infinity) < 6.5;

function megapixels(link: GameLink, resolution: Resolution, { display }: DeviceFacts): number {
  const { displayWidth = display?.width ?? 1920, displayHeight = display?.height ?? 1080 } = link.sceneSize() ?? {};
  const ratio = display?.pixelRatio ?? 1;
  const { width, height } = fitScene(
    { clientWidth: displayWidth / ratio, clientHeight: displayHeight / ratio },
    (name) => (name === SCREEN_PERCENTAGE ? 100 : (valueOf(resolution, name) as number)),
    display,
  );
  return (width * height) / 1e6;
}

export function controlsOf(link: GameLink, bounds: Bounds): Controls {
  const setup = link.setup();
  const config = configOf(setup);
  const { situation, overrides } = link.snapshot();
  const others = overrides.filter(({ layer }) => layer !== 'auto');
  const resolveWith = (values: Values): Resolution =>
    resolve(config, situation, [
      ...Object.entries(values).map(([name, value]): Override => ({ layer: 'auto', name, value })),
      ...others,
    ]);
  const beneath = resolveWith({});
  const knobs = laddersOf(config.groups.values(), beneath, bounds);
  const mayWrite = (name: string): boolean =>
    !outranks(beneath.stacks.get(name)![0]!.layer, 'auto') &&
    !refusal(findCvar(config.catalog, name)!, 'auto', setup.development);

  function entriesFor(setting: Setting): Values {
    const values: Values = {};
    knobs.forEach((knob, index) => {
      if (setting[index] !== knob.base) values[knob.name] = valueAt(knob, setting[index]!);
    });
    // A tier moves every group and a group may move the percentage, so whatever is to stay has to be held.
    const hold = (names: Iterable<string>): void => {
      const moved = resolveWith(values);
      for (const name of names) {
        const own = valueOf(beneath, name)!;
        if (valueOf(moved, name) !== own && mayWrite(name)) values[name] ??= own;
      }
    };
    hold(config.groups.keys());
    hold([SCREEN_PERCENTAGE]);
    const raisesTier = knobs.some(({ name, base }, index) => name === QUALITY_TIER && setting[index]! > base);
    if (raisesTier && isShortOfMemory(situation.device)) hold(['r.MaxTextureSize']);
    return values;
  }

  const movable = new Set(knobs.map(({ name }) => name).filter(mayWrite));
  const guarded = [...untouchables(config, beneath)];
  /** Every value that Auto could uncover in the guarded cvars, so that steps which are safe alone are safe together. */
  const exposure = ({ stacks }: Resolution): string =>
    JSON.stringify(
      guarded.map((name) => {
        const stack = stacks.get(name)!;
        const fixed = stack.findIndex(({ layer, via }) => layer !== 'auto' && !movable.has(via!));
        return [...new Set(stack.slice(0, fixed + 1 || undefined).map(({ value }) => value))];
      }),
    );

  const bases = knobs.map(({ base }) => base);
  knobs.forEach((knob, index) => {
    const at = (position: number): Resolution => resolveWith(entriesFor(bases.with(index, position)));
    const isAllowed = (position: number): boolean => {
      if (!movable.has(knob.name)) return false;
      const moved = at(position);
      return valueOf(moved, knob.name) === valueAt(knob, position) && exposure(moved) === exposure(beneath);
    };
    let [min, max] = [knob.base, knob.base];
    while (min > knob.min && isAllowed(min - 1)) min--;
    while (max < knob.max && isAllowed(max + 1)) max++;
    Object.assign(knob, { min, max });
    if (knob.name === QUALITY_TIER)
      knob.pixels = knob.values.map((_, tier) => megapixels(link, at(tier), situation.device));
  });
  return { knobs, entriesFor };
}
