import type { Place } from '../config/diagnostic.ts';
import type { Clause, Rule } from '../config/rules.ts';
import { TIERS, type Tier } from '../cvars/built-in.ts';
import { keyOf } from '../cvars/names.ts';
import { parseIndex } from '../cvars/values.ts';
import type { DeviceFacts } from '../device/facts.ts';

export interface RuleVerdict extends Place {
  profile: string;
  /** `skipped`: an earlier rule matched. */
  outcome: 'matched' | 'failed' | 'skipped';
  /** The clauses that were tried, each with the fact that it met, if known. In a failed rule the last is to blame. */
  tried: (Omit<Clause, 'regex'> & { fact?: string })[];
}

/** What each `SRC_` reads, by key. */
export const ruleSources = (device: DeviceFacts, tier?: Tier): Map<string, string | undefined> =>
  new Map([
    ['gpufamily', device.renderer],
    ['devicemodel', device.model],
    ['useragent', device.userAgent],
    ['platform', device.platform],
    ['tier', tier],
    ['memory', (device.memory ?? device.deviceMemory)?.toString()],
    ['previousregexmatch', undefined],
  ]);

function passes({ source, compare, text }: Clause, fact: string): boolean {
  // Tiers compare by rank, not by spelling.
  const names = keyOf(source) === 'tier' ? TIERS : [];
  const numbers = [parseIndex(fact, names), parseIndex(text, names)];
  const texts = compare.endsWith('Ignore') ? [keyOf(fact), keyOf(text)] : [fact, text];
  const [left, right] = numbers.includes(undefined) ? texts : numbers;
  if (compare.startsWith('Not')) return left !== right;
  return left === right ? compare.includes('Equal') : compare.startsWith(left! < right! ? 'Less' : 'Greater');
}

/** Tries the rules in order, and keeps why each one matched or failed. */
export function judgeRules(rules: Rule[], device: DeviceFacts, tier: Tier): RuleVerdict[] {
  let matched = false;
  return rules.map(({ profile: { name: profile }, file, line, clauses }) => {
    const tried: RuleVerdict['tried'] = [];
    if (matched) return { profile, file, line, outcome: 'skipped', tried };
    const facts = ruleSources(device, tier);
    matched = clauses.every(({ regex, ...clause }) => {
      const fact = facts.get(keyOf(clause.source));
      tried.push({ ...clause, fact });
      if (fact === undefined) return false;
      const match = regex?.exec(fact);
      if (match) facts.set('previousregexmatch', match[1]);
      return regex ? match : passes(clause, fact);
    });
    return { profile, file, line, outcome: matched ? 'matched' : 'failed', tried };
  });
}
