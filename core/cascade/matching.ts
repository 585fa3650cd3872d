import type { Clause, Compare, Place, Rule } from '../config/index.ts';
import { keyOf, parseIndex, TIERS, type Tier } from '../cvars/index.ts';
import type { DeviceFacts } from '../device/index.ts';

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

type Operand = string | number;

const COMPARISONS: Record<
  Compare,
  { test(left: Operand, right: Operand): boolean; ignoresCase?: boolean } | undefined
> = {
  Equal: { test: (left, right) => left === right },
  NotEqual: { test: (left, right) => left !== right },
  EqualIgnore: { test: (left, right) => left === right, ignoresCase: true },
  NotEqualIgnore: { test: (left, right) => left !== right, ignoresCase: true },
  Less: { test: (left, right) => left < right },
  LessEqual: { test: (left, right) => left <= right },
  Greater: { test: (left, right) => left > right },
  GreaterEqual: { test: (left, right) => left >= right },
  Regex: undefined,
  Hash: undefined,
};

/** Two numbers compare as numbers, and two tiers by rank. */
function passes({ source, compare, text }: Clause, fact: string): boolean {
  const comparison = COMPARISONS[compare];
  if (!comparison) return false;
  const names = keyOf(source) === 'tier' ? TIERS : [];
  const [left, right] = [parseIndex(fact, names), parseIndex(text, names)];
  if (left !== undefined && right !== undefined) return comparison.test(left, right);
  return comparison.ignoresCase ? comparison.test(keyOf(fact), keyOf(text)) : comparison.test(fact, text);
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
