import { isGroupName, levelInUse, writerOf, type Entry, type Group } from '../../../core/kernel/config/index.ts';
import { headingOf, isPercentage, type CvarValue } from '../../../core/kernel/cvars/index.ts';

export const showValue = (value: CvarValue | undefined): string =>
  value === undefined ? 'not set' : value === '' ? '""' : String(value);

/** The section that serves a group's value, such as `ShadowQuality@1` or `ShadowQuality@Cine`. */
export function levelSource(group: Group, level: number): string {
  const section = isPercentage(group.name, level) ? undefined : group.levels.get(levelInUse(group, level));
  return section?.source ?? `${headingOf(group.name)}@${level}`;
}

/** Who gave a group its level, or the game its tier: `the device's tier, high`, `profile Mobile_Low`, `the player`. */
export function chooserOf({ name, layer, source, via }: Entry): string {
  if (layer === 'tier') return isGroupName(name) ? `the device's tier, ${source}` : 'the device';
  if (via !== undefined) return source;
  return writerOf(layer) ?? (layer === 'profile' ? `profile ${source}` : `the project's ${source}`);
}
