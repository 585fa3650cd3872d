// The values that each setting can take, before anyone's choices narrow them.
import type { Resolution } from '../cascade/resolve.ts';
import type { Entry } from '../config/entry.ts';
import { levelInUse, levelValues, membersOf, valueInUse, type Group } from '../config/groups.ts';
import { isPercentage, QUALITY_TIER, SCREEN_PERCENTAGE, TIERS } from '../cvars/built-in.ts';
import type { CvarValue } from '../cvars/declare.ts';
import type { Bounds } from './api.ts';
import type { Knob } from './policy/knob.ts';

const PERCENTAGE_STEP = 5;
const EPIC = TIERS.indexOf('epic');
/** Apart from pixels, a tier only moves the limits on textures. */
const TIER_WEIGHT = 0.15;

/** The cvar's value at one of a knob's positions. */
export const valueAt = ({ name, values }: Knob, position: number): CvarValue =>
  name === QUALITY_TIER ? TIERS[values[position]!]! : values[position]!;

/** The value that the config gives is always in reach, whatever the bounds. */
function knobOf(name: string, steps: number[], own: number, min: number, max: number, weight: number): Knob {
  const values = [...new Set([...steps, own])].sort((a, b) => a - b);
  return {
    name,
    values,
    weight,
    base: values.indexOf(own),
    min: values.findIndex((value) => value >= Math.min(min, own)),
    max: values.findLastIndex((value) => value <= Math.max(max, own)),
  };
}

/** A boss fight or a battery that lowered a setting gets its way, as it does against a tier pick. */
function isLoweredByVariant(stack: Entry[], variants: string[]): boolean {
  const plain = stack.find(({ layer, source }) => layer !== 'profile' || !variants.includes(source))!;
  return stack[0]!.value < plain.value;
}

function groupKnob(group: Group, { stacks, selection }: Resolution, bounds: Bounds): Knob | undefined {
  const stack = stacks.get(group.name)!;
  const wanted = stack[0]!.value as number;
  // A group that only sets the percentage is dynamic resolution in coarser steps.
  const hasOwnMembers = [...membersOf(group)].some((member) => member !== SCREEN_PERCENTAGE);
  const range = bounds[group.name as `sg.${string}`] ?? {};
  if (!range || !hasOwnMembers || isPercentage(group.name, wanted)) return undefined;
  const levels = levelValues(group);
  const own = valueInUse(group, wanted);
  const { min = 0, max = EPIC } = range;
  const knob = knobOf(group.name, levels, own, min, isLoweredByVariant(stack, selection.variants) ? own : max, 1);
  const contents = knob.values.map((level) =>
    JSON.stringify(group.levels.get(levelInUse(group, level))?.entries, ['name', 'value']),
  );
  return { ...knob, free: [...contents.keys()].filter((position) => contents[position] === contents[position - 1]) };
}

function resolutionKnob({ stacks, selection }: Resolution, bounds: Bounds): Knob | undefined {
  const range = bounds[SCREEN_PERCENTAGE] ?? {};
  if (!range) return undefined;
  const stack = stacks.get(SCREEN_PERCENTAGE)!;
  const { value, layer, via } = stack[0]!;
  const own = value as number;
  const isLowered = [stack, stacks.get(via ?? SCREEN_PERCENTAGE)!].some((one) =>
    isLoweredByVariant(one, selection.variants),
  );
  // What the project sets for every device, such as the scale of pixel art, is no guess at this one's speed.
  const { min = 50, max = layer === 'project' ? own : 100 } = range;
  const [low, high] = [Math.min(min, own), isLowered ? own : Math.max(max, own)];
  const steps = [low, high];
  for (let step = PERCENTAGE_STEP * Math.ceil(low / PERCENTAGE_STEP); step < high; step += PERCENTAGE_STEP)
    steps.push(step);
  const knob = knobOf(SCREEN_PERCENTAGE, steps, own, low, high, 0);
  return { ...knob, pixels: knob.values.map((percentage) => (percentage / 100) ** 2) };
}

function tierKnob({ tier }: Resolution, bounds: Bounds): Knob | undefined {
  const range = bounds[QUALITY_TIER] ?? {};
  if (!range) return undefined;
  const { min = 'low', max = 'epic' } = range;
  const [own, lowest, highest] = [tier, min, max].map((one) => TIERS.indexOf(one));
  return knobOf(QUALITY_TIER, [...TIERS.keys()], own!, lowest!, highest!, TIER_WEIGHT);
}

/** `beneath` is the cascade without Auto. */
export const laddersOf = (groups: Iterable<Group>, beneath: Resolution, bounds: Bounds): Knob[] =>
  [
    resolutionKnob(beneath, bounds),
    tierKnob(beneath, bounds),
    ...[...groups].map((group) => groupKnob(group, beneath, bounds)),
  ].filter((knob) => !!knob);
