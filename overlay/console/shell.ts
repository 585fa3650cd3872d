import type { GameLink } from '../../core/protocol.ts';
import type { Games } from '../games.ts';
import type { CommandContext, ConsoleCommand, Suggestion } from './command.ts';
import type { Log } from './log.ts';
import type { Preferences } from './preferences.ts';
import type { Settings } from './settings.ts';

/** The HUD, as `stat` sees it. */
export interface StatDisplay {
  /** The sections that there are, with the game's own. */
  sections(): Suggestion[];
  /** Returns whether it is shown now. */
  toggle(name: string): boolean;
  hide(): void;
}

/** What the console's own commands work on. */
export interface Shell {
  games: Games;
  game(this: void): GameLink;
  settings(this: void): Settings;
  /** The game's commands, the console's own, and aliases; the first of a name is the one that runs. */
  commands(this: void): ShellCommand[];
  preferences: Preferences;
  log: Log;
  hud: StatDisplay;
}

export interface ShellContext extends Shell, CommandContext {
  /** Runs the lines of an alias. */
  expand(this: void, alias: string, text: string): Promise<void>;
}

export interface ShellCommand extends Omit<ConsoleCommand, 'complete' | 'run'> {
  complete?(args: string[], shell: Shell): Suggestion[];
  run(args: string[], context: ShellContext): ReturnType<ConsoleCommand['run']>;
}

export const usageOf = ({ name, usage }: ShellCommand): string => (usage ? `${name} ${usage}` : name);

export const misuse = (command: ShellCommand): Error => new Error(`Usage: ${usageOf(command)}`);

/** Suggestions for a command's first argument only. */
export const firstArgument =
  (suggest: (shell: Shell) => (Suggestion | string)[]) =>
  (args: string[], shell: Shell): Suggestion[] =>
    args.length ? [] : suggest(shell).map((one) => (typeof one === 'string' ? { text: one } : one));
