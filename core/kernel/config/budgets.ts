// `[Mobile_Low Budget]`. `compile` skips such a section, so a game ships none of this file.
import { cvar, keyOf, parseValue } from '../cvars/index.ts';
import type { Config } from './compile.ts';
import type { Complain, Place } from './diagnostic.ts';
import { layer } from './layering.ts';
import { isSound, profileName, type Section, type Statement } from './sections.ts';

/** Each figure's key in an ini file. */
export const BUDGET_KEYS = {
  drawCalls: 'DrawCalls',
  triangles: 'Triangles',
  memoryMiB: 'MemoryMiB',
  megapixels: 'Megapixels',
  likeness: 'MinLikeness',
} as const;

/** What any frame can be measured for. Only an audit has a second picture to measure likeness by. */
export type Figure = Exclude<keyof typeof BUDGET_KEYS, 'likeness'>;

export const BUDGETED = Object.keys(BUDGET_KEYS) as Budget['figure'][];

export const FIGURES = BUDGETED.filter((figure) => figure !== 'likeness');

/** The most that a figure may be, or the least that likeness may, and the line that says so. */
export interface Budget extends Place {
  figure: keyof typeof BUDGET_KEYS;
  limit: number;
  /** The profile in the section's header. */
  profile: string;
}

/** The profile that a section holds the budgets of, if it is such a section. */
export function budgetedProfile({ kind, name }: Section): string | undefined {
  return kind === 'other' && /\sbudget$/i.test(name) ? profileName(name.slice(0, -'Budget'.length)) : undefined;
}

function readBudget(statement: Statement, profile: string, complain: Complain): Budget | undefined {
  const { key, value: written = '', file, line } = statement;
  const figure = BUDGETED.find((one) => keyOf(BUDGET_KEYS[one]) === keyOf(key));
  if (!figure) {
    const keys = Object.values(BUDGET_KEYS);
    return complain(statement, 'bad-budget', `${key} is not one of the budgets ${keys.join(', ')}.`, [key, keys]);
  }
  // A comma could be a thousands separator or a decimal mark.
  const name = BUDGET_KEYS[figure];
  if (written.includes(',')) return complain(statement, 'bad-value', `Write ${name} without commas, as 1500 or 1.5.`);
  const declare = figure === 'drawCalls' || figure === 'triangles' ? cvar.int : cvar.float;
  const range = figure === 'likeness' ? { min: 0, max: 1 } : { min: 0 };
  const { value, error } = parseValue({ name, declaration: declare(0, range) }, written);
  return error ? complain(statement, 'bad-value', error) : { figure, limit: value as number, profile, file, line };
}

/** Every budget, in the order of the files. Faulty lines are left out. */
export function readBudgets({ sections }: Config, complain: Complain = () => undefined): Budget[] {
  return sections.flatMap((section) => {
    const profile = budgetedProfile(section);
    if (profile === undefined) return [];
    const sound = section.statements.filter((statement) => isSound(statement, complain));
    return layer(sound, (statement) => readBudget(statement, profile, complain));
  });
}
