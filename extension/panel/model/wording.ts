import { isGroupName } from '../../../core/config/catalog.ts';
import type { Entry, Layer } from '../../../core/config/entry.ts';
import { levelInUse, type Group } from '../../../core/config/groups.ts';
import { isPercentage } from '../../../core/cvars/built-in.ts';
import type { CvarValue } from '../../../core/cvars/declare.ts';
import { describeEntry } from '../../../core/tools/describe.ts';

/** As the console has it: an entry with no source of its own is described by its layer alone. */
export const layerTitle = (layer: Layer): string => describeEntry({ name: '', value: '', layer, source: layer });

export const showValue = (value: CvarValue | undefined): string =>
  value === undefined ? 'not set' : value === '' ? '""' : String(value);

/** The section that serves a group's value, such as `ShadowQuality@1` or `ShadowQuality@Cine`. */
export function levelSource(group: Group, level: number): string {
  const section = isPercentage(group.name, level) ? undefined : group.levels.get(levelInUse(group, level));
  return section?.source ?? `${group.name.slice(3)}@${level}`;
}

const WRITERS: Partial<Record<Layer, string>> = {
  auto: 'Auto',
  player: 'the player',
  url: 'the link',
  code: "the game's code",
  console: 'the console',
};

/** Who gave a group its level, or the game its tier: `the device's tier, high`, `profile Mobile_Low`, `the player`. */
export function chooserOf({ name, layer, source, via }: Entry): string {
  if (layer === 'tier') return isGroupName(name) ? `the device's tier, ${source}` : 'the device';
  if (via !== undefined) return source;
  return WRITERS[layer] ?? (layer === 'profile' ? `profile ${source}` : `the project's ${source}`);
}
