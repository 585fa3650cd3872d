import { isGroupName, requireCvar } from '../kernel/config/index.ts';
import {
  parseValue,
  QUALITY_TIER,
  SCREEN_PERCENTAGE,
  TIERS,
  type CvarValue,
  type Tier,
} from '../kernel/cvars/index.ts';
import type { Runtime } from '../kernel/runtime/index.ts';
import type { Bounds, Range } from './api.ts';

/** The bounds under the cvars' own names and in their own types. A mistake is in the game's code, so it throws. */
export function checkBounds(runtime: Runtime, bounds: Bounds): Bounds {
  const { catalog } = runtime.config();
  const entries = Object.entries(bounds) as [string, Range<CvarValue> | undefined][];
  const checked = entries.map(([written, range]) => {
    const known = requireCvar(catalog, written);
    const { name } = known;
    if (!isGroupName(name) && name !== SCREEN_PERCENTAGE && name !== QUALITY_TIER) {
      throw new Error(`Auto moves only ${SCREEN_PERCENTAGE}, ${QUALITY_TIER} and groups, so ${name} takes no bounds.`);
    }
    if (!range) return [name, range];
    const [min, max] = [range.min, range.max].map((end) => {
      const { value, error } = end === undefined ? {} : parseValue(known, end);
      if (error) throw new Error(error);
      return value;
    });
    const rank = (value?: CvarValue): number =>
      typeof value === 'string' ? TIERS.indexOf(value as Tier) : Number(value);
    if (rank(min) > rank(max)) throw new Error(`The bounds of ${name} run backwards, from ${min} to ${max}.`);
    return [name, { min, max }];
  });
  return Object.fromEntries(checked) as Bounds;
}
