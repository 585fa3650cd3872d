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

/** Each also serves its `Ignore` form. */
const COMPARISONS: Partial<Record<Compare, (left: Operand, right: Operand) => boolean>> = {
  Equal: (left, right) => left === right,
  NotEqual: (left, right) => left !== right,
  Less: (left, right) => left < right,
  LessEqual: (left, right) => left <= right,
  Greater: (left, right) => left > right,
  GreaterEqual: (left, right) => left >= right,
};

/** A GPU's name as its driver gives it: the `Mali-T880` of `ANGLE (ARM, Mali-T880, OpenGL ES 3.2)`. */
function bareName(renderer: string): string {
  const parts = /^ANGLE \((.*)\)$/.exec(renderer)?.[1]!.split(', ');
  if (!parts) return renderer;
  const name = parts.length > 2 ? parts.slice(1, -1).join(', ') : parts.at(-1)!;
  return name.replace(/^Vulkan [\d.]+ \((.*)\)$/, '$1').replace(/^ANGLE Metal Renderer: | \(0x.*| Direct3D.*/g, '');
}

/** Two numbers compare as numbers, and two tiers by rank. */
function passes({ source, compare, text }: Clause, fact: string): boolean {
  const test = COMPARISONS[compare.replace('Ignore', '') as Compare];
  if (!test) return false;
  const names = keyOf(source) === 'tier' ? TIERS : [];
  const [left, right] = [parseIndex(fact, names), parseIndex(text, names)];
  if (left !== undefined && right !== undefined) return test(left, right);
  return compare.endsWith('Ignore') ? test(keyOf(fact), keyOf(text)) : test(fact, text);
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
      const bare = keyOf(clause.source) === 'gpufamily' ? bareName(fact) : fact;
      const match = regex?.exec(fact) ?? regex?.exec(bare);
      if (match) facts.set('previousregexmatch', match[1]);
      return regex ? match : passes(clause, /^ANGLE/i.test(clause.text) ? fact : bare);
    });
    return { profile, file, line, outcome: matched ? 'matched' : 'failed', tried };
  });
}
