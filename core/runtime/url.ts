import { QUALITY_TIER } from '../cvars/built-in.ts';
import { keyOf } from '../cvars/names.ts';
import type { Choices } from './choices.ts';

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
