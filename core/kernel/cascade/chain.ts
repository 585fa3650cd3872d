import type { Complain, Place, Profile } from '../config/index.ts';
import { is4K, type DeviceFacts } from '../device/index.ts';

export const MAX_CHAIN = 256;

/**
 * Appends a profile to a chain, after those of its ancestors that are not there yet.
 * A cycle is cut where it closes and an overlong chain where it overflows, so a running game can go on.
 */
export function extendChain(chain: Set<Profile>, leaf: Profile, complain: Complain): void {
  const path = new Set<Profile>();
  const visit = (profile: Profile, cause: Place): boolean => {
    if (chain.has(profile)) return true;
    if (path.has(profile)) {
      const names = [...path, profile].map(({ name }) => name);
      complain(cause, 'cycle', `A cycle of profiles: ${names.slice(names.indexOf(profile.name)).join(' → ')}.`);
      return true;
    }
    if (chain.size + path.size >= MAX_CHAIN) {
      complain(cause, 'limit', `A chain of profiles is over the limit of ${MAX_CHAIN}.`);
      return false;
    }
    path.add(profile);
    const whole = profile.parents.every((parent) => visit(parent.profile, parent.place ?? cause));
    path.delete(profile);
    chain.add(profile);
    return whole;
  };
  // Stock profiles have no faults, so a faulty one always has a file and a line.
  visit(leaf, leaf.place!);
}

/** The active variant suffixes, weak to strong: counting in binary gives the order, with the display as the low bit. */
export function activeSuffixes({ display, power }: DeviceFacts, state?: string): string[] {
  const parts = [
    display && is4K(display) && '_4K',
    power && (power === 'docked' ? '_Docked' : '_Battery'),
    state && `+${state}`,
  ];
  let suffixes = [''];
  for (const part of parts) if (part) suffixes = [...suffixes, ...suffixes.map((suffix) => suffix + part)];
  return suffixes.slice(1);
}
