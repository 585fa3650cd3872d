import { extendChain, MAX_CHAIN } from '../../kernel/cascade/index.ts';
import { complainInto, type Config, type Diagnostic, type Profile } from '../../kernel/config/index.ts';

/** Each way into a cycle finds it again, listing the same names from another start. */
const identityOf = ({ message }: Diagnostic): string => [...new Set(message.slice(0, -1).split(' '))].sort().join();

/** The cycles and overlong chains of all profiles, not only those that one device would meet. */
export function chainFaults({ profiles }: Config): Diagnostic[] {
  const faults: Diagnostic[] = [];
  const complain = complainInto(faults, 'error');
  /** No less than the length of each chain that has been looked at. */
  const lengths = new Map<Profile, number>();

  for (const profile of profiles.values()) {
    if (lengths.has(profile)) continue;
    // Parents that are known to be short need no second walk for each of their children.
    const bound = profile.parents.reduce((sum, parent) => sum + (lengths.get(parent.profile) ?? Infinity), 1);
    lengths.set(profile, bound);
    if (bound <= MAX_CHAIN) continue;

    const chain = new Set<Profile>();
    extendChain(chain, profile, complain);
    if (faults.at(-1)?.code === 'limit') break;
    [...chain].forEach((member, index) => lengths.set(member, Math.min(index + 1, lengths.get(member) ?? Infinity)));
  }
  return [...new Map(faults.reverse().map((fault) => [identityOf(fault), fault])).values()];
}
