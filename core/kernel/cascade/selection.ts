import {
  complainInto,
  findProfile,
  namesIn,
  stockProfileName,
  type Config,
  type Diagnostic,
  type Profile,
} from '../config/index.ts';
import { quoted, type Tier } from '../cvars/index.ts';
import { detectTier, type DeviceFacts, type TierVerdict } from '../device/index.ts';
import { activeSuffixes, extendChain } from './chain.ts';
import { judgeRules, type RuleVerdict } from './matching.ts';

/** Where and when the game is running. */
export interface Situation {
  device: DeviceFacts;
  /** The device's tier, in place of detection. */
  tier?: Tier;
  /** In place of the matching rules. */
  profile?: string;
  state?: string;
}

/** How a device came by its profiles and its own tier. Plain data. */
export interface Selection {
  /** The device's own tier, whatever has been picked over it. */
  own: TierVerdict;
  handheld: boolean;
  /** Empty when the profile was given. */
  rules: RuleVerdict[];
  profile: string;
  /** Root to leaf, then the variants. */
  chain: string[];
  /** The end of the chain that the display, the power source and the state brought in. */
  variants: string[];
  /** What kept the chain from being whole. */
  faults: Diagnostic[];
}

export function selectProfiles({ profiles, rules, scores }: Config, situation: Situation): Selection {
  const { device, tier, profile: given, state } = situation;
  const faults: Diagnostic[] = [];
  const complain = complainInto(faults, 'error');
  let own: TierVerdict = tier
    ? { tier, confidence: 'known', reason: 'The tier was given' }
    : detectTier(device, scores);

  const verdicts = given === undefined ? judgeRules(rules, device, own.tier) : [];
  const wanted = given ?? verdicts.find(({ outcome }) => outcome === 'matched')?.profile;
  let leaf = wanted === undefined ? undefined : findProfile(profiles, wanted);
  if (wanted !== undefined && !leaf) {
    const near: [string, Iterable<string>] = [wanted, namesIn(profiles)];
    complain({ file: 'profile', line: 0 }, 'unknown-profile', `Unknown profile ${quoted(wanted)}.`, near);
  }
  leaf ??= findProfile(profiles, stockProfileName(!!device.handheld, own.tier))!;

  const chain = new Set<Profile>();
  extendChain(chain, leaf, complain);
  const plain = [...chain];
  for (const suffix of activeSuffixes(device, state)) {
    for (const { name } of plain) {
      const variant = findProfile(profiles, name + suffix);
      if (variant) extendChain(chain, variant, complain);
    }
  }

  const stock = plain.findLast((profile) => profile.stock)?.stock;
  if (stock && (given !== undefined || stock.tier !== own.tier)) {
    own = { tier: stock.tier, confidence: 'known', reason: `The profile ${leaf.name} is of the ${stock.tier} tier` };
  }
  const names = [...chain].map(({ name }) => name);
  return {
    own,
    handheld: stock?.handheld ?? !!device.handheld,
    rules: verdicts,
    profile: leaf.name,
    chain: names,
    variants: names.slice(plain.length),
    faults,
  };
}
