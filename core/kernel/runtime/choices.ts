// The entries of a run-time layer as they come from a link, a store or a device report: unchecked.
import { keyOf, QUALITY_TIER, type CvarValue } from '../cvars/index.ts';
import { isRecord } from '../support/index.ts';

export interface Choice {
  name: string;
  /** As written. It is checked against the declaration at each apply, since an adapter may declare the cvar later. */
  value: CvarValue;
  reason?: string;
  sticky?: boolean;
}

/** The entries of one run-time layer, by key. */
export type Choices = Map<string, Choice>;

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

/** Every parameter of a link, with `&` or `;` between them. Those that name no cvar never come to anything. */
export function readLink(url: string): Choices {
  const query = /^[^?#]*\?([^#]*)/.exec(url)?.[1] ?? '';
  const choices: Choices = new Map();
  new URLSearchParams(query.replaceAll(';', '&')).forEach((value, parameter) => {
    const name = keyOf(parameter) === 'tier' ? QUALITY_TIER : parameter;
    choices.set(keyOf(name), { name, value });
  });
  return choices;
}
