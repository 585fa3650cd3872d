import type { Entry } from '../../../core/kernel/config/index.ts';
import { isPercentage } from '../../../core/kernel/cvars/index.ts';
import type { GameState } from './game.ts';
import { levelSource } from './wording.ts';

export interface LevelInForce {
  /** Such as `sg.ShadowQuality`. */
  name: string;
  /** Such as `ShadowQuality@1`. */
  source: string;
  /** The entry that chose it. */
  entry: Entry;
}

/** Every group's level. The built-in resolution group counts only if it sets something. */
export function levelsInForce({ config, cvars }: Pick<GameState, 'config' | 'cvars'>): LevelInForce[] {
  return [...config.groups.values()].flatMap((group) => {
    const entry = cvars.get(group.name)?.stack[0];
    const level = Number(entry?.value);
    const counts = entry && (group.levels.size > 0 || isPercentage(group.name, level));
    return counts ? { name: group.name, source: levelSource(group, level), entry } : [];
  });
}
