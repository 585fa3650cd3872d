import { findCvar } from '../../../core/kernel/config/index.ts';
import { isCvarName, keyOf, quoted } from '../../../core/kernel/cvars/index.ts';
import { table } from '../describe.ts';
import { KEYS, requireKey, SPARE_KEYS } from '../keys.ts';
import { ANY_ARGUMENTS } from '../parameters.ts';
import { joinWords } from '../parse.ts';
import { CORNERS, DEFAULT_CONSOLE_KEY, findCorner, type Preferences } from '../preferences.ts';
import type { Parameter, ShellCommand, ShellContext } from '../shell.ts';

/** One word is a quoted line, which may hold several commands; more are one command. */
const lineOf = (words: string[], { typedFrom }: ShellContext): string =>
  words.length === 1 ? words[0]! : typedFrom(1);

const COMMAND: Parameter = { name: 'command', optional: true, rest: 'words' };

const suggestLines = (lines: Map<string, string>): { text: string; help: string }[] =>
  [...lines].map(([text, help]) => ({ text, help }));

/** The commands that keep keys, aliases and the HUD's place. */
export function shortcutCommands(preferences: Preferences): ShellCommand[] {
  const bind: ShellCommand = {
    name: 'bind',
    help: 'Runs a command when a key is pressed, while the console is closed',
    parameters: [{ name: 'key', optional: true, suggest: () => KEYS }, COMMAND],
    run([key, ...words], context) {
      const { binds, consoleKey } = preferences.current;
      if (key === undefined) return table([...binds]) || 'No key is bound.';
      const code = requireKey(key);
      if (!words.length) return binds.has(code) ? `${code} runs: ${binds.get(code)}` : `${code} is not bound.`;
      if (code === consoleKey) throw new Error(`${code} opens the console. Move that first, with ConsoleKey.`);
      preferences.update((next) => next.binds.set(code, lineOf(words, context)));
      return `${code} runs: ${lineOf(words, context)}`;
    },
  };

  const unbind: ShellCommand = {
    name: 'unbind',
    help: 'Gives a key back to the game',
    parameters: [{ name: 'key|all', suggest: () => [...suggestLines(preferences.current.binds), 'all'] }],
    run([key]) {
      const code = keyOf(key!) === 'all' ? undefined : requireKey(key!);
      const removed = [...preferences.current.binds.keys()].filter((bound) => !code || bound === code);
      preferences.update(({ binds }) => (code ? binds.delete(code) : binds.clear()));
      if (removed.length) return `Unbound ${removed.join(', ')}.`;
      return code ? `${code} is not bound.` : 'No key is bound.';
    },
  };

  const consoleKey: ShellCommand = {
    name: 'ConsoleKey',
    help: 'Chooses the key that opens the console',
    parameters: [{ name: 'key|reset', optional: true, suggest: () => [...SPARE_KEYS, 'reset'] }],
    run([key]) {
      if (key !== undefined) {
        const code = keyOf(key) === 'reset' ? DEFAULT_CONSOLE_KEY : requireKey(key);
        if (!SPARE_KEYS.includes(code)) throw new Error(`${code} is needed for typing. Choose a key such as F2.`);
        if (preferences.current.binds.has(code)) throw new Error(`${code} is bound. Unbind it first.`);
        preferences.update((next) => (next.consoleKey = code));
      }
      return `${preferences.current.consoleKey} opens the console.`;
    },
  };

  const hudCorner: ShellCommand = {
    name: 'HudCorner',
    help: 'Moves the HUD to another corner, such as top-left',
    parameters: [{ name: 'corner', optional: true, rest: 'phrase', suggest: () => CORNERS }],
    run([name]) {
      if (name !== undefined) {
        const corner = findCorner(name.replace(' ', '-'));
        if (!corner) throw new Error(`Unknown corner ${quoted(name)}. There are ${CORNERS.join(', ')}.`);
        preferences.update((next) => (next.hudCorner = corner));
      }
      return `The HUD is in the ${preferences.current.hudCorner} corner.`;
    },
  };

  const suggestAliases = () => suggestLines(preferences.current.aliases);

  const alias: ShellCommand = {
    name: 'alias',
    help: 'Gives a command, or several in quotes, a name',
    parameters: [{ name: 'name', optional: true, suggest: suggestAliases }, COMMAND],
    run([name, ...words], context) {
      const { aliases } = preferences.current;
      if (name === undefined) return table([...aliases]) || 'There are no aliases.';
      const key = keyOf(name);
      if (!words.length) return aliases.has(key) ? `${name} runs: ${aliases.get(key)}` : `${name} is not an alias.`;
      if (!isCvarName(name)) throw new Error(`${quoted(name)} must be one word.`);
      const isCommand = !aliases.has(key) && context.commands().some((command) => keyOf(command.name) === key);
      if (isCommand || findCvar(context.settings().catalog, name))
        throw new Error(`The name ${quoted(name)} is in use.`);
      preferences.update((next) => next.aliases.set(key, lineOf(words, context)));
      return `${name} runs: ${lineOf(words, context)}`;
    },
  };

  const unalias: ShellCommand = {
    name: 'unalias',
    help: 'Removes an alias',
    parameters: [{ name: 'name', suggest: suggestAliases }],
    run([name]) {
      const existed = preferences.current.aliases.has(keyOf(name!));
      preferences.update(({ aliases }) => aliases.delete(keyOf(name!)));
      return existed ? `Removed the alias ${name}.` : `${name} is not an alias.`;
    },
  };

  return [bind, unbind, alias, unalias, consoleKey, hudCorner];
}

/** What follows an alias goes on the end of its line. */
export const aliasCommands = (preferences: Preferences): ShellCommand[] =>
  [...preferences.current.aliases].map(([name, line]) => ({
    name,
    help: `Runs: ${line}`,
    parameters: ANY_ARGUMENTS,
    run: (args, { expand }) => expand(name, `${line} ${joinWords(args)}`),
  }));
