import { resolve, type Override, type Resolution } from '../cascade/resolve.ts';
import type { Situation } from '../cascade/selection.ts';
import type { Config } from '../config/compile.ts';
import { tierDefaults } from '../cvars/built-in.ts';
import type { CvarValue } from '../cvars/declare.ts';
import type { Change } from '../protocol.ts';
import type { TierInfo } from './api.ts';

/** The inputs of one apply, and all that came of them. Never changed afterwards. */
export interface Applied extends Resolution {
  config: Config;
  situation: Situation;
  overrides: Override[];
  /** The `restart` cvars, at the values that the game started with. */
  held: Map<string, CvarValue | undefined>;
}

/** What the game reads. */
export const valueIn = ({ held, stacks }: Applied, name: string): CvarValue | undefined =>
  held.get(name) ?? stacks.get(name)?.[0]?.value;

/** `running` is the apply before, once the game may have read it. */
export function compute(config: Config, situation: Situation, overrides: Override[], running?: Applied): Applied {
  const resolution = resolve(config, situation, overrides);
  const held: Applied['held'] = new Map();
  for (const { name, declaration } of config.catalog.values()) {
    if (declaration?.restart) held.set(name, running?.held.get(name) ?? resolution.stacks.get(name)![0]!.value);
  }
  return { ...resolution, config, situation, overrides, held };
}

export function changesBetween(before: Applied, after: Applied): Change[] {
  const changes: Change[] = [];
  const names =
    before.config === after.config ? after.stacks.keys() : new Set([...after.stacks.keys(), ...before.stacks.keys()]);
  for (const name of names) {
    const from = valueIn(before, name);
    const to = valueIn(after, name);
    if (from !== to) changes.push({ name, from, to, cause: after.stacks.get(name)?.[0] });
  }
  return changes;
}

export function tierInfo({ tier, selection }: Applied): TierInfo {
  const { own, profile, handheld } = selection;
  return { ...own, tier, own: own.tier, profile, defaults: tierDefaults(tier, handheld) };
}
