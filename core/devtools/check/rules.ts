import { ruleSources } from '../../kernel/cascade/index.ts';
import { formatPlace, type Clause, type Complain, type Config, type Rule } from '../../kernel/config/index.ts';
import { didYouMean, keyOf, parseIndex, parseNumber, quoted, TIERS } from '../../kernel/cvars/index.ts';

const SOURCES = ['GpuFamily', 'DeviceModel', 'UserAgent', 'Platform', 'Tier', 'Memory', 'PreviousRegexMatch'];
const KNOWABLE = ruleSources({});

/** An empty alternative matches anything, so the match has a place for each of the pattern's groups. */
const captures = (regex: RegExp): boolean => new RegExp(`|${regex.source}`).exec('')!.length > 1;

/** Why a clause cannot do what it says, if it cannot. `lastRegex` is that of the clauses before it. */
function faultOf({ source, compare, text }: Clause, lastRegex?: RegExp): string | undefined {
  const key = keyOf(source);
  if (!KNOWABLE.has(key)) {
    const near = didYouMean(
      `SRC_${source}`,
      SOURCES.map((name) => `SRC_${name}`),
    );
    return `This rule never matches: a browser cannot know SRC_${source}.${near}`;
  }
  if (compare === 'Hash') return 'This rule never matches: CMP_Hash is not supported.';
  if (key === 'previousregexmatch' && !(lastRegex && captures(lastRegex))) {
    return 'This rule never matches: SRC_PreviousRegexMatch needs a CMP_Regex with a (capture) before it in the rule.';
  }
  if (compare === 'Regex') return undefined;
  if (key === 'tier' && parseIndex(text, TIERS) === undefined) {
    return `SRC_Tier is compared with ${quoted(text)}, which is none of ${TIERS.join(', ')}.`;
  }
  if (key === 'memory' && parseNumber(text) === undefined) {
    return `SRC_Memory is compared with ${quoted(text)} as text. Write a number of GiB, such as 4 or 4.5.`;
  }
  return undefined;
}

function firstFault({ clauses }: Rule): string | undefined {
  let lastRegex: RegExp | undefined;
  for (const clause of clauses) {
    const fault = faultOf(clause, lastRegex);
    if (fault) return fault;
    lastRegex = clause.regex ?? lastRegex;
  }
  return undefined;
}

const conditionsOf = ({ clauses }: Rule): string =>
  JSON.stringify(clauses.map(({ source, compare, text }) => [keyOf(source), compare, text]));

/** Rules that are well formed, and still cannot pick their profile as their authors meant. */
export function checkRules({ rules }: Config, warn: Complain): void {
  const earlier = new Map<string, Rule>();
  let catchAll: Rule | undefined;
  for (const rule of rules) {
    const conditions = conditionsOf(rule);
    const shadow = catchAll ?? earlier.get(conditions);
    const fault =
      firstFault(rule) ??
      (shadow && `This rule is never reached: ${formatPlace(shadow)} has ${catchAll ? 'no' : 'the same'} conditions.`);
    if (fault) warn(rule, 'not-applied', fault);
    if (!shadow) earlier.set(conditions, rule);
    if (!rule.clauses.length) catchAll ??= rule;
  }
}
