// What console commands work on. It needs only a game, so it can be wherever the game is.
import type { Printed, WorkerGame } from '../../core/devtools/protocol/index.ts';
import type { Runtime } from '../../core/kernel/runtime/index.ts';
import type { Games } from './games.ts';
import type { Settings } from './settings.ts';

export type Tone = Printed['lines'][number]['tone'];
export type Print = (text: string, tone?: Tone) => void;

export interface Suggestion {
  text: string;
  /** What it holds now. */
  value?: string;
  help?: string;
}

export interface Shell {
  games: Games;
  /** The game that the console is talking to. Throws, with the reason, when there is none. */
  game(this: void): Runtime;
  settings(this: void): Settings;
  /** The first that a line starts with is the one that runs. */
  commands(this: void): ShellCommand[];
  print: Print;
  /** The game in a worker that a line with this first word is for, if it is for one. */
  workerFor?(this: void, name: string): WorkerGame | undefined;
}

export interface ShellContext extends Shell {
  /** Shows one line beneath the log, in place of the command's last such line, until the command ends. */
  progress(this: void, text: string): void;
  /** Aborts on Ctrl+C, and when the console goes. */
  signal: AbortSignal;
  /** The command's text from one of its arguments on, as typed. */
  typedFrom(this: void, argument: number): string;
  /** Runs the lines of an alias. */
  expand(this: void, alias: string, text: string): Promise<void>;
}

/** One argument of a command. Its usage line, its completions and the check of what was typed all come from these. */
export interface Parameter {
  /** As the usage line shows it, such as `key|all`. */
  name: string;
  optional?: boolean;
  /** Takes all the words that are left: each as an argument, or as one argument with spaces in it. */
  rest?: 'words' | 'phrase';
  /** All that it could be, after the arguments before it. The console picks what matches the typed text. */
  suggest?(this: void, shell: Shell, before: string[]): readonly (Suggestion | string)[];
}

export interface ShellCommand {
  /** One word or, for a subcommand, two. */
  name: string;
  help: string;
  /** A line with more words than these take, or too few, never runs. */
  parameters?: Parameter[];
  /** Text that it returns is printed, and so is the message of what it throws. Other lines can run meanwhile. */
  run(args: string[], context: ShellContext): string | void | Promise<string | void>;
}
