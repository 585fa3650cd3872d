import { findCvar, namesIn } from '../../../core/kernel/config/index.ts';
import { didYouMean, keyOf, quoted } from '../../../core/kernel/cvars/index.ts';
import { isCompatible } from '../../../core/kernel/support/index.ts';
import { describeCvar, table } from '../describe.ts';
import { describeAbsence, describeMismatch } from '../games.ts';
import { usageOf } from '../parameters.ts';
import type { Shell, ShellCommand, Suggestion } from '../shell.ts';
import { suggestCvars } from './cvars.ts';

/** The command that a statement starts with, and the words after its name. */
export function findCommand(words: string[], shell: Shell): { command: ShellCommand; rest: string[] } | undefined {
  for (const command of shell.commands()) {
    const parts = command.name.split(' ');
    const matches = parts.every((part, index) => keyOf(part) === keyOf(words[index] ?? ''));
    if (matches) return { command, rest: words.slice(parts.length) };
  }
  return undefined;
}

/** A subcommand is suggested after its command. */
export const suggestNames = (shell: Shell): Suggestion[] => [
  ...suggestCvars(shell),
  ...shell.commands().flatMap(({ name, help }) => (name.includes(' ') ? [] : { text: name, help })),
];

/** Says what may have been meant, or where the name can be found. */
export function unknownName(name: string, { games, settings, commands }: Shell): Error {
  const names = [...namesIn(settings().catalog), ...commands().map((command) => command.name)];
  const all = games.all.value;
  const owner = all.find((other) => isCompatible(other) && findCvar(other.config().catalog, name));
  let hint = didYouMean(name, names);
  if (owner) hint = ` The game ${owner.id} has it: switch with "game ${all.indexOf(owner) + 1}".`;
  else if (!games.current.value) hint += ` ${all[0] ? describeMismatch(all[0]) : describeAbsence()}`;
  return new Error(`Unknown cvar or command ${quoted(name)}.${hint || ' Try help, or DumpCVars.'}`);
}

export const describeCommand = (command: ShellCommand): string => `${usageOf(command)}\n  ${command.help}`;

const CVAR_FORMS = [
  ['<name>', 'Prints a cvar and what set it'],
  ['<name> <value>', 'Sets it; so does <name>=<value>. Separate commands with |'],
  ['<name> ?', 'Explains it'],
];

export const help: ShellCommand = {
  name: 'help',
  help: 'Lists the commands, or explains one or a cvar',
  parameters: [{ name: 'name', optional: true, rest: 'phrase', suggest: suggestNames }],
  run([name], shell) {
    if (name === undefined) return table([...CVAR_FORMS, ...shell.commands().map((one) => [usageOf(one), one.help])]);
    const cvar = findCvar(shell.settings().catalog, name);
    if (cvar) return describeCvar(cvar);
    const found = findCommand(name.split(' '), shell);
    if (!found || found.rest.length) throw unknownName(name, shell);
    return describeCommand(found.command);
  },
};

export const game: ShellCommand = {
  name: 'game',
  help: "Lists the page's games, or chooses the one to talk to",
  parameters: [
    {
      name: 'id|number',
      optional: true,
      rest: 'phrase',
      suggest: ({ games }) => [...games.all.value, ...games.inWorkers.value].map(({ id }) => id),
    },
  ],
  run([wanted], { games }) {
    const all = [...games.all.value, ...games.inWorkers.value];
    const mismatchOf = (one: (typeof all)[number]): string | undefined =>
      'protocol' in one && !isCompatible(one) ? describeMismatch(one) : undefined;
    if (wanted !== undefined) {
      const chosen = all.find(({ id }) => keyOf(id) === keyOf(wanted)) ?? all[Number(wanted) - 1];
      if (!chosen) throw new Error(`The page has no game ${quoted(wanted)}. "game" lists them.`);
      if (mismatchOf(chosen)) throw new Error(mismatchOf(chosen));
      games.select(chosen);
    }
    const rows = all.map((one, index) => {
      const note = one === (games.worker.value ?? games.current.value) ? 'The console talks to this one.' : '';
      return [String(index + 1), one.id, mismatchOf(one) ?? note];
    });
    return table(rows) || describeAbsence();
  },
};

/** The HUD, as `stat` sees it. */
export interface StatDisplay {
  /** The sections that there are, with the game's own. */
  sections(): Suggestion[];
  /** Returns whether it is shown now. */
  toggle(name: string): boolean;
  hide(): void;
}

export const statCommand = (hud: StatDisplay): ShellCommand => ({
  name: 'stat',
  help: 'Shows or hides a section of the HUD',
  parameters: [
    {
      name: 'section|none',
      optional: true,
      rest: 'phrase',
      suggest: () => [...hud.sections(), { text: 'none', help: 'Hides the HUD' }],
    },
  ],
  run([wanted]) {
    const sections = hud.sections();
    if (!wanted) return table(sections.map(({ text, value, help: about }) => [text, value ?? '', about ?? '']));
    if (keyOf(wanted) === 'none') return hud.hide();
    const names = sections.map(({ text }) => text);
    const name = names.find((one) => keyOf(one) === keyOf(wanted));
    if (!name) {
      throw new Error(
        `Unknown stat ${quoted(wanted)}.${didYouMean(wanted, names) || ` There are ${names.join(', ')}.`}`,
      );
    }
    return `stat ${name} is ${hud.toggle(name) ? 'shown' : 'hidden'}.`;
  },
});
