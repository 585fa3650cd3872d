import type { CvarValue } from '../cvars/declare.ts';
import { keyOf } from '../cvars/names.ts';

export interface Choice {
  name: string;
  /** As written. It is checked against the declaration at each apply, since an adapter may declare the cvar later. */
  value: CvarValue;
  reason?: string;
  sticky?: boolean;
}

/** The entries of one run-time layer, by key. */
export type Choices = Map<string, Choice>;

export const isRecord = (data: unknown): data is Record<string, unknown> =>
  typeof data === 'object' && data !== null && !Array.isArray(data);

/** Takes what it can from data that came from outside. */
export function choicesFrom(data: unknown): Choices {
  const choices: Choices = new Map();
  for (const [name, value] of Object.entries(isRecord(data) ? data : {})) {
    if (typeof value !== 'object') choices.set(keyOf(name), { name, value: value as CvarValue });
  }
  return choices;
}

export const valuesOf = (choices: Iterable<Choice>): Record<string, CvarValue> =>
  Object.fromEntries([...choices].map(({ name, value }) => [name, value]));
