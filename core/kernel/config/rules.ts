import { didYouMean, keyOf, quoted } from '../cvars/index.ts';
import { findRunaway } from './backtracking.ts';
import { namesIn } from './catalog.ts';
import type { Complain, Place } from './diagnostic.ts';
import { layer, withKey } from './layering.ts';
import { findProfile, type Profile, type Profiles } from './profiles.ts';
import type { Statement } from './sections.ts';
import { member, parseStruct, type Struct } from './struct.ts';

/** `Hash` is Unreal's alone: it is valid, and never passes. */
const COMPARES = [
  'Equal',
  'NotEqual',
  'EqualIgnore',
  'NotEqualIgnore',
  'Less',
  'LessEqual',
  'Greater',
  'GreaterEqual',
  'LessIgnore',
  'LessEqualIgnore',
  'GreaterIgnore',
  'GreaterEqualIgnore',
  'Regex',
  'Hash',
] as const;
export type Compare = (typeof COMPARES)[number];

export interface Clause {
  /** As written, without `SRC_`. */
  source: string;
  compare: Compare;
  text: string;
  regex?: RegExp;
}

export interface Rule extends Place {
  profile: Profile;
  clauses: Clause[];
}

function textOf(struct: Struct | string, name: string): string {
  const value = typeof struct === 'string' ? undefined : member(struct, name);
  if (typeof value !== 'string') throw new Error(`The rule lacks a ${name}.`);
  return value;
}

function readRegex(pattern: string): RegExp {
  const regex = new RegExp(pattern);
  const runaway = findRunaway(pattern);
  if (!runaway) return regex;
  throw new Error(
    `${quoted(runaway)} can match in so many ways that it could hang the game. Repeat one class, as in [\\w ]+.`,
  );
}

function readClause(struct: Struct | string): Clause {
  const source = textOf(struct, 'SourceType').replace(/^SRC_/i, '');
  const written = textOf(struct, 'CompareType');
  const text = textOf(struct, 'MatchString');
  const compare = COMPARES.find((name) => keyOf(name) === keyOf(written).replace('cmp_', ''));
  if (!compare) throw new Error(`Unknown CompareType ${quoted(written)}.${didYouMean(written.slice(4), COMPARES)}`);
  return { source, compare, text, regex: compare === 'Regex' ? readRegex(text) : undefined };
}

export function readRules(statements: Statement[], profiles: Profiles, complain: Complain): Rule[] {
  const read = (statement: Statement, value: string): Rule | undefined => {
    try {
      const struct = parseStruct(value);
      const name = textOf(struct, 'Profile');
      const match = member(struct, 'Match');
      if (!Array.isArray(match)) throw new Error('The rule lacks a Match.');
      // A lone clause may do without the parentheses of the list.
      const clauses = match[0]?.[0] ? [readClause(match)] : match.map(([, clause]) => readClause(clause));
      const profile = findProfile(profiles, name);
      if (profile) return { profile, clauses, file: statement.file, line: statement.line };
      complain(statement, 'bad-rule', `Unknown profile ${quoted(name)}.`, [name, namesIn(profiles)]);
    } catch (error) {
      complain(statement, 'bad-rule', (error as Error).message);
    }
    return undefined;
  };
  return layer(withKey(statements, 'matchprofile'), read, (value) => value);
}
