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
  /** The first of a name is the one that runs. */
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

export interface ShellCommand {
  name: string;
  /** Its arguments, such as `<name>|all`. */
  usage?: string;
  help: string;
  /** All that could follow these arguments; the console picks what matches the typed text. */
  complete?(args: string[], shell: Shell): Suggestion[];
  /** Text that it returns is printed, and so is the message of what it throws. Other lines can run meanwhile. */
  run(args: string[], context: ShellContext): string | void | Promise<string | void>;
}

export const usageOf = ({ name, usage }: ShellCommand): string => (usage ? `${name} ${usage}` : name);

export const misuse = (command: ShellCommand): Error => new Error(`Usage: ${usageOf(command)}`);

/** Suggestions for a command's first argument only. */
export const firstArgument =
  (suggest: (shell: Shell) => (Suggestion | string)[]) =>
  (args: string[], shell: Shell): Suggestion[] =>
    args.length ? [] : suggest(shell).map((one) => (typeof one === 'string' ? { text: one } : one));
