import { ask } from '../settings.ts';
import type { Shell, ShellCommand } from '../shell.ts';
import { profileScalability } from './auto.ts';
import { dumpCvars, toggle, unset, why } from './cvars.ts';
import { clear, game, help, stat } from './general.ts';
import { scalability, tier } from './scalability.ts';
import { alias, aliasCommands, bind, consoleKey, unalias, unbind } from './shortcuts.ts';
import { override, restore, state } from './situation.ts';

const BUILT_IN: ShellCommand[] = [
  help,
  dumpCvars,
  why,
  unset,
  toggle,
  scalability,
  profileScalability,
  tier,
  state,
  override,
  restore,
  stat,
  bind,
  unbind,
  alias,
  unalias,
  consoleKey,
  game,
  clear,
];

function gameCommands({ games }: Shell): ShellCommand[] {
  const link = games.current.value;
  return (link?.setup().commands ?? []).map(({ name, help: about = "The game's own command" }) => ({
    name,
    help: about,
    run: async (args) => (await ask(link!, { type: 'run', name, args })).output,
  }));
}

export const commandsOf = (shell: Shell): ShellCommand[] => [
  ...gameCommands(shell),
  ...BUILT_IN,
  ...aliasCommands(shell),
];
