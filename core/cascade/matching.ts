import type { Place } from '../config/diagnostic.ts';
import type { Clause, Rule } from '../config/rules.ts';
import { TIERS, type Tier } from '../cvars/built-in.ts';
import { keyOf, quoted } from '../cvars/names.ts';
import { parseIndex } from '../cvars/values.ts';
import type { DeviceFacts } from '../device/facts.ts';

export interface RuleVerdict extends Place {
  profile: string;
  outcome: 'matched' | 'failed' | 'skipped';
  reason: string;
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

function judge(rule: Rule, device: DeviceFacts, tier: Tier): Pick<RuleVerdict, 'outcome' | 'reason'> {
  const facts = ruleSources(device, tier);
  const passed: string[] = [];
  for (const clause of rule.clauses) {
    const fact = facts.get(keyOf(clause.source));
    if (fact === undefined) return { outcome: 'failed', reason: `${clause.source} is unknown` };
    const match = clause.regex?.exec(fact);
    const held = clause.regex ? match : passes(clause, fact);
    const reason = `${clause.source} ${quoted(fact)} ${held ? 'passes' : 'fails'} ${clause.compare} ${quoted(clause.text)}`;
    if (!held) return { outcome: 'failed', reason };
    if (match) facts.set('previousregexmatch', match[1]);
    passed.push(reason);
  }
  return { outcome: 'matched', reason: passed.join('; ') || 'It has no conditions' };
}

/** Tries the rules in order, and keeps why each one matched or failed. */
export function judgeRules(rules: Rule[], device: DeviceFacts, tier: Tier): RuleVerdict[] {
  let matched = false;
  return rules.map((rule) => {
    const verdict = matched
      ? { outcome: 'skipped' as const, reason: 'An earlier rule matched' }
      : judge(rule, device, tier);
    matched ||= verdict.outcome === 'matched';
    return { profile: rule.profile.name, file: rule.file, line: rule.line, ...verdict };
  });
}
