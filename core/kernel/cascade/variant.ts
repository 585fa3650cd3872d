// A variant is named <Profile>[_4K][_Docked|_Battery][+State].
import { findProfile, type Config } from '../config/index.ts';
import { keyOf } from '../cvars/index.ts';
import { mergeFacts, type Display, type Power } from '../device/index.ts';
import type { Situation } from './selection.ts';

const SUFFIXES = /(_4K)?(?:_(Docked|Battery))?(?:\+([^+]*))?$/i;

/** The display that a `_4K` variant is tried on. */
export const DISPLAY_4K: Display = { width: 3840, height: 2160, pixelRatio: 2 };

/** The name that is left without the display, power and state suffixes. */
export const plainName = (name: string): string => name.replace(SUFFIXES, '');

/** Such as `Desktop_High_4K`, whether or not it has a section, unless a rule picks that by name. */
export function isVariant({ profiles, rules }: Config, name: string): boolean {
  const isPicked = rules.some(({ profile }) => keyOf(profile.name) === keyOf(name));
  return !isPicked && plainName(name) !== name && !!findProfile(profiles, plainName(name));
}

/** A variant has no parents of its own. Given as the profile, it means its plain profile in the situation that it names. */
export function expandVariant(config: Config, situation: Situation): Situation {
  const { device, profile } = situation;
  if (profile === undefined || !isVariant(config, profile)) return situation;
  const [, is4K, power, state = situation.state] = SUFFIXES.exec(profile)!;
  const facts = { display: is4K ? DISPLAY_4K : undefined, power: power?.toLowerCase() as Power | undefined };
  return { ...situation, device: mergeFacts(device, facts), profile: plainName(profile), state };
}
