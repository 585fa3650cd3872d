import { ruleSources } from '../cascade/matching.ts';
import { findCvar, isGroupName } from '../config/catalog.ts';
import type { Config } from '../config/compile.ts';
import type { Report } from '../config/diagnostic.ts';
import { choosesLevels } from '../config/groups.ts';
import { adds } from '../config/layering.ts';
import { PROJECT_SECTIONS, type Section, type Statement } from '../config/sections.ts';
import { keyOf, nearestNames, quoted } from '../cvars/names.ts';

const PROFILE_KEYS = ['CVars', 'BaseProfileName', 'DuplicateToProfiles'];
const HEADINGS = [...PROJECT_SECTIONS, 'DeviceProfileMatchingRules', 'GpuScores'];

/** Sections whose keys Unreal would apply as cvars. */
const UNREAL_CVAR_SECTIONS =
  /^(startup|consolevariables_.*|\/script\/engine\.(renderer\w*|streaming|garbagecollection)settings)$/;

const CODE = 'not-applied';

function looksLikeCvar({ catalog }: Config, { key }: Statement): boolean {
  return /^(r|t|sg)\./i.test(key) || keyOf(key) === 'cvars' || findCvar(catalog, key) !== undefined;
}

/** Whether a key is a slip of the keyboard away from one that is read. */
const nearKey = (key: string, keys: string[]): string | undefined =>
  nearestNames(key, keys).find((near) => Math.abs(near.length - key.length) <= 2 || /^baseprofile/i.test(key));

function checkProfileKey(statement: Statement, warn: Report): void {
  const { key } = statement;
  if (PROFILE_KEYS.some((known) => keyOf(known) === keyOf(key))) return;
  const near = nearKey(key, PROFILE_KEYS);
  if (/^cvars_/i.test(key))
    warn(statement, CODE, `${key} is not applied: there are no memory buckets. Use +CVars, and a rule on SRC_Memory.`);
  else if (/fragment|matchingrules/i.test(key))
    warn(statement, CODE, `${key} is not applied: there are no fragments. Use BaseProfileName or DuplicateToProfiles.`);
  else if (key.includes('.'))
    warn(statement, CODE, `${key} is not applied. In a profile, write +CVars=${key}=${statement.value}.`);
  else if (near) warn(statement, CODE, `${key} is not applied. Did you mean ${near}?`);
}

function adviceFor({ name, statements }: Section): string {
  const heading = nearKey(name, HEADINGS);
  if (heading) return `Did you mean [${heading}]?`;
  if (/fragment/i.test(name)) return 'There are no fragments: use BaseProfileName or DuplicateToProfiles.';
  if (statements.some(({ key }) => keyOf(key) === 'cvars')) return 'A profile is headed [Name DeviceProfile].';
  if (name.includes('@') || /quality/i.test(name)) return 'A level is headed [Name@N], with N from 0 to 3, or Cine.';
  return 'Move its cvars to [SystemSettings].';
}

function checkOtherSection(config: Config, section: Section, warn: Report): void {
  const { name, statements } = section;
  if (!name) {
    for (const statement of statements) {
      warn(statement, CODE, `${quoted(statement.key)} is not applied: it stands above the first [section].`);
    }
    return;
  }
  const meantToApply =
    UNREAL_CVAR_SECTIONS.test(keyOf(name)) ||
    name.includes('@') ||
    nearKey(name, HEADINGS) ||
    statements.some((one) => looksLikeCvar(config, one) || /^(matchprofile|baseprofilename)$/i.test(one.key));
  if (meantToApply && statements.length)
    warn(section, CODE, `The section [${name}] is not applied. ${adviceFor(section)}`);
}

function checkStatement(config: Config, section: Section, statement: Statement, warn: Report): void {
  const { key } = statement;
  if (section.kind === 'profile') {
    checkProfileKey(statement, warn);
  } else if (section.kind === 'rules') {
    if (keyOf(key) !== 'matchprofile') warn(statement, CODE, `${key} is not applied. A rule is +MatchProfile=(…).`);
  } else if (keyOf(key) === 'cvars') {
    warn(statement, CODE, `CVars is applied only in a profile. Here, write ${statement.value}.`);
  } else if (section.kind === 'level' && choosesLevels(key)) {
    warn(
      statement,
      CODE,
      `${key} is not applied: a level cannot choose a ${isGroupName(key) ? 'level' : 'tier'}. Set it in a profile.`,
    );
  } else if (section.kind === 'scores' && !config.scores.thresholds && statement === section.statements[0]) {
    warn(section, CODE, '[GpuScores] is not applied without a line such as TierThresholds="500 1200 2000".');
  }
}

function checkRules({ rules }: Config, warn: Report): void {
  const sources = ruleSources({});
  const spelled = ['GpuFamily', 'DeviceModel', 'UserAgent', 'Platform', 'Tier', 'Memory', 'PreviousRegexMatch'].map(
    (name) => `SRC_${name}`,
  );
  const catchAll = rules.findIndex(({ clauses }) => !clauses.length);
  rules.forEach((rule, index) => {
    const unknown = rule.clauses.find(({ source }) => !sources.has(keyOf(source)));
    if (unknown) {
      const source = `SRC_${unknown.source}`;
      warn(rule, CODE, `This rule never matches: a browser cannot know ${source}.`, [source, spelled]);
    } else if (rule.clauses.some(({ compare }) => compare === 'Hash')) {
      warn(rule, CODE, 'This rule never matches: CMP_Hash is not supported.');
    } else if (catchAll >= 0 && index > catchAll) {
      warn(rule, CODE, 'This rule is never reached: one above it has no conditions.');
    }
  });
}

/** What is written as if it set something, and does not. What only Unreal uses passes in silence. */
export function checkUnapplied(config: Config, warn: Report): void {
  for (const section of config.sections) {
    if (section.kind === 'other') checkOtherSection(config, section, warn);
    else for (const statement of section.statements.filter(adds)) checkStatement(config, section, statement, warn);
  }
  checkRules(config, warn);
}
