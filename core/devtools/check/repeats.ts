import {
  adds,
  budgetedProfile,
  formatPlace,
  oneForEachName,
  profileKey,
  splitAssignment,
  withKey,
  type Complain,
  type Config,
  type Entry,
  type Section,
  type Statement,
} from '../../kernel/config/index.ts';
import { keyOf, quoted } from '../../kernel/cvars/index.ts';
import { placeOf } from './entries.ts';

/** A section's statements, with each `CVars=name=value` of a profile unwrapped to `name=value`. */
function assignmentsOf(section: Section): Statement[] {
  const { kind, statements } = section;
  if (budgetedProfile(section) !== undefined) return statements;
  if (kind !== 'profile') return kind === 'rules' || kind === 'other' ? [] : statements;
  return withKey(statements, 'cvars').map((statement) => {
    const [key, value] = statement.operator === '!' ? [''] : splitAssignment(statement.value!);
    return { ...statement, key, value };
  });
}

/** The texts that stand for one cvar, and the statement that wins. */
interface Standing {
  values: Set<string | undefined>;
  latest?: Statement;
}

/** In a list, a plain line adds to what stands; elsewhere it replaces it. */
function checkAssignments(statements: Statement[], isList: boolean, warn: Complain): void {
  const lastSet = new Map(statements.filter(adds).map((statement) => [keyOf(statement.key), statement]));
  const standing = new Map<string, Standing>();
  const passed = new Set<Statement>();

  for (const statement of statements) {
    const { operator, key: name, value } = statement;
    const key = keyOf(name);
    passed.add(statement);
    if (operator === '!') {
      if (key) standing.delete(key);
      else standing.clear();
      continue;
    }
    const state: Standing = standing.get(key) ?? { values: new Set() };
    standing.set(key, state);
    const { values, latest } = state;

    if (operator === '-') {
      if (latest?.value === value) state.latest = undefined;
      // The editor writes a removal before each line that it adds, which is harmless.
      const setAgain = lastSet.has(key) && !passed.has(lastSet.get(key)!);
      if (values.delete(value) || setAgain) continue;
      const held = latest ? `: ${formatPlace(latest)} has the text "${latest.value}"` : '';
      warn(statement, 'not-applied', `This removes nothing, since no ${name}=${value} stands above it${held}.`);
    } else if (operator === '+' && latest && latest.value !== value && values.has(value)) {
      const message = `${name}=${value} is already there, so + does not add it and ${formatPlace(latest)} still wins. Use . instead.`;
      warn(statement, 'not-applied', message);
    } else {
      // A later file is there to patch an earlier one.
      if (latest?.file === statement.file)
        warn(statement, 'set-twice', `${name} is set twice: also at ${formatPlace(latest)}. Remove one.`);
      if (operator === '' && !isList) values.clear();
      values.add(value);
      state.latest = statement;
    }
  }
}

/** For lists whose entries are not cvars. As with cvars, a removal before the line that it names is harmless. */
function checkRemovals(statements: Statement[], identify: (value: string) => string, warn: Complain): void {
  const added = new Set(statements.filter(adds).map(({ value }) => identify(value!)));
  for (const statement of statements) {
    const { operator, key, value } = statement;
    if (operator !== '-' || added.has(identify(value!))) continue;
    warn(statement, 'not-applied', `This removes nothing, since no ${key} has the text ${quoted(value!)}.`);
  }
}

function checkSection(section: Section, warn: Complain): void {
  const { kind, statements } = section;
  checkAssignments(assignmentsOf(section), kind === 'profile', warn);
  if (kind === 'rules') checkRemovals(withKey(statements, 'matchprofile'), (value) => value, warn);
  if (kind !== 'profile') return;
  checkAssignments(withKey(statements, 'baseprofilename'), false, warn);
  checkRemovals(withKey(statements, 'duplicatetoprofiles').flatMap(oneForEachName), profileKey, warn);
}

export function checkRepeats({ sections, project }: Config, warn: Complain): void {
  for (const section of sections) checkSection(section, warn);

  const earlier = new Map<string, Entry>();
  for (const entry of project.filter(({ file }) => file)) {
    const first = earlier.get(entry.name) ?? entry;
    if (first.source !== entry.source) {
      warn(
        placeOf(entry),
        'set-twice',
        `${entry.name} is set twice: also in [${first.source}] at ${formatPlace(placeOf(first))}. Remove one.`,
      );
    }
    earlier.set(entry.name, entry);
  }
}
