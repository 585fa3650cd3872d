import {
  adds,
  BUDGET_KEYS,
  budgetedProfile,
  choosesLevels,
  findCvar,
  isGroupName,
  PROJECT_SECTIONS,
  withKey,
  type Complain,
  type Config,
  type Section,
  type Statement,
} from '../../kernel/config/index.ts';
import { isPercentage, keyOf, nearestNames, quoted, RESOLUTION_QUALITY } from '../../kernel/cvars/index.ts';
import { placeOf, profileEntries } from './entries.ts';
import { checkRules } from './rules.ts';

const PROFILE_KEYS = ['CVars', 'BaseProfileName', 'DuplicateToProfiles'];
const HEADINGS = [...PROJECT_SECTIONS, 'DeviceProfileMatchingRules', 'GpuScores'];

/** Sections whose keys Unreal would apply as cvars. */
const UNREAL_CVAR_SECTIONS =
  /^(startup|consolevariables_.*|\/script\/engine\.(renderer\w*|streaming|garbagecollection)settings)$/;

const READ_KEYS = /^(matchprofile|baseprofilename|duplicatetoprofiles|tierthresholds)$/i;

const isBudgetKey = (key: string): boolean => Object.values(BUDGET_KEYS).some((known) => keyOf(known) === keyOf(key));

const CODE = 'not-applied';

function looksLikeCvar({ catalog }: Config, { key }: Statement): boolean {
  return /^(r|t|sg)\./i.test(key) || keyOf(key) === 'cvars' || findCvar(catalog, key) !== undefined;
}

/** Whether a key is a slip of the keyboard away from one that is read. */
const nearKey = (key: string, keys: string[]): string | undefined =>
  nearestNames(key, keys).find((near) => Math.abs(near.length - key.length) <= 2);

/** Also knows the keys that were half remembered, such as `Parent` and `DuplicateTo`. */
function nearProfileKey(key: string): string | undefined {
  if (/^(base|parent|inherits?)(profile)?(name)?$/i.test(key)) return 'BaseProfileName';
  if (/^duplicate/i.test(key)) return 'DuplicateToProfiles';
  return /^cvars?\b/i.test(key) ? 'CVars' : nearKey(key, PROFILE_KEYS);
}

function checkProfileKey({ catalog }: Config, statement: Statement, warn: Complain): void {
  const { key } = statement;
  if (PROFILE_KEYS.some((known) => keyOf(known) === keyOf(key))) return;
  const near = nearProfileKey(key);
  if (/^cvars_/i.test(key))
    warn(statement, CODE, `${key} is not applied: there are no memory buckets. Use +CVars, and a rule on SRC_Memory.`);
  else if (/fragment|matchingrules/i.test(key))
    warn(statement, CODE, `${key} is not applied: there are no fragments. Use BaseProfileName or DuplicateToProfiles.`);
  else if (isBudgetKey(key)) warn(statement, CODE, `${key} is not applied. Budgets are headed [Name Budget].`);
  else if (key.includes('.') || findCvar(catalog, key))
    warn(statement, CODE, `${key} is not applied. In a profile, write +CVars=${key}=${statement.value}.`);
  else if (near) warn(statement, CODE, `${key} is not applied. Did you mean ${near}?`);
}

function adviceFor({ name, statements }: Section): string {
  const heading = nearKey(name, HEADINGS);
  if (heading) return `Did you mean [${heading}]?`;
  if (/fragment/i.test(name)) return 'There are no fragments: use BaseProfileName or DuplicateToProfiles.';
  const holds = (keys: string[]): boolean => keys.some((key) => withKey(statements, keyOf(key)).length);
  if (holds(PROFILE_KEYS)) return 'A profile is headed [Name DeviceProfile].';
  if (holds(Object.values(BUDGET_KEYS))) return 'Budgets are headed [Name Budget].';
  if (holds(['MatchProfile'])) return 'Rules are headed [DeviceProfileMatchingRules].';
  if (holds(['TierThresholds'])) return 'Scores are headed [GpuScores].';
  if (name.includes('@') || /quality/i.test(name))
    return 'A level is headed [Name@N], with a one-word name and N from 0 to 3, or Cine.';
  return 'Move its cvars to [SystemSettings].';
}

function checkOtherSection(config: Config, section: Section, warn: Complain): void {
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
    /^\w+quality\W*\d*$/i.test(name) ||
    nearKey(name, HEADINGS) ||
    statements.some((one) => looksLikeCvar(config, one) || READ_KEYS.test(one.key) || isBudgetKey(one.key));
  if (meantToApply && statements.length)
    warn(section, CODE, `The section [${name}] is not applied. ${adviceFor(section)}`);
}

function checkStatement(config: Config, section: Section, statement: Statement, warn: Complain): void {
  const { key } = statement;
  if (section.kind === 'profile') {
    checkProfileKey(config, statement, warn);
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

/** Below 10, `sg.ResolutionQuality` is a level, which needs sections. 0 is how Unreal writes "no percentage". */
function checkResolutionLevels(config: Config, warn: Complain): void {
  if (config.groups.get(RESOLUTION_QUALITY)!.levels.size) return;
  for (const entry of [...config.project, ...profileEntries(config)]) {
    const { name, value } = entry;
    if (name !== RESOLUTION_QUALITY || value === 0 || isPercentage(name, value as number)) continue;
    const message = `${name}=${value} does nothing without [ResolutionQuality@N] sections. A percentage is from 10 up.`;
    warn(placeOf(entry), CODE, message);
  }
}

/** What is written as if it set something, and does not. What only Unreal uses passes in silence. */
export function checkUnapplied(config: Config, warn: Complain): void {
  for (const section of config.sections) {
    if (budgetedProfile(section) !== undefined) continue;
    if (section.kind === 'other') checkOtherSection(config, section, warn);
    else for (const statement of section.statements.filter(adds)) checkStatement(config, section, statement, warn);
  }
  checkResolutionLevels(config, warn);
  checkRules(config, warn);
}
