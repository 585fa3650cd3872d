import { extendChain } from '../cascade/chain.ts';
import type { Config } from '../config/compile.ts';
import type { Report } from '../config/diagnostic.ts';
import type { Profile } from '../config/profiles.ts';

/** Finds every cycle and overlong chain, not only those that one device would meet. */
export function checkChains({ profiles }: Config, error: Report): void {
  const all = [...profiles.values()];
  const parents = new Set(all.flatMap((profile) => profile.parents.map((parent) => parent.profile)));
  const walked = new Set<Profile>();
  const reported = new Set<string>();
  // Leaves go first, since their chains hold everything but closed cycles and the far ends of overlong chains.
  for (const leaf of [...all.filter((profile) => !parents.has(profile)), ...parents]) {
    if (walked.has(leaf)) continue;
    const chain = new Set<Profile>();
    extendChain(chain, leaf, (place, code, message) => {
      // Each way into a cycle finds it again, starting from another of its members.
      const identity = message
        .split(/[\s.]+/)
        .sort()
        .filter((word, index, words) => word !== words[index - 1])
        .join();
      if (!reported.has(identity)) error(place, code, message);
      reported.add(identity);
    });
    for (const profile of chain) walked.add(profile);
  }
}
