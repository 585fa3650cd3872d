import { findCvar } from '../../core/kernel/config/index.ts';
import { keyOf } from '../../core/kernel/cvars/index.ts';
import { suggestValues } from './commands/cvars.ts';
import { findCommand, suggestNames } from './commands/general.ts';
import { suggestArgument } from './parameters.ts';
import { joinWords } from './parse.ts';
import type { Shell, Suggestion } from './shell.ts';

export interface Completion extends Suggestion {
  /** The whole line, with this in place of its last word. */
  line: string;
}

const MAX_SUGGESTIONS = 50;

function candidatesAfter(words: string[], shell: Shell): Suggestion[] {
  const [name, ...args] = words;
  if (name === undefined) return suggestNames(shell);
  const cvar = findCvar(shell.settings().catalog, name);
  if (cvar) return args.length ? [] : suggestValues(cvar, shell);
  try {
    const found = findCommand(words, shell);
    return found ? suggestArgument(found.command, found.rest, shell) : [];
  } catch {
    // It lacks a game or a known cvar, and will say so when it is run.
    return [];
  }
}

/** The whole name, then its start, then the start of a part after a dot, then anywhere in it. */
function rankOf(name: string, typed: string): number {
  return [name === typed, name.startsWith(typed), name.includes(`.${typed}`), name.includes(typed)].indexOf(true);
}

/** What the last word of a line could be, the likeliest first. */
export function suggest(line: string, shell: Shell): Completion[] {
  const statement = line.slice(line.lastIndexOf('|') + 1).trimStart();
  if (!statement) return [];
  const words = statement.split(/[\s=]+/);
  const typed = words.pop()!;
  const head = line.slice(0, line.length - typed.length);
  return candidatesAfter(words, shell)
    .map((suggestion) => ({ suggestion, rank: rankOf(keyOf(suggestion.text), keyOf(typed)) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MAX_SUGGESTIONS)
    .map(({ suggestion }) => ({ ...suggestion, line: head + joinWords([suggestion.text]) }));
}
